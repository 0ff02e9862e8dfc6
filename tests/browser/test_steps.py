"""Figures that build in steps: with a mouse, a keyboard, a phone, no script, and on paper."""

import pytest
from playwright.sync_api import expect

from softmax_nb.chapters import CHAPTERS
from softmax_nb.live.catalogue import figures_of, find
from tests.browser.reader import PATIENCE, SMALL_PHONE, type_code

STEPPED = [id for slug in CHAPTERS for id, figure in figures_of(slug).items() if figure.stages]
# What is wrong with the current step on this screen, as a list of sentences.
FAULTS = """(block) => {
  const box = (element) => element.getBoundingClientRect();
  const [figure, step] = ["figure", ".current"].map((selector) => block.querySelector(selector));
  const faults = [];
  if (box(figure).top < 0) faults.push("the figure has left the screen");
  if (innerHeight - box(figure).bottom < 200) faults.push("under 200 px are left for the text");
  if (box(step).top < box(figure).bottom - 1) faults.push("the figure covers the step's title");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const formula of step.querySelectorAll(".katex-display")) {
    if (formula.scrollWidth > formula.clientWidth + 1) faults.push("a formula is too wide");
  }
  for (const text of figure.querySelectorAll(".panel text")) {
    const { a, b } = text.getScreenCTM();
    if (parseFloat(text.style.fontSize) * Math.hypot(a, b) < 10.95) faults.push("small text");
  }
  for (const part of step.querySelectorAll("[data-part][tabindex]")) {
    const name = part.dataset.part;
    if (!figure.querySelector(`[data-part="${name}"] > *`)) faults.push(`${name} is not drawn`);
  }
  return faults;
}"""


def opened(page, site_url, id="tour-digit"):
    page.goto(f"{site_url}{CHAPTERS[id.partition('-')[0]].page}.html")
    block = page.locator(".steps", has=page.locator(f"#figure-{id}"))
    block.evaluate("(block) => block.scrollIntoView()")
    expect(block.locator(".current")).to_be_attached()
    return block


def go_to(block, stage):
    step = block.locator(f'[data-step="{stage}"]')
    step.evaluate("(step) => step.scrollIntoView({ behavior: 'instant' })")
    expect(step).to_have_class("current")
    return step


def settings(block):
    return block.locator("figure").evaluate("(figure) => figure.settings()")


@pytest.mark.parametrize("id", STEPPED)
def test_on_a_phone_each_step_is_read_under_its_stage(new_context, site_url, id):
    block = opened(new_context(**SMALL_PHONE, reduced_motion="reduce").new_page(), site_url, id)
    for number, stage in enumerate(find(id).stages):
        go_to(block, number)
        assert settings(block)["stage"] == [number]
        assert block.evaluate(FAULTS) == [], stage.title
        named = [n for n in find(id).controls if {n, n.partition(".")[0]} & {*stage.controls}]
        assert len(named) >= len(stage.controls), "it names a control that the figure lacks"
        expect(block.locator("[data-control]:visible")).to_have_count(len(named))
    block.get_by_role("button", name="All controls").click()
    expect(block.locator("[data-control]:visible")).to_have_count(len(find(id).controls))


def test_settings_carry_on_and_the_numbers_in_the_text_follow_them(page, site_url):
    block = opened(page, site_url)
    block.get_by_role("slider", name="the true digit").fill("7")
    step = go_to(block, 8)
    assert settings(block)["truth"] == [7]
    figure = find("tour-digit").starting_at({"truth": 7})
    scene = figure.scene(figure.defaults())
    loss = dict(scene.written(scene.values))["loss"]
    expect(step.locator('[data-value="loss"]')).to_have_text(loss)
    expect(step.locator("math[display] mtext").last).to_have_text(loss)  # for a screen reader
    page.wait_for_url("**/tour.html?tour-digit.truth=7")
    block.get_by_role("button", name="Reset").click()
    assert (settings(block)["stage"], settings(block)["truth"]) == ([8], [3])


def test_a_word_a_term_and_a_mark_light_one_another(page, site_url):
    block = opened(page, site_url)
    step = go_to(block, 5)
    word = step.locator('[tabindex][data-part="probability"]')
    term = step.locator('.katex [data-part="probability"]')
    mark = block.locator('.panel [data-part="probability"]:has(text)').nth(3)
    colors = [part.evaluate("(e) => getComputedStyle(e).color") for part in (word, term)]
    assert colors[0] == colors[1] and word.get_attribute("data-color") == "accent"
    assert "--accent" in mark.locator("text").get_attribute("style")
    for point in (word.hover, term.hover, mark.locator("text").hover, word.focus):
        step.locator(".step-title").hover()
        expect(block.locator(".lit")).to_have_count(0)
        point()
        for part in (word, term, mark):
            expect(part).to_contain_class("lit")


