"""The notebooks that readers get, held to the built site and to the sources."""

import base64
import re
from functools import cache

import nbformat
import pytest
from bs4 import BeautifulSoup

from softmax_nb import show
from softmax_nb.chapters import pages_of
from softmax_nb.chapters.places import SOURCE
from softmax_nb.edition import Edition, EditionError
from softmax_nb.edition.notebooks import SITE_ONLY
from softmax_nb.live.catalogue import find
from softmax_nb.study.markup import MARKDOWN
from tools.chapter import draws, plots

SITE = "https://book.test/"
PAGES = [page.name for page in pages_of(SOURCE) if page.name not in SITE_ONLY]
NOTEBOOKS = sorted((SOURCE / "book").glob("*.ipynb"))
each_page = pytest.mark.parametrize("name", PAGES)


@pytest.fixture(scope="module")
def edition():
    return Edition(SOURCE)


cells_of = cache(Edition.cells)


def text_of(edition, name):
    return "\n\n".join(c["source"] for c in cells_of(edition, name) if c["cell_type"] == "markdown")


@cache
def rendered(edition, name):
    return BeautifulSoup(MARKDOWN.render(text_of(edition, name)), "html.parser")


@cache
def built(html, name):
    return BeautifulSoup((html / f"{name}.html").read_bytes(), "lxml").main


@each_page
def test_the_numbers_are_the_sites(edition, html, name):
    def on_site(selector):
        found = built(html, f"book/{name}").select(selector)
        return [re.match(r"[\w (.]*\d", element.text)[0].strip("( ") for element in found]

    def here(pattern):
        text = re.sub(r"<a id=[^>]*></a>", "", text_of(edition, name))
        return re.findall(pattern, text, re.MULTILINE)

    assert here(r"^> \*\*(\w+ [\d.]+)\*\*") == on_site(".proof .caption-number")
    assert here(r"\\tag\{(.*?)\}") == on_site(".eqno")
    assert here(r"^\*\*(Figure [\d.]+)\*\*$") == on_site("figcaption .caption-number")
    assert here(r"^### (Exercise \w+\.\d+)") == on_site(".exercise-head h3 > span:first-child")
    assert here(r"^##? ([\d.]*\d)\.? ") == on_site(".section-number")


def test_the_cover_takes_no_number_from_the_tour(edition):
    assert "**Figure" not in text_of(edition, "index")
    assert re.findall(r"\*\*Figure (\d)", text_of(edition, "tour")) == ["1", "2", "3"]


def test_a_stepped_figure_has_a_picture_of_each_stage(edition):
    text, stages = text_of(edition, "tour"), find("tour-digit").stages
    assert text.count('<img src="data:image/png') == len(stages)
    assert all(stage.title in text for stage in stages)
    assert not any(left in text for left in (r"\part{", r"\value{", "{part}", "{value}"))


@each_page
def test_no_myst_is_left(edition, name):
    page = rendered(edition, name)
    assert not page.select('code[class^="language-{"]')
    prose = " ".join(text for text in page.find_all(string=True) if not text.find_parent("code"))
    prose = re.sub(r"\\\(.*?\\\)|\\\[.*?\\\]", "", prose, flags=re.DOTALL)
    assert re.findall(r"(?m)^.*(?::::|\{[a-z:]+\}|\(eq-|\)=|\$|\]\().*", prose) == []


@each_page
def test_nothing_is_in_a_form_that_vs_code_colab_or_github_would_not_show(edition, name):
    text = text_of(edition, name)
    assert re.findall(r"(?:<mark>(?!&)|<a id=\"[^\"]*\">|\\operatorname).*", text) == []


# A figure's own buttons, such as Play and Clear, are in a notebook too.
SITE_BUTTONS = re.compile(
    r"(?:(?i:press|click|tap|choose|use)\w*|with) [*\"“]*"
    r"(?:Run|Check|Edit|Code|Stop|Save|Share|Another)\b(?! All)"
    r"|\b(?:Run|Check|Edit|Code|Stop|Save|Share)\W* (?:button|will)\b"
)


@each_page
def test_no_notebook_sends_its_reader_to_the_sites_buttons(edition, name):
    cells = cells_of(edition, name)
    found = [match[0] for cell in cells for match in SITE_BUTTONS.finditer(cell["source"])]
    assert found == [], "mark it {site-only}"


