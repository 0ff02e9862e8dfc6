"""Dragging, painting and playing, by mouse and by touch, in every figure that offers them."""

import numpy as np
import pytest

from softmax_nb.chapters import NUMBERED
from softmax_nb.live import Paint, Point
from softmax_nb.live.catalogue import figures_of
from tests.browser.reader import open_figure


def having(wanted):
    return [
        pytest.param(figure, name, id=f"{figure.id}-{name}")
        for chapter in NUMBERED
        for figure in figures_of(chapter.slug).values()
        for name in [name for name, control in figure.controls.items() if wanted(control)][:1]
    ]


POINTS = having(lambda control: isinstance(control, Point))
GRIDS = having(lambda control: isinstance(control, Paint))
PLAYERS = having(lambda control: getattr(control, "interval", 0))


def setting(element, name):
    return np.array(element.evaluate("(figure) => figure.inspect().settings")[name])


def spot(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}


def by_mouse(page, start, end):
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=3)
    page.mouse.up()


def by_touch(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def gestures(cases):
    """Every case by mouse, and the first also by touch on a phone."""
    return [pytest.param(*case.values, by_mouse, id=case.id) for case in cases] + [
        pytest.param(*cases[0].values, by_touch, id="touch")
    ]


def page_for(new_context, drag):
    phone = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
    return new_context(**phone if drag is by_touch else {}).new_page()


@pytest.mark.parametrize(("figure", "name", "drag"), gestures(POINTS))
def test_a_point_follows_a_drag(new_context, site_url, figure, name, drag):
    page, control = page_for(new_context, drag), figure.controls[name]
    element = open_figure(page, site_url, figure.id)
    overlay = element.locator(".panel").nth(control.panel).locator(".overlay")
    overlay.evaluate("(overlay) => overlay.scrollIntoView({ block: 'center' })")
    panel, target = figure.scene(figure.defaults()).panels[control.panel], control.at(0.3)
    x, y = (
        (a.place(t) - a.limits[0]) / np.diff(a.limits)[0]
        for a, t in zip((panel.x, panel.y), target)
    )
    drag(page, spot(overlay.locator(".handle").first), spot(overlay, x, 1 - y))
    assert np.allclose(setting(element, name), target, atol=1.01 * control.step)
    assert not np.allclose(target, control.default, atol=1.01 * control.step)


@pytest.mark.parametrize(("figure", "name", "drag"), gestures(GRIDS))
def test_a_stroke_paints_the_cells_it_crosses(new_context, site_url, figure, name, drag):
    page = page_for(new_context, drag)
    element = open_figure(page, site_url, figure.id)
    element.get_by_role("button", name="Clear").click()
    pad = element.locator(".paintable")
    pad.evaluate("(pad) => pad.scrollIntoView({ block: 'center' })")
    drag(page, spot(pad, 0.02, 0.02), spot(pad, 0.98, 0.02))
    grid = setting(element, name).reshape(figure.controls[name].default.shape)
    assert grid[0].all()
    assert not grid[-1].any()


@pytest.mark.parametrize(("figure", "name"), PLAYERS)
def test_play_advances_until_paused(page, site_url, figure, name):
    page.clock.install()
    element, control = open_figure(page, site_url, figure.id), figure.controls[name]
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    element.get_by_role("slider", name=control.label, exact=True).fill("0")
    element.get_by_role("button", name="Play").press("Enter")
    page.clock.run_for(2 * control.interval)
    element.get_by_role("button", name="Pause").press("Enter")
    page.clock.run_for(5 * control.interval)
    assert setting(element, name) == [3]
