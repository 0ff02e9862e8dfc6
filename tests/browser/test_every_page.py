"""Every page is accessible and fits a small phone, with its figures legible and all in view."""

from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from softmax_nb.chapters import BY_PAGE
from softmax_nb.live.catalogue import figures_of
from tests.browser.reader import SMALL_PHONE, open_figure, reach_figure

ROOT = Path(__file__).parents[2]
TOC = yaml.safe_load((ROOT / "_toc.yml").read_text())
PAGES = [TOC["root"], *(page["file"] for part in TOC["parts"] for page in part["chapters"])]
AXE = ROOT / "softmax_nb" / "site" / "web" / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = Path(__file__).with_name("phone.js").read_text()

# KaTeX's spans are most of a page and all take the text's colour; its MathML is still checked.
# The rule "region" is slow, and what it finds is never serious.
AUDIT = """async () => {
  const options = { resultTypes: ["violations"], rules: { region: { enabled: false } } };
  const { violations } = await axe.run({ exclude: [".katex-html"] }, options);
  return violations.filter((v) => ["serious", "critical"].includes(v.impact))
    .map((v) => `${v.id}: ${v.nodes[0].html} ${v.nodes[0].failureSummary}`);
}"""
# Sections and figures clip what overflows them, so it would not widen the page.
CLIPPED = """[...document.querySelectorAll("main section, figure")]
  .filter((box) => box.scrollWidth > box.clientWidth + 16).map((box) => box.id)"""
PROSE = """() => {
  const main = document.querySelector("main").cloneNode(true);
  main.querySelectorAll("pre, code, script, .katex").forEach((element) => element.remove());
  return main.textContent;
}"""
LIVE = """[...document.querySelectorAll("figure.live")].map((figure) => figure.dataset.figure)"""


@pytest.fixture
def page(new_context):
    return new_context(**SMALL_PHONE, reduced_motion="reduce").new_page()


def check_each_control_is_in_view_with_all_that_it_changes(page, name):
    figures = figures_of(BY_PAGE[name].slug) if name in BY_PAGE else {}
    whole = [id for id, figure in figures.items() if not figure.stages]  # see test_steps
    faults = {id: reach_figure(page, id).evaluate(FAULTS) for id in whole}
    assert {id: found for id, found in faults.items() if found} == {}


def check_the_unfolded_page_fits_and_is_accessible(page):
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    for id in page.evaluate(LIVE):
        reach_figure(page, id)
    page.add_script_tag(path=AXE)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["viewport"]["width"]
    assert page.evaluate(CLIPPED) == []
    assert page.evaluate(AUDIT) == []
    assert "$" not in page.evaluate(PROSE), "maths was left as TeX"


def check_each_guess_brings_its_figure_into_view(page):
    for guess in page.locator('[data-guess]:not([data-test=""])').all():
        guess.locator("button").first.dispatch_event("click")
        figure = guess.locator("xpath=following::figure[contains(@class, 'live')][1]")
        expect(figure.locator(".guess-title").last).to_be_in_viewport()
        bar = page.locator(".bar").bounding_box()
        assert figure.locator(".panels").bounding_box()["y"] >= bar["height"] - 1


@pytest.mark.parametrize("name", [*PAGES, "search"])
def test_a_page_on_a_phone(page, site_url, name):
    """The checks share one visit, since a chapter is slow to load."""
    page.goto(f"{site_url}{name}.html")
    # This comes first: once a control has moved, sections that are out of sight are not laid out.
    check_the_unfolded_page_fits_and_is_accessible(page)
    check_each_control_is_in_view_with_all_that_it_changes(page, name)
    check_each_guess_brings_its_figure_into_view(page)


def test_the_check_finds_a_figure_that_is_too_tall_or_too_small(page, site_url):
    figure = open_figure(page, site_url, "softmax-sigmoid")
    page.add_style_tag(
        content=".panel:first-child { height: 500px } .panel svg { width: 80% !important }"
    )
    faults = figure.evaluate(FAULTS)
    assert "cat logit is never in view with all that it changes" in faults
    assert any(fault.startswith('"P(cat)" is ') for fault in faults)


@pytest.mark.parametrize("name", ["book/index", "book/04-softmax", "book/api", "book/progress"])
def test_a_dark_wide_page_is_accessible(new_context, site_url, name):
    page = new_context(color_scheme="dark").new_page()
    page.goto(f"{site_url}{name}.html", wait_until="networkidle")
    page.add_script_tag(path=AXE)
    assert page.evaluate(AUDIT) == []
