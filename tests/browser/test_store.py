"""The reader's work survives a reload, a second tab, and storage that fails."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from softmax_nb.commands.serving import serve
from tests.browser.reader import (
    cells,
    heavy_requests,
    keep_python_waiting,
    open_chapter,
    run,
    type_code,
    wait_until_ready,
)

NUMBER = "softmax-find-temperature"


def answer(page, text, id=NUMBER):
    item = page.locator(f"#{id}")
    item.get_by_role("textbox").first.fill(text)
    run(item)
    return item


def reload(page):
    page.reload()
    wait_until_ready(page)


def versions(item):
    """Open the list of earlier versions, and return its items."""
    item.locator(".versions").evaluate("list => list.open = true")
    return item.locator(".versions li")


def exported(page, button):
    with page.expect_download() as download:
        button.click()
    return json.loads(download.value.path().read_bytes())["records"]


def test_edits_and_results_survive_a_reload_and_do_not_run(context, page, site_url):
    open_chapter(page, site_url)
    cell, rows = cells(page).first, page.locator("#softmax-rows")
    number, choice = answer(page, "2,28"), page.locator("#softmax-who-pays")
    choice.locator('[value="B"]').check()
    choice.get_by_label("Because").fill("the leader pays")
    type_code(rows, "half written")
    run(cell, "6 * 7")
    heavy = heavy_requests(context)
    reload(page)
    expect(cell.locator(".cell_input")).to_have_text("6 * 7")
    expect(cell.locator(".printed")).to_have_text("42")
    expect(rows.locator("pre").first).to_have_text("half written")
    expect(number.get_by_role("textbox")).to_have_value("2,28")
    expect(number.locator(".verdict")).to_contain_text("Right.")
    expect(choice.locator('[value="B"]')).to_be_checked()
    expect(choice.get_by_label("Because")).to_have_value("the leader pays")
    # The editor is fetched to colour the restored code.
    assert [url for url in heavy if "python" in url] == []


def test_a_pass_and_its_answer_are_kept_after_a_wrong_one(page, site_url):
    item = answer(open_chapter(page, site_url), "1")
    expect(item.get_by_text("✓ Passed")).to_be_hidden()
    answer(page, "2.28")
    expect(item.locator(".versions")).to_have_count(0)
    expect(answer(page, "1").locator(".verdict")).to_contain_text("Not yet.")
    reload(page)
    expect(item.get_by_text("✓ Passed")).to_be_visible()
    expect(versions(item)).to_have_text([re.compile(r"^Passed.*Restore2\.28$")])


def test_what_reset_replaced_is_offered_after_a_reload(page, site_url):
    keep_python_waiting(page)
    open_chapter(page, site_url)
    for item in (cells(page).first, page.locator("#softmax-rows")):
        type_code(item, "# my own work")
        item.get_by_role("button", name="Reset").click()
        type_code(item, "# a second try")
        reload(page)
        versions(item).get_by_role("button", name="Restore").click()
        expect(item.locator(".editable")).to_have_text("# my own work")
        expect(versions(item).locator("pre")).to_have_text(["# a second try"])


@pytest.mark.parametrize("hears", [True, False], ids=["awake", "asleep"])
def test_two_tabs_lose_nothing(context, site_url, hears):
    one, two = context.new_page(), context.new_page()
    if not hears:
        two.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    open_chapter(one, site_url)
    open_chapter(two, site_url)
    answer(one, "0.451", "softmax-bounded")
    answer(one, "2.28")
    two.wait_for_function("JSON.stringify(localStorage).includes('Right')")
    expect(two.locator(f"#{NUMBER} input")).to_have_value("2.28" if hears else "")
    answer(two, "7")
    expect(one.locator(f"#{NUMBER} input")).to_have_value("7")

    reload(one)
    expect(one.locator("#softmax-bounded input").first).to_have_value("0.451")
    item = one.locator(f"#{NUMBER}")
    expect(item.get_by_text("✓ Passed")).to_be_visible()
    versions(item).get_by_role("button", name="Restore").click()
    expect(item.locator("input")).to_have_value("2.28")
    # Typing that passes through an earlier version leaves it in the list.
    item.locator("input").fill("")
    item.locator("input").press_sequentially("75")
    expect(versions(item).locator("pre")).to_have_text(["7", "2.28"])
    item.get_by_role("button", name="Discard").click()
    expect(one.get_by_role("dialog").locator("pre")).to_have_text("7")
    one.get_by_role("dialog").get_by_role("button", name="Discard").click()
    expect(versions(item).locator("pre")).to_have_text(["2.28"])


BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); } })"""
FULL = """for (let size = 2 ** 23, n = 0; size >= 1; size /= 2) {
    try { for (;;) localStorage.setItem(n++, "x".repeat(size)); } catch {} }"""


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_the_page_works_and_says_whenever_it_cannot_save(page, site_url, script):
    page.add_init_script(script)
    expect(answer(open_chapter(page, site_url), "2.28").locator(".verdict")).to_contain_text(
        "Right"
    )
    notice = page.get_by_role("alert")
    expect(notice).to_contain_text("cannot be saved")
    for width in (1280, 375):  # it covers no text that the bar or the contents did not
        page.set_viewport_size({"width": width, "height": 600})
        box, bar = notice.bounding_box(), page.locator(".bar").bounding_box()
        assert box["x"] + box["width"] <= bar["width"]
        assert width > bar["width"] or box["y"] + box["height"] <= bar["height"]
    saved = exported(page, notice.get_by_role("button", name="Export"))
    assert saved["exercise"][NUMBER]["versions"][0]["text"] == "2.28"
    expect(notice).to_have_count(0)
    expect(answer(page, "1").get_by_text("✓ Passed")).to_be_visible()
    notice.get_by_role("button", name="Dismiss").click()
    answer(page, "2")
    expect(notice).to_contain_text("cannot be saved")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_work_that_does_not_fit_follows_the_tab_and_is_saved_once_there_is_room(page, site_url):
    def export_from(tab):
        return exported(tab, tab.get_by_role("button", name="Export to a file")).get("exercise")

    answer(open_chapter(page, site_url), "1")
    page.evaluate(FULL)
    answer(page, "2.28")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog), dialog.accept()))
    page.locator("#contents").get_by_role("link", name="Progress").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be saved")
    assert asked == [] and export_from(page)[NUMBER]["versions"][0]["text"] == "2.28"

    other = page.context.new_page()
    other.goto(page.url)
    other.locator("#next a").first.wait_for()
    export_from(other)
    expect(other.locator("#transfer")).to_contain_text("work in any other tab is not in it")
    other.evaluate("localStorage.removeItem(0)")
    page.reload()
    expect(open_chapter(other, site_url).locator(f"#{NUMBER} input")).to_have_value("2.28")


