"""The site as a reader meets it: its menu, its themes, on paper, and without JavaScript."""

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 667}


def test_the_root_opens_on_a_live_figure(page, site_url):
    page.goto(site_url)
    expect(page.locator("figure.live[data-ready] .panel").first).to_be_in_viewport(ratio=1)


def test_the_phone_menu_opens_and_leads_to_a_chapter(new_context, site_url):
    page = new_context(viewport=PHONE, has_touch=True).new_page()
    page.goto(f"{site_url}book/index.html")
    chapter = page.locator("#contents").get_by_role("link", name="4 Softmax", exact=True)
    expect(chapter).to_be_hidden()
    page.get_by_role("button", name="Contents").tap()
    chapter.tap()
    expect(page.locator("h1")).to_contain_text("Softmax")


def test_the_chosen_theme_is_kept_and_reaches_the_figures(page, site_url):
    page.goto(f"{site_url}book/index.html")
    label = page.locator(".panel text", has_text="petal length")
    light = label.evaluate("(text) => getComputedStyle(text).fill")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 29)")
    expect(label).not_to_have_css("fill", light)


def test_without_javascript_a_figure_is_its_default_picture(new_context, site_url):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(f"{site_url}book/04-softmax.html")
    figure = page.locator("#figure-softmax-simplex")
    expect(figure.locator("svg text", has_text="chicken")).to_be_visible()
    expect(figure.locator("output", has_text="0.705")).to_be_visible()
    expect(figure.locator("input").first).to_be_hidden()
    expect(page.locator(".katex").first).to_be_visible()


def test_a_moved_figure_prints_as_it_stands(page, site_url):
    page.goto(f"{site_url}book/index.html")
    figure = page.locator("figure[data-ready]")
    slider = figure.get_by_label("flower, petal length")
    page.emulate_media(media="print")
    expect(figure.locator(".setting")).to_be_visible()
    expect(slider).to_be_hidden()
    page.emulate_media(media="screen")
    slider.fill("1")
    page.emulate_media(media="print")
    expect(figure.locator(".readouts")).to_contain_text("setosa", use_inner_text=True)
    expect(figure.locator(".setting")).to_be_hidden()
    expect(figure.locator("text", has_text="0.9425")).to_have_count(0)


def test_a_figure_loads_when_near_and_offers_a_retry(page, site_url, problems):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.route("**/softmax-sigmoid.*.json", lambda route: route.abort(), times=1)
    page.goto(f"{site_url}book/04-softmax.html", wait_until="networkidle")
    assert not any("softmax-sigmoid" in url for url in asked)
    figure = page.locator("#figure-softmax-sigmoid")
    figure.scroll_into_view_if_needed()
    figure.get_by_role("button", name="Try again").click()
    expect(figure).to_have_attribute("data-ready", "")
    assert "ERR_FAILED" in problems.pop()


def test_no_test_can_reach_another_host(page, site_url, problems):
    """To the browser, this test's own server is another host when it goes by another name."""
    page.goto(f"{site_url}licences.html")
    other = site_url.replace("127.0.0.1", "localhost")
    reached = "(url) => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"
    assert page.evaluate(reached, site_url)
    with page.context.expect_event("requestfailed"):
        assert not page.evaluate(reached, other)
    problems.remove(f"outside request: {other}")
    problems.expected = "ERR_NAME_NOT_RESOLVED"
