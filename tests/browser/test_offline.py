"""The book with no network, and a new release under an open tab. Each test has its own server."""

import json
import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from softmax_nb.commands.serving import serve
from softmax_nb.site.offline import STAMP, WORKER, seal
from softmax_nb.site.pdf_link import FILE, write_links
from tests.browser.reader import CHAPTER, PATIENCE, cells, heavy_requests, open_chapter, run

NAMES = "index 04-softmax 05-boundaries review progress practice glossary credits"
PAGES = {f"{name}.html" for name in NAMES.split()}
FIGURE = "#figure-softmax-sigmoid"  # far down its page
KEPT = """async () => (await Promise.all((await caches.keys()).map(async (name) =>
  (await (await caches.open(name)).keys()).map(({ url }) => url)))).flat()"""


def copy_some(html, folder):
    """A release with only a few of the pages, and their figures."""

    def left_out(parent, names):
        if parent == str(html / "book"):
            return set(names) - PAGES
        others = [name for name in names if not re.match("softmax|boundaries|cover", name)]
        return others if parent == str(html / "_figures") else {"embed"}

    shutil.copytree(html, folder, ignore=left_out)
    seal(folder)
    return folder


def redeploy(site):
    """Change a chapter, rename every script, figure and archive, and delete the old files."""
    patterns = ("_static/book/**/*.js", "_figures/*", "_static/python/*.xz")
    old = [path for pattern in patterns for path in site.glob(pattern)]
    names = {path.name: f"{path.stem}NEW{path.suffix}" for path in old}
    for path in old:
        path.rename(path.with_name(names[path.name]))
    any_name = re.compile("|".join(map(re.escape, names)))
    for pattern in ("**/*.html", "_static/book/**/*.js", "_static/python/manifest.json"):
        for path in site.glob(pattern):
            text = any_name.sub(lambda name: names[name[0]], path.read_text(encoding="utf-8"))
            path.write_text(text.replace("</h1>", " revised</h1>"), encoding="utf-8")
    return seal(site)


@pytest.fixture
def site(html, tmp_path):
    return copy_some(html, tmp_path / "site")


@pytest.fixture
def host(site):
    with ExitStack() as stack:
        stack.url = stack.enter_context(serve(site, prefix="/a path/"))
        yield stack


@pytest.fixture
def context(new_context, problems):
    yield new_context(service_workers="allow")
    problems.expected = "Failed to load resource"


def visit(page, url, path=CHAPTER):
    """Open a page, and wait until the worker has kept it."""
    open_chapter(page, url, path)
    expect(page.locator("#offline")).to_be_visible(timeout=PATIENCE)


def save(page):
    page.get_by_role("button", name="Save the book").click()
    expect(page.locator("#offline")).to_contain_text("Saved", timeout=PATIENCE)


def expect_figure_to_move(page):
    page.locator(FIGURE).scroll_into_view_if_needed()
    expect(page.locator(FIGURE)).to_have_attribute("data-ready", "")


def expect_python_to_work(page):
    cell = cells(page).first
    run(cell, "len(sm.datasets.iris().y)")
    expect(cell.locator(".printed")).to_have_text("150")


def test_a_visited_page_opens_with_no_network(context, page, host):
    heavy, routed = heavy_requests(context), []
    context.route("**/05-*", lambda route: (routed.append(route.request), route.continue_()))
    visit(page, host.url, f"{CHAPTER}?highlight=logit")
    assert heavy == []
    assert routed[0].service_worker  # which keeps the next chapter too
    with context.expect_event("response", lambda r: "05-" in r.url and r.status == 304):
        page.locator("a[rel=next]").click()  # the host is asked, and need not send it again
    expect(page.locator("h1")).to_contain_text("Decision boundaries")
    host.close()

    page.goto(f"{host.url}{CHAPTER}?other=words#top")
    expect_figure_to_move(page)
    page.locator("#softmax-by-hand").get_by_role("button", name="Another").click()
    expect(page.locator("#softmax-by-hand")).to_contain_text("Problem 2 of")
    page.goto(f"{host.url}book/review.html")
    page.locator("#review-chapters [value=softmax]").check()
    page.locator("#review-desk button.primary").first.click()
    expect(page.locator(".review-sheet [data-card]")).to_be_visible()
    page.goto(f"{host.url}book/practice.html")
    expect(page.locator("#practice").get_by_role("button", name="Check")).to_be_visible()
    page.goto(f"{host.url}book/progress.html")
    expect(page.locator("#overview a[href*='04-softmax']").first).to_be_visible()
    page.goto(f"{host.url}licences.html")
    expect(page.locator("h1")).to_have_text("This page is not saved")
    page.goto(host.url)
    expect(page.locator("figure.live[data-ready]").first).to_be_visible()


