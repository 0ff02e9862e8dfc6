"""How long a page takes to read; the note that heads a chapter; and the front page's routes."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from ..chapters.guide import GUIDES, ROUTES
from ..chapters.places import SOURCE
from .cells import Cell, read, tags
from .myst import blocks, spans

WORDS_A_MINUTE = 150  # an estimate: slower than fiction, since there are formulas to follow
MINUTES_A_CELL = 0.5  # to read some code and its output, or to look at a figure; a stage takes half


def words(markdown: str) -> int:
    """A formula is one word. Code and tables are none."""
    count = 0
    for block in blocks(markdown):
        if block.kind.startswith("{"):
            count += words(f"{block.title}\n\n{block.body}")
        elif not block.source.startswith(("|", "```", "$$")):
            text = "".join("x" if span[0] == "$" else span for span in spans(block.source))
            count += len(re.findall(r"\S*\w\S*", text))
    return count


def main_path(cells: list[Cell]) -> Iterator[Cell]:
    """Each code cell and each block of text that stands before the exercises and outside folds."""
    is_folded = False
    for cell in cells:
        if cell["cell_type"] == "code":
            if not is_folded and "remove-cell" not in tags(cell):
                yield cell
            continue
        for block in blocks(cell["source"]):
            if block.source == "## Exercises":
                return
            if not is_folded:
                yield cell | {"source": block.source}
            is_folded = {"{fold}": True, "{fold-end}": False}.get(block.kind, is_folded)


@cache
def minutes(page: str) -> int:
    """The time that a page's main path takes, to the nearest five minutes."""
    path = list(main_path(read(SOURCE / "book" / f"{page}.ipynb")))
    texts = [cell["source"] for cell in path if cell["cell_type"] != "code"]
    stops = len(path) - len(texts) + "".join(texts).count("{step}") / 2
    total = sum(map(words, texts)) / WORDS_A_MINUTE + stops * MINUTES_A_CELL
    return 5 * round(total / 5)


def _time(pages: list[str]) -> str:
    total = sum(map(minutes, pages))
    text = f"{total} minutes" if total < 90 else f"{round(total / 30) / 2:g} hours"
    return f'<span data-minutes="{total}">{text}</span>'


def _link(page: str) -> str:
    """The number comes from the page's name, since a host may have cut it from the contents."""
    number, is_numbered, _ = page.partition("-")
    name = f"Chapter {int(number)}" if is_numbered else f"the {page}"
    return f"[{name}]({page}.ipynb)"


def place_guide(page: str, cells: list[Cell]) -> None:
    """Under a chapter's title, say what it asks, what it needs, and how long it is."""
    if page not in GUIDES:
        return
    question, needs = GUIDES[page]
    links = " and ".join(map(_link, needs))
    after = f"Read it after {links}" if links else "It needs no earlier chapter"
    title, _, rest = cells[0]["source"].partition("\n")
    note = f"*{question}*\n\nAbout {_time([page])} of reading. {after}."
    cells[0]["source"] = f"{title}\n\n:::{{container}} guide\n{note}\n:::\n{rest}"


def routes(pages: Collection[str]) -> str:
    """A list of the routes that lie wholly within these pages. Each leads to its first."""
    return "\n".join(
        f'- <span data-route="{name}">**[{title}]({steps[0]}.ipynb)**</span> {outcome} '
        f"*{listed}: {_time(steps)} of reading.*"
        for name, (title, steps, outcome, listed) in ROUTES.items()
        if {*steps} <= {*pages}
    )