@each_page
def test_links_lead_to_the_notebook_beside(edition, name):
    for link in rendered(edition, name).select('a[href]:not([href^="http"])'):
        file, _, anchor = link["href"].partition("#")
        target = file.removesuffix(".ipynb") or name
        assert target in PAGES, link
        assert not anchor or rendered(edition, target).find(id=anchor), link


def test_links_lead_to_the_site_when_it_has_an_address(html):
    edition = Edition(SOURCE, SITE)
    links = {a["href"] for name in edition.pages for a in rendered(edition, name).select("[href]")}
    assert not [link for link in links if not link.startswith(("http", "#"))]
    ours = [re.fullmatch(rf"{SITE}(.*)\.html#?(.*)", link) for link in links if SITE in link]
    assert ours
    for name, anchor in (found.groups() for found in ours):
        assert built(html, name).select_one(f'[id="{anchor}"]' if anchor else "h1"), (name, anchor)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_download_has_its_sources_code_and_output_and_every_picture(html, path):
    notebook = nbformat.read(html / "book" / path.name, as_version=4)
    nbformat.validate(notebook)
    cells = {cell.id: cell for cell in notebook.cells}
    assert len(cells) == len(notebook.cells)
    sources = [cell.source for cell in notebook.cells]
    for written in nbformat.read(path, as_version=4).cells:
        tags, call = written.metadata.get("tags", []), show.CALL.fullmatch(written.source)
        if written.cell_type != "code" or "remove-cell" in tags:
            continue
        if "answer" in tags:
            assert notebook.cells[sources.index(written.source)].outputs == []
        elif call and call["kind"] == "cards":
            assert "".join(sources).count("**From memory**") >= 3
        elif call and call["kind"] != "figure":
            assert "<details>" in cells[written.id].source
        elif draws(written) or plots(written):
            pictures = [o.get("data", {}).get("image/png", "") for o in cells[written.id].outputs]
            assert base64.b64decode(max(pictures)).startswith(b"\x89PNG"), written.source
        else:
            kept = cells[written.id]
            assert kept.execution_count and kept.source == written.source
            assert [o.get("text") or o.data for o in kept.outputs] == [
                o.get("text") or o.data for o in written.outputs
            ]


def one_page(folder, text):
    (folder / "_toc.yml").write_text("root: book/03-any\n")
    (folder / "book").mkdir()
    (folder / "book" / "03-any.md").write_text(text)
    return text_of(Edition(folder), "03-any")


def test_a_guess_keeps_its_answer_folded(tmp_path):
    guess = ":::{guess}\n:answer: 2\n:test: a=1\n\nWhich?\n\n1. One\n2. Two\n\nBecause.\n:::"
    page = BeautifulSoup(MARKDOWN.render(one_page(tmp_path, guess)), "html.parser")
    assert page.details.extract().text.split() == ["Answer", "2.", "Two.", "Because."]
    assert page.text.split() == ["Guess", "first.", "Which?", "One", "Two"]


def test_code_and_maths_are_left_as_they_are(tmp_path):
    text = "```python\n# a comment\n$$ x $$ (eq-a) {eq}`b`\n```\n\n`[a](b.md)` and $[a](b.md)$"
    assert one_page(tmp_path, text) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (":::{tab-set}\nWords.\n:::", "directive {tab-set}"),
        ("::::{note}\n:::{tab-set}\nWords.\n:::\n::::", "directive {tab-set}"),
        ("Press {kbd}`Enter`.", "role {kbd}"),
        ("See {eq}`eq-none`.", "label 'eq-none'"),
    ],
)
def test_what_has_no_plain_form_is_refused(tmp_path, text, cause):
    with pytest.raises(EditionError, match=f"03-any: .*{cause}"):
        one_page(tmp_path, text)


def test_a_fold_is_marked_at_both_ends_and_changes_no_number(tmp_path):
    fold = ":::{fold} Why?\n:::\n\n$$ a $$ (eq-a)\n\n:::{fold-end}\n:::"
    text = one_page(tmp_path, f"{fold}\n\n$$ b $$ (eq-b)\n\n{{eq}}`eq-a`")
    assert re.search(r"(?s)Optional: Why\?.*skip.*tag\{3.1.*End of.*tag\{3.2.*\[\(3.1\)\]", text)


def test_a_notebook_has_only_the_text_that_is_meant_for_it(tmp_path):
    roles = "{site-only}`Press Run`{notebook-only}`Run [it](x.md)`."
    text = f"{roles}\n\n:::{{site-only}}\nHere.\n:::\n\n:::{{notebook-only}}\nThere.\n:::"
    assert one_page(tmp_path, text) == "Run it.\n\nThere."