def test_a_saved_book_works_offline_and_is_replaced_whole(context, page, site, host):
    visit(page, host.url, "book/index.html")
    stated = int(re.search(r"takes (\d+)", page.locator("#offline").inner_text())[1])
    page.evaluate("""new MutationObserver(([{ target }]) => (self.steps ??= []).push(target.value))
        .observe(document.querySelector("#offline progress"), { attributeFilter: ["value"] })""")
    save(page)
    steps = page.evaluate("steps")
    assert steps == sorted(steps) and len(set(steps)) > 10 and steps[-1] > 0.99
    kept = page.evaluate(KEPT)
    files = [site / url.removeprefix(host.url).partition("?")[0] for url in kept]
    assert 0 <= stated - sum(path.stat().st_size for path in files if path.is_file()) / 1e6 < 1
    assert not [url for url in kept if re.search(r"\.(whl|ipynb|pdf|apkg)", url)]

    old_tab = open_chapter(context.new_page(), host.url)
    stamp = redeploy(site)
    visit(page, host.url)
    expect(page.locator("h1")).to_contain_text("revised")
    expect(page.locator("#offline")).to_contain_text("Saved")
    expect_figure_to_move(old_tab)  # from files that the host no longer has
    expect_python_to_work(old_tab)
    old_tab.close()
    visit(page, host.url, "book/index.html")
    assert set(STAMP.findall(str(page.evaluate(KEPT)))) == {stamp}
    assert len(page.evaluate(KEPT)) == len(kept)

    host.close()
    page.goto(f"{host.url}search.html?q=temperature")
    page.locator("#search-results a[href*='04-softmax']").first.click()
    expect(page.locator("h1")).to_contain_text("revised")
    expect_python_to_work(open_chapter(page, host.url))


def test_a_release_that_cannot_be_had_whole_leaves_the_last_one(page, site, host):
    visit(page, host.url)
    redeploy(site)
    next(site.glob("_figures/softmax-sigmoid.*.json")).unlink()
    visit(page, host.url)
    expect(page.locator("h1")).to_contain_text("revised")
    page.get_by_role("button", name="Save the book").click()
    expect(page.locator("#offline")).to_contain_text("The download failed", timeout=PATIENCE)
    host.close()
    page.reload()
    expect(page.locator("h1")).not_to_contain_text("revised")
    expect_figure_to_move(page)


def test_a_kept_page_outlives_its_host_losing_it(page, site, host):
    visit(page, host.url)
    shutil.rmtree(site)
    page.reload()
    expect_figure_to_move(page)
    assert page.goto(f"{host.url}licences.html").status == 404  # it was never kept


def test_previews_work_offline_on_a_host_that_strips_html(page, site, host):
    for path in site.glob("book/*.html"):
        text = re.sub(r'(href="[\w-]+)\.html', r"\1", path.read_text(encoding="utf-8"))
        path.write_text(text, encoding="utf-8")
    visit(page, host.url, "book/glossary.html")
    visit(page, host.url)
    host.close()
    page.goto(host.url + CHAPTER.removesuffix(".html"))
    page.locator("main a[href^='glossary#term-']").first.hover()
    expect(page.locator(".preview dt")).to_be_visible()


def test_a_download_says_when_the_site_is_out_of_reach(page, site, host):
    (site / FILE).write_bytes(b"%PDF")
    write_links(site)
    visit(page, host.url, "book/review.html")
    deck = page.locator("a[href$='.apkg']")
    with page.expect_download():
        deck.click()
    host.close()
    for link in (deck, page.get_by_role("link", name="The book as a PDF")):
        link.click()
        expect(link.locator("+ [role=alert]")).to_contain_text("needs a connection")