def test_the_keyboard_and_the_wheel_both_lead_through_the_stages(page, site_url):
    block = opened(page, site_url)
    block.locator('[data-step="0"] [tabindex]').focus()
    for _ in range(2):
        page.keyboard.press("Tab")
    expect(block.locator(".current")).to_have_attribute("data-step", "2")
    block.get_by_role("button", name="All controls").click()
    block.get_by_role("slider", name="stage").press("ArrowRight")
    expect(block.locator(".current")).to_have_attribute("data-step", "3")
    block.get_by_role("button", name="All controls").click()
    top = page.evaluate("scrollY")
    block.locator("figure .panel").last.hover()
    page.mouse.wheel(0, 900)
    page.wait_for_function("(top) => Math.abs(scrollY - top - 900) < 2", arg=top)
    assert settings(block)["stage"][0] > 3


def test_a_link_with_settings_opens_where_they_are_all_on_show(page, site_url):
    page.goto(f"{site_url}book/04-softmax.html?softmax-stages.shift=-1#figure-softmax-stages")
    expect(page.locator("[data-step]").last).to_have_class("current")
    expect(page.get_by_role("slider", name="shift all by")).to_be_in_viewport()
    expect(page.locator('[data-value="factor"]').first).to_have_text("0.37")


def test_a_figure_rejoins_its_text_after_full_screen(page, site_url):
    block = opened(page, site_url, "softmax-stages")
    step = go_to(block, 2)
    block.locator("[data-fill]").click()
    block.get_by_role("slider", name="stage").press("End")
    assert settings(block)["stage"] == [5]
    page.keyboard.press("Escape")
    expect(block.locator('[data-control="stage"] input')).to_have_value("2")
    expect(step).to_have_class("current")


def test_a_control_keeps_the_keyboard_when_full_screen_comes_late(page, site_url):
    block = opened(page, site_url, "softmax-stages")
    block.locator("[data-fill]").click()
    page.wait_for_function("document.fullscreenElement")
    slider = block.get_by_role("slider", name="stage")
    slider.focus()
    page.evaluate("dispatchEvent(new Event('fullscreenchange'))")
    expect(slider).to_be_focused()


def test_an_edited_figure_keeps_its_stage_its_controls_and_its_text(page, site_url):
    block = opened(page, site_url, "softmax-stages")
    step = go_to(block, 3)
    block.locator("[data-code]").click()
    code = block.locator(".figure-code .highlight pre").text_content()
    type_code(block, code.replace("sm.softmax(z)", "np.ones(3) / 3"))
    page.keyboard.press("Shift+Enter")
    expect(step.locator('[data-value="p1"]')).to_have_text("0.333", timeout=PATIENCE)
    expect(step).to_have_class("current")
    assert settings(block)["stage"] == [3]
    expect(block.get_by_role("slider")).to_have_count(3)


@pytest.mark.parametrize(("motion", "glides"), [("reduce", False), ("no-preference", True)])
def test_marks_glide_unless_motion_is_reduced(new_context, site_url, motion, glides):
    block = opened(new_context(reduced_motion=motion).new_page(), site_url)
    duration = """(block) => {
      block.classList.add("turning");
      return parseFloat(getComputedStyle(block.querySelector(".panel path")).transitionDuration);
    }"""
    assert bool(block.evaluate(duration)) == glides


@pytest.mark.parametrize("medium", ["no script", "print"])
def test_without_the_script_it_is_a_sequence_of_stills(new_context, site_url, medium):
    page = new_context(java_script_enabled=medium == "print").new_page()
    page.goto(f"{site_url}book/tour.html")
    page.emulate_media(media="print" if medium == "print" else "screen")
    expect(page.locator(".steps .stage")).to_be_hidden()
    stills = page.locator(".steps").get_by_role("img").all()
    assert len(stills) == len(find("tour-digit").stages)
    pictures = [still.locator("img").last for still in stills]
    assert len({picture.get_attribute("src").split(".")[-2] for picture in pictures}) > 10
    pictures[2].scroll_into_view_if_needed()
    expect(pictures[2]).not_to_have_js_property("naturalWidth", 0)


def test_paper_does_not_ask_for_a_button_to_be_pressed(page, site_url):
    page.goto(f"{site_url}book/tour.html")
    assert "Press Play" in page.inner_text("main")
    page.emulate_media(media="print")
    printed = page.inner_text("main")
    assert "Steps so far" in printed
    assert "Press " not in printed and "as you scroll" not in printed


def test_the_tour_fetches_no_python_and_no_stills_as_it_is_read(page, site_url):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    block = opened(page, site_url)
    for stage in (4, 8, 13):
        go_to(block, stage)
    block.get_by_role("button", name="Play").click()
    expect(block.locator('[data-value="rounds"]')).not_to_have_text("0")
    page.locator("footer").scroll_into_view_if_needed()
    assert [url for url in asked if "python" in url.lower() or url.endswith(".svg")] == []
