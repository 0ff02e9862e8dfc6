"""What a reader does to a page, a figure, a cell or a code exercise."""

import re

from playwright.sync_api import expect

from softmax_nb.chapters import CHAPTERS

SMALL_PHONE = {"viewport": {"width": 375, "height": 600}, "has_touch": True, "is_mobile": True}
CHAPTER = "book/04-softmax.html"
PATIENCE = 120_000  # ms; a start of Python on a busy machine


def open_chapter(page, site_url, path=CHAPTER):
    page.goto(site_url + path)
    wait_until_ready(page)
    return page


def wait_until_ready(page):
    page.wait_for_function(
        """() => [...document.querySelectorAll("[data-cell], [data-exercise]")].every(
            (item) => "ready" in item.dataset)"""
    )


SCROLL_UNTIL_READY = """(id) => {
  const figure = document.getElementById(id);
  figure.closest("details:not([open])")?.setAttribute("open", "");
  (figure.closest(".steps") ?? figure).scrollIntoView();
  return figure.matches("[data-ready], .still");
}"""


def reach_figure(page, id):
    """Scroll to a figure, unfolding it if need be, and wait until it is ready."""
    page.wait_for_function(SCROLL_UNTIL_READY, arg=f"figure-{id}")
    return page.locator(f'xpath=id("figure-{id}")')  # with CSS, each use would search the page


def open_figure(page, site_url, id):
    page.goto(f"{site_url}{CHAPTERS[id.partition('-')[0]].page}.html")
    return reach_figure(page, id)


def keep_python_waiting(page):
    """Typing starts Python, which takes seconds. This is for a test that runs no code."""
    page.route("**/python/manifest.json*", lambda route: None)


def cells(page):
    return page.locator("div.cell:has([data-cell])")


def run_button(item):
    return item.locator('[data-do="run"]')


def type_code(item, code):
    item.get_by_role("button", name="Edit").click()
    expect(item.locator(".cm-content")).to_be_focused()
    item.page.keyboard.press("ControlOrMeta+A")
    item.page.keyboard.insert_text(code)


UNTIL_FINISHED = """(button, patience) => new Promise((finished, failed) => {
  const look = () => button.textContent !== "Stop" && finished();
  const anyChange = { childList: true, characterData: true, subtree: true };
  new MutationObserver(look).observe(button, anyChange);
  AbortSignal.timeout(patience).onabort = () => failed(new Error("It is still running"));
  look();
})"""


def finish(item):
    # Not expect(), which looks only once a second after its first few tries.
    run_button(item).evaluate(UNTIL_FINISHED, PATIENCE)


def run(item, code=None):
    if code is not None:
        type_code(item, code)
    run_button(item).click()
    finish(item)


def heavy_requests(context):
    """A list that fills with every request for Python or the editor."""
    seen = []
    heavy = re.compile(r"/python/|python\.worker|/editor-")
    context.on("request", lambda request: heavy.search(request.url) and seen.append(request.url))
    return seen
