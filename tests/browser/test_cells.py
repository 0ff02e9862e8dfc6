"""Python in the page: running, editing and stopping a cell, and what can go wrong."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.python_page import megabytes
from softmax_nb.site.cells import bars
from tests.browser.reader import (
    CHAPTER,
    PATIENCE,
    cells,
    finish,
    heavy_requests,
    keep_python_waiting,
    open_chapter,
    run,
    run_button,
    type_code,
    wait_until_ready,
)


def test_which_cells_are_offered():
    notebook = {
        "import numpy as np\nfrom softmax_nb import show\nimport heapq": "Run",
        "import pandas as pd\ntable = pd.DataFrame()": "Needs pandas",
        "X = table.to_numpy()": "Needs pandas",
        "def size():\n    return len(X)": "Needs pandas",
        "X = np.ones(3)\n[table for table in X]": "Run",
        "from softmax_nb.estimator import SoftmaxRegression": "Needs scikit-learn",
        "import matplotlib.pyplot as plt": "Needs matplotlib",
        "show.plot(figure, 'x')": "Needs matplotlib",
        "%timeit X.sum()": "Run this cell",
        "display(X)": "Run",
        "sm.softmax(X)": "Run",
    }
    found = bars("slug", [{"id": "a", "source": code, "metadata": {}} for code in notebook])
    for (code, words), bar in zip(notebook.items(), found):
        assert ("data-cell" in bar) == (words == "Run") and words in bar, code
        assert words == "Run" or 'popovertarget="notebook"' in bar


def test_running_cells(context, page, site_url):
    heavy = heavy_requests(context)
    open_chapter(page, site_url)
    first, second, third = (cells(page).nth(n) for n in range(3))
    output = third.locator(".printed")
    page.mouse.wheel(0, 100_000)
    page.wait_for_load_state("networkidle")
    assert heavy == []

    page.evaluate(
        """() => new MutationObserver((changes) => (window.said ??= []).push(
            ...changes.map(({ target }) => target.textContent))
        ).observe(document.querySelector("[data-cell] .status"), { childList: true })"""
    )
    type_code(first, "print('unseen')\nmine = [20]")
    type_code(second, "same = mine; same[0] += 0")
    run(third, "mine.append(1)\nprint('<b>bold</b>')\nsum(mine)")
    expect(output).to_have_text("<b>bold</b>\n21")
    assert any(re.fullmatch(r"Loading Python: \d+%", text) for text in page.evaluate("said"))
    run(third)
    expect(output).to_contain_text("21")

    type_code(first, "mine = 1 / 0")
    run(third)
    expect(output).to_contain_text("Line 1 of cell 1: mine = 1 / 0")
    third.get_by_role("link", name="cell 1").click()
    expect(first).to_be_in_viewport()
    type_code(first, "mine = [1]")

    run(third, "for n in range(10**5):\n    print(n)")
    assert output.text_content().endswith("[Output cut after 20,000 characters.]")
    assert len(output.text_content()) < 20_100
    run(third, "import sklearn")
    expect(output).to_contain_text("use the notebook")
    run(third, "import matplotlib.pyplot as plt")
    expect(output).to_contain_text("plot.line")
    run(third, "print(np.arange(70000).sum())")
    expect(third).to_contain_text("dtype=np.int64")
    run(third, "input()")
    expect(output).to_contain_text("Put the value in the code")

    run(third, "from numpy import *\ntesting.assert_allclose(exp(0), 1)\nprint(pi > 3)\nexit()")
    expect(output).to_have_text("True\nStopped by exit()")

    assert not any("/data/" in url for url in heavy)
    run(third, "sm.datasets.wine().X.shape")
    expect(output).to_have_text("(178, 13)")
    assert [url.rpartition("/")[2] for url in heavy if "/data/" in url] == ["wine.csv"]

    third.get_by_role("button", name="Reset").click()
    expect(output).to_have_count(0)
    expect(third.locator(".cell_input")).not_to_contain_text("wine")


def test_an_endless_loop_can_be_stopped_and_the_next_cell_runs(page, site_url):
    open_chapter(page, site_url)
    looping, waiting = cells(page).nth(1), cells(page).nth(0)
    type_code(waiting, "6 * 7")
    type_code(looping, "while True:\n    print('again')")
    page.keyboard.press("Shift+Enter")
    expect(looping.locator(".printed")).to_contain_text("Output cut", timeout=PATIENCE)
    run_button(waiting).click()
    expect(waiting.locator(".status")).to_contain_text("Waiting")
    looping.get_by_role("button", name="Stop").click()
    expect(looping.locator(".status")).to_have_text("Stopped.")
    expect(looping.locator(".cm-content")).to_contain_text("while True:")
    finish(waiting)
    expect(waiting.locator(".printed")).to_have_text("42")


def test_each_failed_download_offers_a_retry(context, page, site_url, problems):
    cell = cells(open_chapter(page, site_url)).first
    files = ["python.worker", "manifest.json", "pyodide.mjs", "pyodide.asm.wasm", "numpy.zip"]
    broken = [*files, "iris.csv"]

    def refuse(route):
        return route.fulfill(status=404) if broken[0].endswith("wasm") else route.abort()

    context.route(lambda url: bool(broken) and broken[0] in url, refuse)
    type_code(cell, "len(sm.datasets.iris().y)")
    while broken:
        run(cell)
        expect(cell.locator(".status")).to_have_text("The download failed.")
        expect(run_button(cell)).to_have_text("Retry")
        broken.pop(0)
    run(cell)
    expect(cell.locator(".printed")).to_have_text("150")
    problems.expected = "Failed to load resource"


def test_python_starts_whatever_its_label_and_from_a_small_download(context, page, site_url, html):
    fetched = []

    def mislabel(route):
        path = html / route.request.url.removeprefix(site_url)
        route.fulfill(body=path.read_bytes(), content_type="text/plain")

    cell = cells(open_chapter(page, site_url)).first
    page.wait_for_load_state("networkidle")
    context.route("**/*.xz", mislabel)
    context.on("request", lambda request: fetched.append(request.url))
    run(cell, "6 * 7")
    expect(cell.locator(".printed")).to_have_text("42")
    paths = {url.removeprefix(site_url).partition("?")[0] for url in fetched}
    assert 5 < megabytes(html, paths) <= 7.5


def test_a_saved_run_names_no_picture_and_a_guess_hides_its_answer(page, site_url):
    open_chapter(page, site_url, "book/workshop.html")
    answer = page.locator(".cell_output pre").filter(has_text="after one step")
    expect(answer).to_be_hidden()
    page.get_by_role("button", name="About half").click()
    expect(answer).to_be_visible()
    run(cell := cells(page).first)
    page.reload()
    expect(cell).to_contain_text("Pictures are not saved")
    expect(cell.locator(".printed")).to_have_text("to learn from: (1287, 64)   held out: (510, 64)")


def test_an_output_is_current_or_is_marked(page, site_url):
    open_chapter(page, site_url)
    first, second, third = (cells(page).nth(n) for n in range(3))
    type_code(first, "z = np.array([5.0, 1, 0])")
    expect(second).to_contain_text("Out of date")  # the book's own output
    run(second, "print(z[0])")
    expect(second).not_to_contain_text("Out of date")
    page.reload()
    expect(second.locator(".printed")).to_have_text("5.0")
    expect(second.locator(".cell_input .m")).to_have_text("0")  # it has its colours
    expect(second).not_to_contain_text("Out of date")
    first.get_by_role("button", name="Reset").click()
    page.reload()
    expect(second).to_contain_text("Out of date")
    second.get_by_role("button", name="Reset").click()
    expect(page.locator(".cell.stale")).to_have_count(0)

    type_code(first, "while True: pass")
    run_button(second).dblclick()
    expect(second.locator(".status")).to_have_text("Running cell 1 of 1 above…", timeout=PATIENCE)
    run_button(third).click()
    third.get_by_role("button", name="Stop").click()  # it was only waiting
    expect(second.locator(".status")).to_have_text("Stopped in cell 1.")
    expect(second.get_by_role("link", name="cell 1")).to_be_visible()
    expect(page.get_by_role("button", name="Stop")).to_have_count(0)


def test_a_stalled_download_offers_a_retry(context, page, site_url):
    held = []
    context.route("**/pyodide.asm.wasm.xz", lambda route: held.append(route), times=1)
    page.clock.install()
    cell = cells(open_chapter(page, site_url)).first
    run_button(cell).click()
    # Pressed in the same breath, since a late byte of another file would take the offer back.
    retry = """(button) => button.textContent === "Retry" && (button.click(), true)"""
    for _ in range(600):
        page.clock.fast_forward(20_000)
        if held and run_button(cell).evaluate(retry):
            break
        page.wait_for_timeout(100)
    expect(cell.locator(".printed")).to_be_visible(timeout=PATIENCE)


@pytest.mark.parametrize("script", ["main-*", "chunks/cells-*"])
def test_a_script_that_fails_to_load_offers_a_retry(context, page, site_url, problems, script):
    context.route(f"**/{script}", lambda route: route.abort(), times=1)
    page.goto(site_url + CHAPTER)
    notice = page.get_by_role("alert").filter(has_text="did not load")
    with page.expect_navigation():
        notice.get_by_role("button", name="Retry").click()
    wait_until_ready(page)
    expect(notice).to_have_count(0)
    problems.expected = "Failed to load resource"


def test_the_editor_on_a_phone(new_context, site_url):
    phone = new_context(viewport={"width": 375, "height": 700}, has_touch=True, is_mobile=True)
    keep_python_waiting(page := phone.new_page())
    cell = cells(open_chapter(page, site_url)).first
    type_code(cell, "if True:\nx = 1")
    cell.get_by_role("button", name="Indent", exact=True).tap()
    expect(cell.locator(".cm-line").last).to_have_js_property("textContent", "    x = 1")
    expect(cell.locator(".cm-content")).to_be_focused()
    expect(cell.locator(".cm-content")).to_have_css("font-size", "16px")
    expect(cell.locator(".cm-lineNumbers")).to_contain_text("12")
    for button in cell.get_by_role("button").all():
        assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44
