// What is wrong with a figure on this screen, as a list of sentences. test_every_page.py runs it.
async (figure) => {
  const faults = new Set();
  const box = (element) => element.getBoundingClientRect();
  const panels = [...figure.querySelectorAll(".panel")];
  const groups = [...figure.querySelectorAll("[data-control]")];
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  function checkText() {
    for (const text of figure.querySelectorAll(".panel text, .label, label, .value, dt, output")) {
      if (!box(text).width) continue;
      const { a = 1, b = 0 } = text.getScreenCTM?.() ?? {};
      const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      if (size < 10.95) faults.add(`"${text.textContent}" is ${size.toFixed(1)} px`);
      const { left, right } = box(text.closest(".side") ?? figure);
      if (!text.ownerSVGElement && (box(text).left < left || box(text).right > right)) {
        faults.add(`"${text.textContent}" sticks out`);
      }
    }
  }
  checkText();
  if (!groups.length) return [...faults];

  // The panels and readouts that a control changes are those that its input reaches in the graph.
  const root = document.documentElement.dataset.content_root;
  const program = await (await fetch(root + figure.dataset.program)).json();
  function changedBy(name) {
    const reached = [];
    for (const [op, , , args, params] of program.steps) {
      reached.push(op === "input" ? params.name === name : args.some((arg) => reached[arg]));
    }
    const moves = (mark) => Object.values(mark.data).some((step) => reached[step]);
    const readouts = [...figure.querySelectorAll(".readouts > div")];
    return [
      ...panels.filter((_, i) => program.panels[i].marks.some(moves)),
      ...readouts.filter((_, i) => moves(program.readouts[i])),
    ];
  }

  /** Whether all of it is on the screen, with nothing over it. */
  function inView(element) {
    const { left, right, top, bottom } = box(element);
    const shown = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return top >= 0 && bottom <= innerHeight + 0.5 && shown(top + 3) && shown(bottom - 3);
  }
  function canSee(elements) {
    const stage = figure.querySelector(".stage");
    stage.scrollIntoView({ behavior: "instant" });
    for (let scrolled = 0; scrolled < box(stage).height; scrolled += 4) {
      if (elements.every(inView)) return true;
      scrollBy({ top: 4, behavior: "instant" });
    }
    return false;
  }

  // A readout may take more lines at the end of a slider.
  for (const end of ["defaultValue", "min", "max"]) {
    for (const slider of figure.querySelectorAll("[type=range]")) slider.value = slider[end];
    groups[0].dispatchEvent(new Event("input", { bubbles: true }));
    await frame();
    checkText();
    for (const group of groups) {
      const changed = changedBy(group.dataset.control);
      if (!changed.length) faults.add(`${group.ariaLabel} changes nothing`);
      if (!canSee([group, ...changed])) faults.add(`${group.ariaLabel} is never in view with all that it changes`);
    }
  }
  return [...faults];
};
