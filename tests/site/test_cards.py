"""The cards directive and the outline, in a small Sphinx project that is built and rebuilt."""

import io
import json
import os
from unittest.mock import Mock, call

import pytest
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import docutils_namespace

from softmax_nb.chapters.places import PACKAGE
from softmax_nb.chapters.softmax import cards
from softmax_nb.study.cards import Question

CONFIGURATION = {
    "extensions": ["myst_parser", "softmax_nb.site.content"],
    "myst_enable_extensions": ["colon_fence", "dollarmath"],
    "html_theme": "basic",
}
HEADING = """Why's $p$ "soft" in `exp`?"""
CARDS = ":::{recall} softmax-one\n:::\n## Cards\n```{show-cards} softmax\n```\n"


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setattr(cards, "CARDS", [Question("softmax-one", HEADING, "Asked?", "Told.")])
    book, out = tmp_path / "source" / "book", tmp_path / "html"
    book.mkdir(parents=True)
    (book.parent / "index.md").write_text("# Book\n```{toctree}\n:glob:\nbook/*\n```")
    (book / "review.md").write_text("# Review")

    def build(chapter):
        (book / "04-softmax.md").write_text(chapter)
        warnings = io.StringIO()
        with docutils_namespace():
            folders = book.parent, None, out, tmp_path / "doctrees"
            app = Sphinx(*folders, "html", CONFIGURATION, status=None, warning=warnings)
            app.build()
        assert warnings.getvalue() == ""
        return app

    return build


def read(app, path):
    return BeautifulSoup((app.outdir / path).read_text(encoding="utf-8"), "html.parser")


def test_a_card_links_to_its_section_and_depends_on_its_module(build):
    app = build(f"# Softmax\n## {HEADING}\n{CARDS}")
    page = read(app, "book/04-softmax.html")
    card = page.select_one('[data-card="softmax-one"]')
    assert page.find(id=card.a["href"][1:]).h2.text.startswith("Why")
    assert page.select_one("#cards p a")["href"] == "review.html"
    assert read(app, "cards/softmax.txt").select("[data-card]") == [card]
    assert any(
        path.endswith("softmax/cards.py") for path in app.env.dependencies["book/04-softmax"]
    )


def test_each_build_walks_the_package_once(build, monkeypatch):
    walk = Mock(wraps=os.walk)
    monkeypatch.setattr(os, "walk", walk)
    for builds in (1, 2):
        build(f"# Softmax\n## {HEADING}\n{CARDS}")
        assert walk.call_args_list.count(call(PACKAGE)) == builds


FOLD, END = ":::{fold} Why $e$?\n:::\n", ":::{fold-end}\n:::\n"


def test_a_fold_holds_its_subsections_and_nothing_after_them(build):
    app = build(
        f"# S\n## One\nOut.\n\n(was)=\n{FOLD}In.\n### Old\nDeep.\n{END}### Next\nOut.\n## Two\n"
    )
    page = read(app, "book/04-softmax.html")
    fold = page.select_one("#one > details.fold")
    assert fold.summary.text.startswith("Why") and fold.summary.select(".math")
    assert [p.text for p in fold.select("p")] == ["In.", "Deep."]
    assert fold.find(id="was") and fold.find(id="old") and page.select_one("#one > #next")


@pytest.mark.parametrize(
    "text", [FOLD, END, FOLD + FOLD + END + END, f"{FOLD}## Two\n{END}", f"{FOLD}### A\n{END}More."]
)
def test_a_fold_whose_ends_do_not_pair_fails_the_build(build, text):
    with pytest.raises(SphinxError, match="before its section ends"):
        build(f"# S\n## One\n{text}")


def test_the_site_shows_only_the_text_that_is_meant_for_it(build):
    roles = "{site-only}`Press *Run*`{notebook-only}`Run the cell`.\n"
    app = build(f"# S\n{roles}:::{{site-only}}\nHere.\n:::\n:::{{notebook-only}}\nThere.\n:::")
    paragraphs = read(app, "book/04-softmax.html").select("#s p")
    assert [p.decode_contents() for p in paragraphs] == [
        '<span class="site-only">Press <em>Run</em></span><span class="notebook-only"></span>.',
        "Here.",
    ]


def test_a_rebuild_brings_the_untouched_review_page_up_to_date(build):
    def outline(app):
        [chapter] = json.loads(read(app, "book/review.html").find(id="outline").string)
        return chapter["name"], chapter["cards"]

    assert outline(build(f"# Old\n## {HEADING}\n{CARDS}")) == ("4. Old", ["softmax-one"])
    assert outline(build("# New")) == ("4. New", [])
