"""Every live figure in Chromium, against NumPy."""

import io
import json

import numpy as np
import pytest
from PIL import Image, ImageFilter

from softmax_nb.chapters import CHAPTERS
from softmax_nb.live import Paint, Scene
from softmax_nb.live.catalogue import figures_of, find
from softmax_nb.live.draw import KINDS
from softmax_nb.live.program import trace
from softmax_nb.live.still import png
from softmax_nb.live.text import fill
from tests.browser.reader import open_figure, reach_figure

SLUGS = [slug for slug in CHAPTERS if figures_of(slug)]
EVERY = 23  # of an array with over 2,000 entries, the page reports one in so many

SET = """(figure, settings) => {
  for (const [name, setting] of Object.entries(settings)) {
    const inputs = figure.querySelectorAll(`[data-control="${name}"] input`);
    if (inputs[0].type === "radio") inputs[setting[0]].checked = true;
    else if (inputs[0].type === "checkbox") inputs[0].checked = setting[0] > 0;
    else inputs.forEach((input, i) => (input.value = setting[i]));
    inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
  }
}"""
INSPECT = """(figure, every) => JSON.stringify(
  { ...figure.inspect(), readouts: [...figure.querySelectorAll("output")].map((o) => o.value) },
  (key, value) => value instanceof Float64Array
    ? Array.from(value.filter((x, i) => value.length <= 2000 || !(i % every)), String) : value)"""

# What a figure's pictures hold, in the page or in the page's text as the build wrote it.
# Long outlines are left out: the last digit of a tie can move the corners of a contour.
SHAPES = """(figure, text) => {
  const page = text ? new DOMParser().parseFromString(text, "text/html") : document;
  const shapes = page.querySelectorAll(`#${figure.id} .panel :is(text, path:not([d=""]))`);
  return [...shapes].map((shape) => shape.outerHTML.replace(/ d="[^"]{300,}"/, ""));
}"""


def agreed_settings(element, figure, moving):
    """The page's settings, once all that it draws for them is seen to agree with NumPy."""
    state = json.loads(element.evaluate(INSPECT, EVERY))
    settings = {
        name: np.reshape(state["settings"][name], c.default.shape).astype(c.default.dtype)
        for name, c in figure.controls.items()
    }
    scene = figure.scene(settings)
    marks = [scene.marks[i] for i in moving]
    assert len(marks) == len(state["marks"])
    written = []
    for mark, data in zip(marks, state["marks"]):
        data = {name: np.array(values, float) for name, values in data.items()}
        for name, values in mark.data.items():
            expected = np.ravel(values)[:: 1 if np.size(values) <= 2000 else EVERY]
            where = f"{figure.id}: {name} of {mark.kind} {mark.style} at {state['settings']}"
            np.testing.assert_allclose(data[name], expected, rtol=1e-6, atol=1e-8, err_msg=where)
        if mark.kind == "readout":
            typed = {name: data[name].astype(values.dtype) for name, values in mark.data.items()}
            written.append(fill(mark.style["parts"], typed))
    assert state["readouts"] == written[: len(scene.readouts)]  # the rest are for the text
    return settings


def press_keys(element, name, control):
    group = element.locator(f'[data-control="{name}"]')
    if isinstance(control, Paint):
        pad = element.locator(".panel").nth(control.panel).locator(".paintable")
        pad.press("ArrowRight")
        pad.press("Space")
    elif (kind := group.get_attribute("data-kind")) == "toggle":
        group.locator("input").press("Space")
    elif kind == "choice":
        group.locator("input:checked").press("ArrowRight")
    else:
        at_top = group.locator("input").first.evaluate("(input) => +input.value === +input.max")
        group.locator("input").first.press("ArrowLeft" if at_top else "ArrowRight")


@pytest.mark.parametrize("slug", SLUGS)
def test_the_page_computes_what_numpy_does(page, site_url, slug):
    built = page.goto(f"{site_url}{CHAPTERS[slug].page}.html").text()
    live = [figure for figure in figures_of(slug).values() if figure.controls]
    assert page.locator("figure.live").count() == len(live)
    for figure in live:
        shown, defaults = reach_figure(page, figure.id), figure.defaults()
        element = shown.element_handle()  # which takes a third of the calls that a locator does
        if figure.stages:
            defaults["stage"] = np.array(0)
        traced = trace(figure, defaults).marks
        moving = [i for i, mark in enumerate(traced) if mark.moves or mark.kind == "readout"]
        assert element.evaluate(SHAPES) == element.evaluate(SHAPES, built), figure.id
        if figure.stages:
            shown.get_by_role("button", name="All controls").click()

        for name, control in figure.controls.items():
            press_keys(shown, name, control)
        moved = agreed_settings(element, figure, moving)
        assert not any(np.array_equal(moved[name], defaults[name]) for name in defaults)

        inputs = {n: c for n, c in figure.controls.items() if not isinstance(c, Paint)}
        ends = [{name: c.at(end) for name, c in inputs.items()} for end in (0, 1)]
        one_end = [defaults | {name: end[name]} for name in inputs for end in ends]
        for wanted in [*ends, *one_end, figure.sample(1), figure.sample(2)]:
            element.evaluate(SET, {name: np.ravel(wanted[name]).tolist() for name in inputs})
            reached = agreed_settings(element, figure, moving)
            assert all(np.allclose(reached[name], wanted[name]) for name in inputs)

        for preset in shown.locator("[data-picture]").all():
            preset.click()
            agreed_settings(element, figure, moving)

        shown.get_by_role("button", name="Reset").click()
        reset = agreed_settings(element, figure, moving)
        assert all(np.allclose(reset[name], defaults[name]) for name in set(defaults) - {"stage"})


@pytest.mark.parametrize("id", ["boundaries-weights", "images-draw", "softmax-simplex"])
def test_a_notebooks_picture_is_the_pages(page, site_url, id, monkeypatch):
    """These hold every kind of mark. The text is left out, since the two have different fonts."""
    monkeypatch.setitem(KINDS, "text", lambda *_, **__: ())
    figure = find(id)
    panels = open_figure(page, site_url, id).locator(".panel > svg").all()
    for panel, element in zip(figure.scene(figure.defaults()).panels, panels, strict=True):
        shots = [
            png(Scene([panel]))[0],
            element.screenshot(style=".panel text, .overlay { display: none }"),
        ]
        pictures = (Image.open(io.BytesIO(s)).convert("RGB").resize(panel.size) for s in shots)
        stored, live = (np.asarray(p.filter(ImageFilter.BoxBlur(4)), int) for p in pictures)
        assert np.ptp(live) > 30 and np.abs(stored - live).max() < 60
