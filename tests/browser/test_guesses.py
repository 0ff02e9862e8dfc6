"""Every guess in the book can be made in one tap, and moves its figure to the setting it names."""

import pytest
from playwright.sync_api import expect

from softmax_nb.chapters import NUMBERED
from softmax_nb.chapters.places import SOURCE
from tests.browser.reader import PATIENCE

WITH_GUESSES = [c.page for c in NUMBERED if ":{guess}" in (SOURCE / f"{c.page}.ipynb").read_text()]
SETTING = """(group) => { const inputs = [...group.querySelectorAll("input")];
  const presets = [...group.querySelectorAll("[data-picture]")].map((b) => b.dataset.picture);
  const drawn = `${group.closest("figure").settings()[group.dataset.control]}`;
  if (presets.length) return [presets.findIndex((picture) => `${JSON.parse(picture)}` === drawn)];
  return inputs[0].type === "radio" ? [inputs.findIndex((input) => input.checked)]
    : inputs.map((input) => (input.type === "range" ? input.valueAsNumber : +input.checked)); }"""


@pytest.mark.parametrize("name", WITH_GUESSES)
def test_a_guess_is_tested_by_its_figure(new_context, site_url, name):
    page = new_context(reduced_motion="reduce").new_page()
    page.goto(f"{site_url}{name}.html", wait_until="networkidle")
    page.wait_for_load_state()  # the network can fall idle while a long page is still being parsed
    guesses = page.locator("[data-guess]").all()
    assert guesses
    for made, guess in enumerate(guesses):
        expect(guess.locator("details")).to_be_hidden()
        guess.locator("button").nth(int(guess.get_attribute("data-guess")) - 1).click()
        result = page.locator(".guess-result").nth(made)
        expect(result).to_contain_text("You guessed right")
        expect(result).to_be_in_viewport()
        for setting in guess.get_attribute("data-test").split():
            control, _, values = setting.partition("=")
            figure = result.locator("xpath=ancestor::figure[@data-ready]")
            group = figure.locator(f'[data-control="{control}"]')
            assert group.evaluate(SETTING) == pytest.approx(list(map(float, values.split(","))))


def test_a_wrong_guess_is_told_and_cannot_be_changed(page, site_url):
    page.goto(f"{site_url}book/04-softmax.html", wait_until="networkidle")
    guess = page.locator("[data-guess]").first
    right = int(guess.get_attribute("data-guess")) - 1
    guess.locator("button").nth(right - 1).click()
    guess.locator("button").nth(right).dispatch_event("click")
    expect(page.locator(".guess-result")).to_contain_text("Not as you guessed", timeout=PATIENCE)
    expect(guess.locator("button").nth(right)).to_have_class("right")


def test_a_guess_clears_a_picture_that_loads_late(new_context, site_url):
    page, held = new_context(reduced_motion="reduce").new_page(), []
    page.route("**/classification-paint*.json*", lambda route: held.append(route))
    page.goto(f"{site_url}book/01-classification.html", wait_until="networkidle")
    page.locator("[data-guess] button").last.click()
    expect(page.locator(".guess-result")).to_contain_text("0.802")
    for _ in range(500):  # the figure asks for its program only once it has scrolled into view
        if held:
            break
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator('[data-figure="classification-paint"] .panels')).to_contain_text("0.802")


@pytest.mark.parametrize("dropped", ["form", '[data-control="numbering"]'])
def test_a_guess_is_answered_though_an_edit_has_dropped_its_control(new_context, site_url, dropped):
    page = new_context(reduced_motion="reduce").new_page()
    page.goto(f"{site_url}book/02-onehot.html", wait_until="networkidle")
    page.locator("[data-guess]").scroll_into_view_if_needed()
    figure = page.locator('[data-figure="onehot-renumber"][data-ready]')
    figure.locator(dropped).evaluate("part => part.remove()")
    page.locator("[data-guess] button").first.click()
    expect(page.locator(".guess-result")).to_contain_text("You guessed right")
