// A guess: one tap commits to it, the next figure moves to test it, and the verdict follows.
import { find, make } from "./dom.js";

const SWEEP_MS = 1400;
const MARGIN = 16; // pixels under a verdict
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} guess */
function figureAfter(guess) {
  const follows = (/** @type {Element} */ figure) =>
    guess.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_FOLLOWING;
  return [...document.querySelectorAll("figure.live")].find(follows);
}

/**
 * Move a figure's controls, as a reader's hand would, from their start to the given settings.
 * A figure that the reader has edited may lack any of them.
 * @param {Element} figure @param {string} settings such as "shift=2 flower=5,2"
 */
async function sweep(figure, settings) {
  const form = figure.querySelector("form");
  if (!form) return;
  form.reset();
  /** @type {[HTMLInputElement, number, number][]} */
  const journeys = [];
  for (const [name, text] of settings.split(/\s+/).map((setting) => setting.split("="))) {
    const values = text.split(",").map(Number);
    const parts = form.querySelectorAll(`[data-control="${name}"] :is(input, [data-picture])`);
    for (const [i, part] of /** @type {NodeListOf<HTMLInputElement>} */ (parts).entries()) {
      if (part.type === "range" && i in values) journeys.push([part, part.valueAsNumber, values[i]]);
      else if (part.type === "checkbox" && i === 0) part.checked = Boolean(values[0]);
      else if (part.type === "radio") part.checked ||= i === values[0];
      else if (part.type === "button" && i === values[0]) {
        // A grid's preset does nothing until the figure has loaded.
        part.click();
        figure.addEventListener("ready", () => part.click());
      }
    }
  }
  const start = performance.now();
  for (let share = 0; share < 1; await new Promise(requestAnimationFrame)) {
    share = calm.matches ? 1 : Math.min(1, (performance.now() - start) / SWEEP_MS);
    for (const [input, from, to] of journeys) input.valueAsNumber = from + share * (to - from);
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** How far the page can scroll before a figure's panels or readouts start to go. @param {Element} figure */
function slack(figure) {
  const box = (/** @type {string} */ selector) => find(figure, selector).getBoundingClientRect();
  const bar = parseFloat(getComputedStyle(find(figure, ".panels")).top) || 0;
  // Pinned panels let the controls pass under them.
  const hidden = figure.querySelector(".pinned") ? box(".side").height - box(".results").height : 0;
  return box(".stage").top - bar + hidden;
}

/** @param {HTMLElement} guess @param {HTMLButtonElement[]} options @param {HTMLButtonElement} chosen */
async function commit(guess, options, chosen) {
  chosen.setAttribute("aria-pressed", "true");
  for (const option of options) option.setAttribute("aria-disabled", "true");
  const result = make("div", { class: "guess-result", role: "status" });
  const figure = guess.dataset.test && figureAfter(guess);
  if (figure) {
    // Under the picture, where the reader is now looking.
    find(figure, ".stage").after(result);
    figure.scrollIntoView({ behavior: calm.matches ? "auto" : "smooth" });
    await new Promise((arrived) => setTimeout(arrived, calm.matches ? 0 : 500));
    await sweep(figure, String(guess.dataset.test));
  } else guess.append(result);

  const right = options[Number(guess.dataset.guess) - 1];
  right.classList.add("right");
  result.classList.toggle("right", chosen === right);
  const verdict = [...find(guess, "details").children].slice(1).map((part) => part.cloneNode(true));
  const answer = /** @type {Node} */ (right.firstChild).cloneNode(true);
  const lead = chosen === right ? "You guessed right: " : "Not as you guessed. The answer: ";
  result.append(make("p", { class: "guess-title" }, lead, answer), ...verdict);
  const wanted = result.getBoundingClientRect().bottom + MARGIN - innerHeight;
  const top = Math.min(wanted, figure ? slack(figure) : Infinity);
  if (top > 0) scrollBy({ top, behavior: calm.matches ? "auto" : "smooth" });
}

export function start() {
  for (const guess of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-guess]"))) {
    const options = [...guess.querySelectorAll("button")];
    for (const option of options) {
      option.addEventListener("click", () => option.hasAttribute("aria-disabled") || commit(guess, options, option));
    }
  }
}
