"""Each page as a notebook that reads as a finished chapter before anything is run."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from .. import show
from ..chapters import pages_of
from ..live.catalogue import find
from ..study import EXERCISES
from ..study.notebook import answer_cell, cards_note, exercise_markdown
from .cells import Cell, as_file, code, markdown, read, tags
from .forms import Writer
from .installing import first_cell
from .pictures import Drawn, illustrated
from .reading import place_guide
from .recall import place_cards

# These are filled in by the site's own directives or scripts.
SITE_ONLY = {"api", "bibliography", "practice", "progress", "review"}
UNCOMPARED = ["nbval-ignore-output"]
ONLY_ASSERTS = re.compile(r"(?:(?:#|assert |[ )]).*\n?)+")


def drafted(writer: Writer, cell: Cell) -> Iterator[Cell]:
    """What stands for a cell of the source in a reader's notebook."""
    id, source = cell["id"], cell["source"]
    if cell["cell_type"] != "code":
        yield markdown(id, writer.plain(source))
    elif "answer" in tags(cell):
        pass  # made afresh below, with no verdict on an answer that no one has given
    elif "remove-cell" in tags(cell) and ONLY_ASSERTS.fullmatch(source):
        pass  # the author's check of the prose
    elif not (call := show.CALL.fullmatch(source)):
        kept = [tag for tag in tags(cell) if not tag.startswith("remove-")]
        yield cell | {"metadata": {"tags": kept} if kept else {}}
    elif call["kind"] == "figure":
        if find(call["argument"]).is_numbered:
            name = f"Figure {writer.number('figure')}"
            mark = writer.label(f"figure-{call['argument']}", name)
            yield markdown(f"{id}-number", f"{mark}**{name}**")
        yield code(id, source, tags=UNCOMPARED)
    elif call["kind"] == "exercise":
        exercise = call["argument"]
        mark = writer.label(exercise, f"Exercise {EXERCISES.number(exercise)}")
        yield markdown(id, f"{mark}\n\n{writer.plain(exercise_markdown(exercise))}")
        if answer := answer_cell(exercise):
            yield code(f"{id}-answer", answer, tags=["answer", *UNCOMPARED])
    elif call["kind"] == "cards":
        yield markdown(id, cards_note(call["argument"]))
    else:
        yield markdown(id, show.source_markdown(show.named(call["argument"])))


class Edition:
    """The book in `source`. `site` is its website's address, if known, ending in a slash."""

    def __init__(self, source: Path, site: str = "") -> None:
        self.pages = {page.name: page for page in pages_of(source) if page.name not in SITE_ONLY}
        labels: dict[str, tuple[str, str, str]] = {}
        counts: Counter[str] = Counter()
        # All are drafted before any is finished, since a page may refer to a later one.
        self._drafts = {}
        for name, page in self.pages.items():
            path = source / f"{page.path}.ipynb"
            cells = read(path if path.exists() else path.with_suffix(".md"))
            place_cards(cells)
            place_guide(name, cells)
            writer = Writer(page, site, list(self.pages), labels, counts)
            self._drafts[name] = writer, [new for cell in cells for new in drafted(writer, cell)]

    def cells(self, name: str) -> list[Cell]:
        """A page's cells, without pictures."""
        writer, drafts = self._drafts[name]
        cells = [first_cell(writer.site)] if any("outputs" in cell for cell in drafts) else []
        for cell in drafts:
            source = cell["source"] if "outputs" in cell else writer.resolved(cell["source"])
            if source:
                cells.append(cell | {"source": source})
        return cells

    def notebook(self, name: str, drawn: Drawn) -> bytes:
        """A page's file, given what its plots drew."""
        cells = [illustrated(cell, drawn) for cell in self.cells(name)]
        # Numbered as after Run All, since nbval compares no cell without a number.
        for count, cell in enumerate((cell for cell in cells if "outputs" in cell), 1):
            for part in (cell, *cell["outputs"]):
                if "execution_count" in part:
                    part["execution_count"] = count
        return as_file(cells)
