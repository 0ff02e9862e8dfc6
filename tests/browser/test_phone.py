"""A figure under a finger: it moves for a tap or a drag, and stays still for a scroll."""

import pytest
from playwright.sync_api import expect

from tests.browser.reader import SMALL_PHONE, open_figure

SETTINGS = "(figure) => figure.settings()"


@pytest.fixture
def page(new_context):
    return new_context(**SMALL_PHONE, reduced_motion="reduce").new_page()


def test_a_control_reached_by_keyboard_is_not_left_under_the_panels(page, site_url):
    figure = open_figure(page, site_url, "boundaries-weights")
    expect(figure.locator(".pinned")).to_be_attached()
    figure.locator(".reset").focus()
    for _ in range(figure.locator("input").count()):
        page.keyboard.press("Shift+Tab")
        page.wait_for_function("""() => {
          const input = document.activeElement;
          const { x, y, width, height } = input.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2) === input;
        }""")


def swipe(page, surface, across, down):
    """Put a finger on a surface, a little left of its middle, and move it so many pixels."""
    surface.evaluate("(surface) => surface.scrollIntoView({ block: 'nearest' })")
    box = surface.bounding_box()
    x, y = box["x"] + 0.3 * box["width"], box["y"] + 0.6 * box["height"]
    session = page.context.new_cdp_session(page)
    for step in range(7 if across or down else 1):
        point = {"x": x + across * step / 6, "y": y + down * step / 6}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    if across or down:
        page.wait_for_timeout(150)  # a finger that has stopped does not fling the page
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(
    ("id", "selector"),
    [
        ("softmax-sigmoid", "[type=range]"),
        ("classification-hard-and-soft", "[type=range]"),
        ("classification-hard-and-soft", ".overlay"),
        ("classification-paint", ".paintable"),
        ("images-draw", ".paintable"),
    ],
)
def test_a_scroll_from_a_control_changes_nothing(page, site_url, id, selector):
    figure = open_figure(page, site_url, id)
    before, top = figure.evaluate(SETTINGS), page.evaluate("scrollY")
    swipe(page, figure.locator(selector).first, 5, -60)
    page.wait_for_function("(top) => scrollY > top + 20", arg=top)
    assert figure.evaluate(SETTINGS) == before


@pytest.mark.parametrize("across", [0, -40], ids=["tap", "drag"])
@pytest.mark.parametrize(
    ("id", "selector"),
    [("softmax-sigmoid", "[type=range]"), ("classification-paint", ".paintable")],
)
def test_a_tap_or_a_sideways_drag_moves_a_control(page, site_url, id, selector, across):
    figure = open_figure(page, site_url, id)
    before = figure.evaluate(SETTINGS)
    swipe(page, figure.locator(selector).first, across, 0)
    assert figure.evaluate(SETTINGS) != before


def test_after_a_tap_a_brush_draws_upwards_until_something_else_is_touched(page, site_url):
    figure = open_figure(page, site_url, "images-draw")
    pad, before = figure.locator(".paintable"), figure.evaluate(SETTINGS)
    swipe(page, pad, 0, 0)
    expect(pad.get_by_text("Tap, then draw")).to_be_hidden()
    assert figure.evaluate(SETTINGS) == before
    top = page.evaluate("scrollY")
    swipe(page, pad, 0, -60)
    assert figure.evaluate(SETTINGS) != before
    assert page.evaluate("scrollY") == top
    swipe(page, figure.locator(".readouts"), 0, 0)
    expect(pad.get_by_text("Tap, then draw")).to_be_visible()


def test_each_slider_of_a_point_is_labelled(page, site_url):
    figure = open_figure(page, site_url, "classification-hard-and-soft")
    figure.get_by_role("slider", name="flower, petal width").fill("0.5")
    expect(figure.locator("label", has_text="petal width")).to_have_text("petal width0.50")