@pytest.mark.parametrize("granted", [False, True])
def test_a_copy_is_asked_for_early_unless_the_browser_promises_to_keep_the_work(
    page, site_url, granted
):
    keep_python_waiting(page)
    page.add_init_script(
        f"navigator.storage.persist = async () => (window.asked = true, {granted:d})"
    )
    page.clock.install()
    open_chapter(page, site_url)
    reminder = page.locator(".backup")
    for done, item in enumerate(page.locator("[data-exercise]:has(.controls input)").all()[:4]):
        item.locator(".controls input").first.fill(str(done))
    page.clock.run_for(5000)
    assert page.evaluate("window.asked") is None
    type_code(cells(page).first, "5")
    page.clock.run_for(5000)
    assert page.evaluate("window.asked")
    if not granted:
        assert len(exported(page, reminder.get_by_role("button", name="Export"))["exercise"]) == 4
        reload(page)
        answer(page, "1")
        page.clock.run_for(5000)
    expect(reminder).to_have_count(0)


# What versions 0.1.0 and 0.2.0 of the site wrote in a browser. Every release must open them whole.
SAMPLES = Path(__file__).parents[1] / "samples"
RELEASED, RELEASED_2 = (json.loads((SAMPLES / f"browser-v{n}.json").read_bytes()) for n in (1, 2))


def open_progress(page, site_url, entries=None):
    page.goto(f"{site_url}book/progress.html")
    if entries:
        page.evaluate("entries => Object.assign(localStorage, entries)", entries)
        page.reload()
    page.locator("#next a").first.wait_for()
    return exported(page, page.get_by_role("button", name="Export to a file"))


def test_a_browsers_entries_of_format_2_open_whole(page, site_url):
    page.clock.set_fixed_time("2027-01-02T20:00:00Z")
    records = open_progress(page, site_url, RELEASED_2)
    for key, text in RELEASED_2.items():
        *_, kind, id = key.split(":")
        assert {"passed": False} | records[kind][id] == {"passed": False} | json.loads(text)
    expect(page.locator("[data-chapter=softmax] small")).to_contain_text("3 known, 2 shaky")
    expect(page.locator("#next")).to_contain_text("Read 5.")  # the bookmark is on 4's sources


