"""The `show-figure` directive: a figure's default picture, its controls, and its program."""

import shutil
from dataclasses import replace
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.highlighting import PygmentsBridge

from softmax_nb.live import TraceError, catalogue
from softmax_nb.live.listing import code_of
from softmax_nb.live.node import drawn_html
from softmax_nb.live.program import export

from .embeds import write_embed
from .markup import MARKUP, Directive, Nodes
from .output import write_versioned


class live_figure(nodes.figure):
    """Numbered like any figure, but with its own markup."""


class unnumbered_figure(live_figure):
    """Sphinx numbers only the very class that it was told of, and not a subclass."""


class ShowFigure(Directive):
    def run(self) -> Nodes:
        """A `steps` directive above may have shown the figure already."""
        return [] if self.arguments[0] in self.env.temp_data else [self.figure_node()]

    def figure_node(self, **start: int) -> nodes.Node:
        """`start` gives other settings for the page. A figure that is embedded keeps its own."""
        figure = catalogue.find(id := self.arguments[0])
        try:
            traced = export(figure)
        except TraceError as error:
            raise SphinxError(str(error)) from error
        program = code = ""
        if figure.controls:
            listing = PygmentsBridge().highlight_block(code_of(figure), "python")
            program = self.add_file(f"{id}.*.json", traced)
            code = self.add_file(f"{id}.*.txt", MARKUP.code(listing))
        body = alone = drawn_html(figure)
        if start:
            body = drawn_html(replace(figure.starting_at(start), description=figure.description))
        caption, _ = self.parse_inline(figure.caption, lineno=self.lineno)
        kind = live_figure if figure.is_numbered else unnumbered_figure
        node = kind(
            "",
            nodes.caption(figure.caption, "", *caption),
            ids=[f"figure-{id}"],
            figure=id,
            in_page=str(MARKUP.figure(id, body, program, code)),
            alone=str(MARKUP.figure(id, alone, program, embedded=True)),
        )
        self.set_source_info(node)
        return node

    def add_file(self, pattern: str, text: str) -> str:
        """Keep a file that the page fetches when it needs it, and return its versioned address.

        It stays with the doctrees, since Sphinx may write a page afresh without reading it again.
        """
        return write_versioned(self.env.app.doctreedir, f"_figures/{pattern}", text.encode())


def copy_files(app: Sphinx) -> None:
    shutil.rmtree(app.outdir / "_figures", ignore_errors=True)
    if (kept := app.doctreedir / "_figures").exists():
        shutil.copytree(kept, app.outdir / "_figures")


def visit(writer: Any, node: live_figure) -> None:
    writer.body.append(node["in_page"])
    writer.context.append(len(writer.body))


def depart(writer: Any, node: live_figure) -> None:
    caption = "".join(writer.body[writer.context.pop() :])
    write_embed(writer.builder, node["figure"], node["alone"], caption)
    writer.body.append("</figure>\n")
