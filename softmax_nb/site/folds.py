"""Parts of a page that not every reader sees: folded ones, and those for one medium only."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import SphinxDirective, SphinxRole

from .markup import Directive, Nodes, html

# The two ends are bare tags, and what lies between stays where it is in the document's tree. So a
# fold can span cells, and everything in it is numbered and linked as if it were not there.
START, END = '<details class="fold"><summary>', "</section></details>"


class Fold(Directive):
    """Folds everything up to the next `fold-end` under a title."""

    def run(self) -> Nodes:
        title, _ = self.parse_inline(self.arguments[0])
        return [html(START), nodes.inline("", "", *title), html("</summary><section>")]


class FoldEnd(SphinxDirective):
    def run(self) -> Nodes:
        return [html(END)]


def pair_ends(app: Sphinx, doctree: nodes.document) -> None:
    """Make each fold end in the section in which it starts, or the tags would not nest."""
    ends = [node for node in doctree.findall(nodes.raw) if node.astext() in (START, END)]
    fault = f"{app.env.docname}: each {{fold}} needs a {{fold-end}} before its section ends"
    if [node.astext() for node in ends] != [START, END] * (len(ends) // 2):
        raise SphinxError(fault)
    for start, end in zip(ends[::2], ends[1::2]):
        # A label above the fold goes to its title, since a bare tag is written with no id.
        start.next_node(siblings=True, descend=False)["ids"] = start["ids"]
        if end.parent is not start.parent:
            subsection = end.parent
            if subsection.parent is not start.parent or subsection[-1] is not end:
                raise SphinxError(fault)
            start.parent.insert(start.parent.index(subsection) + 1, subsection.pop())


class OneMedium(SphinxDirective):
    has_content = True

    def run(self) -> Nodes:
        return self.parse_content_to_nodes() if self.name == "site-only" else []


class OneMediumRole(SphinxRole):
    """Its name becomes a class, by which css/print.css keeps "Press Play" off paper."""

    def run(self) -> tuple[Nodes, list[nodes.system_message]]:
        text = self.text if self.name == "site-only" else ""
        words, messages = self.inliner.parse(text, self.lineno, self.inliner, self.inliner.parent)
        return [nodes.inline("", "", *words, classes=[self.name])], messages
