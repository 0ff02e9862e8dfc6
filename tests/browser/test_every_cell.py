"""Every runnable cell gives its stored output in the page, and every solution is marked right."""

import json
import re
from pathlib import Path

import pytest

from softmax_nb.chapters import BY_PAGE
from softmax_nb.study import EXERCISES, Choose, Compute, Prove
from softmax_nb.study.marking import rounded
from softmax_nb.study.source import source
from tests.browser.reader import (
    PATIENCE,
    UNTIL_FINISHED,
    cells,
    open_chapter,
    run,
)

ROOT = Path(__file__).parents[2]
CHAPTERS = {
    path.stem: BY_PAGE[f"book/{path.stem}"].slug for path in sorted(ROOT.glob("book/*.ipynb"))
}
EXERCISE_IDS = "[...document.querySelectorAll('[data-exercise]')].map((e) => e.dataset.exercise)"
BAR = "(cell) => cell.querySelector('[data-cell]').dataset.cell"
PRINTED = r"(cell) => [...cell.querySelectorAll('.printed')].map((p) => p.textContent).join('\n')"


def stored_output(cell):
    parts = []
    for output in cell["outputs"]:
        if output["output_type"] == "error":
            return f"{output['ename']}: {output['evalue']}"
        if "text" in output or len(output["data"]) == 1:  # anything richer is drawn
            text = "".join(output.get("text") or output["data"]["text/plain"])
            if not text.startswith("Plot: "):  # a notebook stores a plot as its description
                parts.append(text)
    return "\n".join(parts) if cell["outputs"] else "Ran, with no output."


def solve(item, exercise):
    if isinstance(exercise, Compute):
        for box, value in zip(item.get_by_role("textbox").all(), exercise.parts.values()):
            box.fill(rounded(exercise, value))
        run(item)
    elif isinstance(exercise, Choose):
        letter = next(letter for letter, option in exercise.lettered.items() if option.right)
        item.locator(f'[value="{letter}"]').check()
        run(item)
    else:
        run(item, source(exercise.answer, exercise.name))


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_cell_and_every_solution(page, site_url, chapter):
    slug = CHAPTERS[chapter]
    notebook = json.loads((ROOT / "book" / f"{chapter}.ipynb").read_text(encoding="utf-8"))
    stored = {f"{slug}-{cell['id']}": cell for cell in notebook["cells"]}
    open_chapter(page, site_url, f"book/{chapter}.html")
    wrong = []
    assert (cells(page).count() > 0) == (slug != "project")  # the project is all pandas
    for item in cells(page).element_handles():
        id, button = item.evaluate(BAR), item.query_selector('[data-do="run"]')
        button.dispatch_event("click")  # scrolling there would load every figure
        button.evaluate(UNTIL_FINISHED, PATIENCE)
        assert button.text_content() == "Run"
        cell, shown = stored[id], item.evaluate(PRINTED)
        tags = cell["metadata"].get("tags", [])
        if "raises-exception" in tags:
            fits = shown.endswith(stored_output(cell))
        elif "nbval-ignore-output" in tags:
            fits = not re.search(r"^Line \d+", shown, re.MULTILINE)
        else:
            fits = shown.split() == stored_output(cell).split()  # Jupyter wraps long values
        if not fits:
            wrong.append(f"{''.join(cell['source'])}\n-> {shown}\nnot {stored_output(cell)}")
    assert sorted(page.evaluate(EXERCISE_IDS)) == sorted(EXERCISES.chapter(slug))
    for id, exercise in EXERCISES.chapter(slug).items():
        item = page.locator(f'xpath=id("{id}")')  # with CSS, each use would search the whole page
        if not isinstance(exercise, Prove):
            solve(item, exercise)
            if not (verdict := item.locator(".verdict").text_content()).startswith("Right."):
                wrong.append(f"{id}: {verdict}")
    assert not wrong, "\n\n".join(wrong)
