"""Search: the defining place first, whatever the spelling, opened with the words marked."""

import re
from functools import cache

import lxml.html
import pytest
from playwright.sync_api import expect

from benchmarks.search import FIND, rank


@pytest.fixture
def search(page, site_url):
    page.goto(f"{site_url}search.html", wait_until="networkidle")
    return lambda query: page.evaluate(FIND, query)


def stem(text):
    return re.sub(r"(ies|y|es|e|s)$", "", re.sub(r"[\W_]", "", text.lower()))


def test_each_glossary_terms_defining_place_is_in_the_first_three(search, html):
    read = cache(lambda name: lxml.html.fromstring((html / "book" / name).read_text("utf-8")))
    entries = read("glossary.html").xpath("//dt[@id]")
    assert len(entries) > 80
    missed = []
    for entry in entries:
        # The entry names the chapter that teaches the term, where it is in bold or names a theorem.
        term = entry.text
        chapters = [href.partition("#")[0] for href in entry.getnext().xpath(".//a/@href")]
        defining = {
            f"{name}#{bold.xpath('ancestor::*[@id][1]/@id')[0]}"
            for name in filter(None, chapters)
            for bold in read(name).xpath("//main//strong | //p[@class='admonition-title']")
            if stem(term.partition(" and ")[0]) in stem(bold.text_content())
        }
        if not defining & set(first := search(term)[:3]):
            missed.append((term, defining, first))
    assert not missed, "\n".join(map(str, missed))


def test_a_definition_comes_first(search):
    assert search("cross entropy")[0] == "08-divergence.html#def-divergence-cross-entropy"
    assert search("KL")[0].startswith("08-divergence.html#def-")
    assert search("one hot")[0].startswith("02-onehot.html#def-")
    assert search("exercise 4.3")[0] == "04-softmax.html#softmax-rows"
    assert search("Hufman")[0].startswith("07-entropy.html#")


def test_a_question_finds_the_section_that_answers_it(search, html):
    for question, *answers in [
        ["why subtract the max", "10-stability#subtract-the-maximum"],
        ["what is entropy", "07-entropy#the-average-surprise"],
        ["what is a logit", "03-linear#one-weighted-sum-for-each-class"],
        [
            "gradient of softmax",
            "09-gradient#how-a-logit-moves-the-probabilities",
            "09-gradient#where-the-sum-goes",
        ],
        ["class imbalance", "19-rare", "19-rare#what-accuracy-hides", "19-rare#class-weights"],
        ["sotfmax", "04-softmax#exponentiate-then-normalise"],
        ["regularisat", "12-regularisation", "12-regularisation#a-price-on-large-weights"],
    ]:
        assert rank(html, answers, search(question)) <= 3, question


def test_the_words_that_frame_a_question_are_not_marked(page, site_url):
    page.goto(f"{site_url}search.html?q=why subtract the max")
    marks = page.locator("#search-results mark")
    expect(marks.first).to_be_visible()
    assert not {"the", "why", "who", "may"} & {text.lower() for text in marks.all_text_contents()}


def test_hyphens_case_and_american_spellings_make_no_difference(search):
    for ours, *others in [
        ["cross-entropy", "cross entropy", " CROSS  Entropy ", "crossentropy"],
        ["one-hot", "one hot", "onehot"],
        ["minibatch", "mini-batch", "mini batch", "minibatches"],
        ["regularisation", "regularization"],
        ["normalising", "normalizing"],
        ["centred", "centered"],
        ["neighbours", "neighbors"],
        ["labelled", "labeled"],
    ]:
        first = search(ours)[0]
        assert [search(other)[0] for other in others] == [first] * len(others), ours


def test_results_come_as_you_type_and_open_with_the_words_marked(page, site_url):
    page.goto(f"{site_url}book/index.html", wait_until="networkidle")
    page.get_by_label("Search the book").press_sequentially("kl diverg")
    first = page.locator("#search-results a").first
    expect(first).to_contain_text("Definition 8.")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("KL divergence")
    expect(page.locator(".definition mark", has_text="KL").first).to_be_in_viewport()


def test_a_click_on_the_text_closes_the_results(page, site_url):
    page.goto(f"{site_url}book/notation.html", wait_until="networkidle")
    page.get_by_label("Search the book").fill("entropy")
    expect(page.locator("#search-results a").first).to_be_visible()
    page.mouse.click(1260, 400)
    expect(page.locator("#search-results")).to_be_empty()


def test_an_excerpt_typesets_its_formulas_and_a_short_word_matches_only_itself(page, site_url):
    page.goto(f"{site_url}search.html?q=KL")
    results = page.locator("#search-results")
    expect(results.locator(".katex").first).to_be_visible()
    expect(results.locator(".katex-error")).to_have_count(0)
    assert {text[:2].upper() for text in results.locator("mark").all_text_contents()} == {"KL"}


def test_a_query_stays_text(page, site_url):
    page.goto(f"{site_url}search.html?q=<zq>zzzzqq</zq>")
    expect(page.locator("#search-results")).to_have_text(
        "Nothing in the book matches “<zq>zzzzqq</zq>”."
    )


def test_the_index_holds_no_solution(html):
    [index] = html.glob("search-*.json")
    assert "With a calculator and no code" in index.read_text("utf-8")
    assert "Divide each entry" in (html / "book/04-softmax.html").read_text("utf-8")
    assert "Divide each entry" not in index.read_text("utf-8")
