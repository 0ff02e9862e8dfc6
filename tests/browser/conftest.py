import re

import pytest
from playwright.sync_api import sync_playwright

from softmax_nb.commands.chromium import launch
from softmax_nb.commands.serving import serve

OUTSIDE = re.compile(r"^(https?|wss?)://(?!127\.0\.0\.1[:/])")
# No name or address but 127.0.0.1 resolves, for pages, workers and sockets alike.
LOOPBACK_ONLY = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
# Most tests' Python ends too soon to repay the optimising of any but its hottest WebAssembly.
OPTIMISE_LATER = "--js-flags=--wasm-tiering-budget=1000000000"


@pytest.fixture(scope="session")
def site_url(html):
    """The site's root, ending in a slash, under a sub-path as on a project's Pages site."""
    with serve(html, prefix="/some/path/") as url:
        yield url


@pytest.fixture(scope="package")
def browser():
    """It ends with this folder's tests, since Playwright's event loop would upset the others."""
    with sync_playwright() as playwright:
        yield launch(playwright, *LOOPBACK_ONLY, OPTIMISE_LATER)


class Problems(list):
    """Console errors and outside requests. A test that provokes one removes it from the list.

    One that provokes many sets `expected` to their pattern, which also covers any that come late.
    """

    expected = None


@pytest.fixture
def problems():
    seen = Problems()
    yield seen
    assert [one for one in seen if not (seen.expected and re.search(seen.expected, one))] == []


@pytest.fixture
def new_context(browser, problems):
    """Makes browser contexts, with Playwright's options, that cannot leave loopback.

    Service workers are off unless asked for, since page.route does not see what one answers.
    """
    contexts = []

    def note_if_outside(request):
        if OUTSIDE.match(request.url):
            problems.append(f"outside request: {request.url}")

    def new_context(**options):
        context = browser.new_context(**{"service_workers": "block", **options})
        context.on("requestfailed", note_if_outside)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on("console", lambda line: line.type == "error" and problems.append(line.text))
        contexts.append(context)
        return context

    yield new_context
    for context in contexts:
        context.close()


@pytest.fixture
def context(new_context):
    return new_context()


@pytest.fixture
def page(context):
    return context.new_page()