def test_a_save_goes_on_in_view_after_a_page_turn(context, page, host):
    held = []
    context.route("**/*.wasm.xz", lambda route: held.append(route))
    visit(page, host.url)
    with context.expect_event("request", lambda request: request.url.endswith(".wasm.xz")):
        page.get_by_role("button", name="Save the book").click()
    page.locator("a[rel=next]").click()
    expect(page.locator("h1")).to_contain_text("Decision boundaries")
    expect(page.locator("#offline")).to_contain_text("Saving…", timeout=PATIENCE)
    expect(page.locator("#offline progress")).to_be_visible()
    (only,) = held
    only.continue_()
    expect(page.locator("#offline")).to_contain_text("Saved", timeout=PATIENCE)


def test_webassembly_is_kept_by_its_contents_and_not_by_its_label(context, page, site, host):
    wasm = next(site.rglob("*.wasm.xz"))
    answers = [("<p>Log in", "application/wasm"), (wasm.read_bytes(), "text/html")]

    def mislabel(route):
        body, label = answers.pop(0)
        route.fulfill(body=body, content_type=label)

    context.route("**/*.wasm.xz", mislabel)
    visit(page, host.url)
    page.get_by_role("button", name="Save the book").click()
    expect(page.locator("#offline")).to_contain_text("The download failed", timeout=PATIENCE)
    save(page)
    size = "async (url) => (await (await caches.match(url)).blob()).size"
    assert page.evaluate(size, host.url + wasm.relative_to(site).as_posix()) == wasm.stat().st_size


def ask_for_a_figure(page):
    page.locator(FIGURE).scroll_into_view_if_needed()


def ask_for_the_editor(page):
    cells(page).first.get_by_role("button", name="Edit").click()


def ask_for_python(page):
    run(cells(page).first)


def ask_for_search(page):
    page.get_by_role("searchbox").fill("logit")


def test_an_old_tab_that_lacks_a_file_says_to_reload(context, new_context, site, host):
    plain = new_context()  # as over plain HTTP, where there is no worker
    asks = [(plain, ask_for_a_figure), (plain, ask_for_search), (plain, ask_for_python)]
    asks += [(context, ask_for_the_editor), (context, ask_for_python)]
    tabs = [(open_chapter(owner.new_page(), host.url), ask) for owner, ask in asks]
    expect(tabs[-1][0].locator("#offline")).to_be_visible(timeout=PATIENCE)
    redeploy(site)
    for tab, ask in tabs:
        ask(tab)
        expect(tab.get_by_text("The book has been updated since")).to_be_visible()
    tab.get_by_role("button", name="Reload").click()
    expect(tab.locator("h1")).to_contain_text("revised")


def test_two_copies_on_one_origin_leave_each_other_alone(page, html, site, host):
    inner = copy_some(html, site.with_name("inner"))
    redeploy(inner)
    inner.rename(site / "next")
    for url in (host.url, f"{host.url}next/", host.url):
        visit(page, url)
    save(page)
    page.get_by_role("button", name="Remove the saved book").dblclick()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"download its \d+\sMB again"))
    assert [url for url in page.evaluate(KEPT) if "/python/" in url]
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("button", name="Save the book")).to_be_visible()
    assert not [url for url in page.evaluate(KEPT) if "/python/" in url]
    host.close()
    for url, is_revised in ((host.url, False), (f"{host.url}next/", True)):
        page.goto(url + CHAPTER)
        assert ("revised" in page.locator("h1").inner_text()) == is_revised
        expect_figure_to_move(page)


def test_the_book_can_be_installed(page, site_url):
    page.goto(site_url + CHAPTER)
    session = page.context.new_cdp_session(page)
    found = session.send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == f"{site_url}book/index.html"
    assert found["manifest"]["scope"] == site_url
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # as every test context is


def test_every_file_is_versioned_or_is_a_download(html):
    text = (html / WORKER).read_text(encoding="utf-8")
    release = json.loads(text[text.index("{") : text.index(";\n")])
    download = re.compile(rf"\.(whl|ipynb|pdf|apkg|inv)$|^({WORKER}|package.txt)$|(^|/)\.")
    names = {path.relative_to(html).as_posix() for path in html.rglob("*") if path.is_file()}
    assert {name for name in names if not download.search(name)} == set(release["sizes"])
    for name in release["sizes"]:
        if name in release["stamped"]:
            assert release["stamp"] in (html / name).read_text(encoding="utf-8")
        else:
            assert re.search(r"[-./]([0-9a-f]{12,}|[0-9A-Z]{8})[./]", name)