def test_format_1_is_copied_once_and_only_when_all_of_it_fits(page, site_url):
    page.goto(f"{site_url}licences.html")
    page.evaluate("entries => Object.assign(localStorage, entries)", RELEASED)
    page.evaluate(FULL)
    whole = open_progress(page, site_url)
    assert sum(map(len, whole.values())) == len(RELEASED)
    page.evaluate("localStorage.removeItem(0), sessionStorage.clear()")
    assert open_progress(page, site_url) == whole
    assert RELEASED.items() <= page.evaluate("({...localStorage})").items()
    page.evaluate("keys => keys.forEach((key) => localStorage.removeItem(key))", [*RELEASED])
    assert open_progress(page, site_url) == whole


def test_two_copies_on_one_origin_both_open_format_1_and_then_keep_apart(page, html, tmp_path):
    keep_python_waiting(page)
    for name in ("a", "b"):
        shutil.copytree(html, tmp_path / name, ignore=shutil.ignore_patterns("python", "*.pdf"))
    number, rows = page.locator(f"#{NUMBER}"), page.locator("#softmax-rows")
    with serve(tmp_path) as origin:
        open_chapter(page, f"{origin}a/")
        page.evaluate("entries => Object.assign(localStorage, entries)", RELEASED)
        reload(page)
        answer(page, "only in a")
        type_code(rows, "return Z")
        expect(versions(rows)).to_have_text([re.compile("^Passed.*E = np.exp", re.DOTALL)])

        open_chapter(page, f"{origin}b/")
        expect(number.locator("input")).to_have_value("2,28")
        expect(versions(number).locator("pre")).to_have_text(["1/3"])
        expect(page.locator("[data-passed]")).to_have_count(3)
        expect(page.locator("#softmax-who-pays").get_by_label("Because")).to_have_value(
            "all pay alike"
        )
        records = open_progress(page, f"{origin}b/")
        for key, text in RELEASED.items():
            *_, kind, id = key.split(":")
            old, new = json.loads(text), records[kind][id]
            written = [old.pop(field) for field in ("answer", "code", "other") if field in old]
            assert [version["text"] for version in new.get("versions", [])] == written
            assert old.items() <= ({"passed": False} | new).items()

        page.get_by_role("button", name="Reset").click()
        page.get_by_role("button", name="Erase").click()
        expect(open_chapter(page, f"{origin}b/").locator("[data-passed]")).to_have_count(0)
        expect(open_chapter(page, f"{origin}a/").locator("[data-passed]")).to_have_count(3)
        expect(number.locator("input")).to_have_value("only in a")
        page.close()  # before its server, from which it may still be fetching


def test_stored_values_are_only_ever_text(page, site_url):
    open_chapter(page, site_url)
    markup, cell = "<img src=x onerror=alert(1)>", cells(page).first
    fields = dict.fromkeys(["answer", "message", "status", "code", "output"], markup)
    records = {
        "exercise:softmax-rows": json.dumps({**fields, "updated": 1}),
        f"cell:{cell.locator('[data-cell]').get_attribute('data-cell')}": json.dumps(
            {**fields, "updated": 1}
        ),
        "exercise:softmax-by-hand": '{"answer": 5, "message": {}, "updated": 1}',
        "exercise:softmax-bounded": '{"versions": [null, {"text": 5, "at": 1}], "updated": 1}',
        f"exercise:{NUMBER}": "{damaged",
    }
    for key, text in records.items():
        page.evaluate("([key, text]) => localStorage[`softmax-nb:1:${key}`] = text", [key, text])
    reload(page)
    expect(page.locator("#softmax-rows .verdict")).to_have_text(markup)
    expect(cell.locator(".printed")).to_have_text(markup)
    expect(page.locator('img[src="x"]')).to_have_count(0)
    expect(answer(page, "2.28").locator(".verdict")).to_contain_text("Right.")


def test_a_double_click_neither_discards_a_version_nor_undoes_a_reset(page, site_url):
    keep_python_waiting(page)
    item = open_chapter(page, site_url).locator("#softmax-rows")
    for code in ("# first", "# second"):
        type_code(item, code)
        item.get_by_role("button", name="Reset", exact=True).dblclick()
        expect(item.get_by_role("button", name="Undo reset")).to_be_visible()
    versions(item).get_by_role("button", name="Restore").first.dblclick()
    expect(item.locator(".cm-content")).to_have_text("# second")
    item.get_by_role("button", name="Discard").dblclick()
    page.get_by_role("button", name="Cancel").click()
    expect(versions(item).locator("pre")).to_have_text(["# first"])
