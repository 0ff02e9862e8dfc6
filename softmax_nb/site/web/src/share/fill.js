// A figure that fills the screen, or the frame that it is embedded in.
import { find, listen } from "../dom.js";

const WIDTHS = [340, 420, 500, 580, 660, 750, 850, 1000, 1150, 1300]; // pixels, at which a stage is tried
const SMALLEST = 0.8; // the least scale at which its text can be read

/**
 * If the figure is filling its window, lay the stage out at the width that lets its panels be largest,
 * and magnify it whole, so that its controls and readouts can be read from the back of the room too.
 * @param {HTMLElement} figure
 */
function fit(figure) {
  const stage = find(".stage", figure);
  stage.removeAttribute("style");
  if (!figure.classList.toggle("filling", figure.matches("[popover], #embed > *"))) return;
  const panel = find(".panel", figure);
  stage.style.cssText = "height: 100%; contain: size";
  const { offsetWidth: roomWidth, offsetHeight: roomHeight } = stage;
  const trials = [roomWidth, ...WIDTHS].map((width) => {
    stage.style.cssText = `width: ${width}px`;
    const height = stage.offsetHeight;
    const scale = Math.max(SMALLEST, Math.min(roomWidth / width, roomHeight / height));
    const excess = Math.max(0, Math.round(scale * height - roomHeight));
    return { width, height, scale, excess, merit: scale * Math.sqrt(panel.offsetWidth) };
  });
  const narrowEnough = trials.filter(({ width, scale }) => width * scale <= roomWidth + 1);
  const [{ width, height, scale, excess }] = narrowEnough.sort((a, b) => a.excess - b.excess || b.merit - a.merit);
  // It may push the caption out of sight. If it must scroll itself, it does so as in the page.
  if (excess > find("figcaption", figure).offsetHeight) return stage.removeAttribute("style");
  const margin = `${((scale - 1) * height) / 2}px ${((scale - 1) * width) / 2}px`;
  Object.assign(stage.style, { width: `${width}px`, scale, margin });
}

/** Fit the figure now, and whenever its room or its notices change. @param {HTMLElement} figure */
export function keepFitted(figure) {
  const refit = () => fit(figure);
  new MutationObserver(refit).observe(figure, { childList: true, attributeFilter: ["data-ready"] });
  addEventListener("resize", refit);
  refit();
}

/**
 * The figure covers the window, as a popover, and the window goes full screen where it may. An iPhone's
 * may not, and so gets the first half.
 * @param {HTMLElement} figure
 * @param {HTMLElement} button
 */
export function fill(figure, button) {
  const root = document.documentElement;
  const top = figure.getBoundingClientRect().top;
  const listening = new AbortController();

  // An entry in the history lets Back leave the figure, and not the chapter. It is made while
  // the page is still in place, since going back restores the scroll position of this moment.
  history.pushState(null, "");
  root.classList.add("filled");
  figure.popover = "manual";
  figure.showPopover();
  fit(figure);
  button.title = button.ariaLabel = "Leave full screen";
  button.focus();

  /** @param {Event} [event] */
  async function leave(event) {
    listening.abort();
    if (event?.type !== "popstate") history.back();
    if (document.fullscreenElement) await document.exitFullscreen();
    figure.popover = null;
    root.classList.remove("filled");
    fit(figure);
    button.title = button.ariaLabel = "Full screen";
    button.focus({ preventScroll: true });
    scrollBy(0, figure.getBoundingClientRect().top - top);
  }
  /** Whatever goes full screen is put in front, so the figure must come forward again. */
  function raise() {
    /** @type {HTMLElement} The reader may have reached a control by now. */
    const focused = figure.querySelector(":focus") ?? button;
    figure.hidePopover();
    figure.showPopover();
    focused.focus();
    fit(figure);
  }
  button.addEventListener("click", leave, listening);
  listen(window, {
    popstate: leave,
    keydown: ({ key }) => key === "Escape" && !figure.querySelector("dialog[open]") && leave(),
    fullscreenchange: () => (document.fullscreenElement ? raise() : leave()),
  }, listening);
  if (document.fullscreenEnabled) root.requestFullscreen().catch(() => {}); // refused, it still fills the window
}
