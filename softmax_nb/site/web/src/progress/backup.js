// The store as a file, and the two notices that ask for one: work that cannot be saved, and work
// that the browser may erase.
import { make } from "../dom.js";
import * as store from "../store.js";
import { writeProgress } from "./file.js";
import { DRAFTS } from "./records.js";

const WORK = /** @type {const} */ ([...DRAFTS, "card"]);
// Records changed before the first reminder, and before each later one, which also waits a day.
const [FIRST_AT, AGAIN_AT, DAY_MS] = [5, 20, 86_400_000];
const PAUSE_MS = 2000;

// Short enough for a phone's bar.
const UNSAVED = "Your work cannot be saved: storage is blocked or full. Export it before you go.";
const AT_RISK = "Your work is only in this browser, which may erase it. Keep a copy.";

/** Download everything, saved or not, and return the file's name. */
export function exportFile() {
  // Swedish dates are written year first, so that the files sort by age.
  const name = `softmax-progress-${new Date().toLocaleDateString("sv")}.json`;
  const file = new Blob([writeProgress(store.entries())], { type: "application/json" });
  make("a", { href: URL.createObjectURL(file), download: name }).click();
  store.noteTime("reminded");
  document.querySelector(".backup[role=status]")?.remove();
  return name;
}

/**
 * @param {"alert" | "status"} role
 * @param {string} text
 */
function notify(role, text) {
  const save = make("button", { type: "button" }, "Export");
  const close = make("button", { type: "button", "aria-label": "Dismiss" }, "×");
  const notice = make("div", { class: "backup", role }, make("span", {}, text), save, close);
  save.addEventListener("click", exportFile);
  close.addEventListener("click", () => {
    store.noteTime("reminded");
    notice.remove();
  });
  document.querySelector(".backup")?.remove();
  document.body.append(notice);
}

function isReminderDue() {
  const last = store.timeOf("reminded");
  if (Date.now() - last < DAY_MS) return false;
  const changed = WORK.flatMap((kind) => [...store.all(kind).values()]).filter(
    ({ updated, versions }) => updated > last && versions?.length !== 0,
  );
  return changed.length >= (last ? AGAIN_AT : FIRST_AT);
}

export function start() {
  let [warned, asked, timer] = [false, false, 0];

  function warn() {
    if (warned || !WORK.some(store.hasUnsaved)) return;
    warned = true;
    notify("alert", UNSAVED);
  }

  async function protect() {
    if (asked || !isReminderDue()) return;
    asked = true;
    // Firefox puts this to the reader, who may never answer. Plain HTTP has no navigator.storage.
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const isSafe = await Promise.race([navigator.storage?.persist().catch(() => false), pause]);
    if (!isSafe && !warned) notify("status", AT_RISK);
  }

  warn();
  store.onSave((kind) => {
    if (kind === "place") return;
    warn();
    clearTimeout(timer);
    timer = window.setTimeout(protect, PAUSE_MS);
  });
}
