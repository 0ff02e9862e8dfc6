"""Link the first use of each glossary term on a chapter's page to its entry."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

from softmax_nb.chapters import NUMBERED

# Phrases that hold a term in its everyday sense.
OTHER_SENSES = re.compile(r"loss of (the )?(digits|precision|generality)", re.IGNORECASE)


def _forms(term: str) -> list[str]:
    """A term and its plural."""
    for ending, plural in [("ix", "ices"), ("y", "ies"), ("s", "ses")]:
        if term.endswith(ending):
            return [term, term.removesuffix(ending) + plural]
    return [term, term + "s"]


@cache
def _pattern(*terms: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """What matches any form of these terms, and the term that each form belongs to."""
    term_of = {form: term for term in terms for form in _forms(term)}
    forms = "|".join(map(re.escape, sorted(term_of, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({forms})(?![\w-])", re.IGNORECASE), term_of


def uses(terms: Iterable[str], text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each use of a lower-case term, and its place. The longer of two that overlap wins."""
    pattern, term_of = _pattern(*terms)
    for match in pattern.finditer(text):
        if not OTHER_SENSES.match(text, match.start()):
            yield term_of[match[0].lower()], match


def _prose(doctree: nodes.document) -> Iterator[nodes.Text]:
    """The running text up to the exercises, without headings, links and boxes."""
    for section in doctree.findall(nodes.section):
        if section[0].astext() == "Exercises":
            return
        for child in section.children:
            if isinstance(child, nodes.paragraph):
                for before, text in pairwise([nodes.Text(""), *child.children]):
                    # Words that point to a part of a figure have that job already.
                    if isinstance(text, nodes.Text) and "data-part" not in before.astext():
                        yield text


def link_terms(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    entries = app.env.domaindata["std"].get("terms", {})
    if docname not in [chapter.page for chapter in NUMBERED] or not entries:
        return
    # A term that this chapter defines, in bold, is explained better here than there.
    bold = "\n".join(strong.astext() for strong in doctree.findall(nodes.strong))
    linked = {term for term, _ in uses(entries, bold)}
    for text in list(_prose(doctree)):
        parts: list[nodes.Node] = []
        done = 0
        for term, match in uses(entries, text):
            if term not in linked:
                linked.add(term)
                words = nodes.inline(match[0], match[0], classes=["std-term"])
                page, anchor = entries[term]
                link = make_refnode(app.builder, docname, page, anchor, words)
                parts += [nodes.Text(text[done : match.start()]), link]
                done = match.end()
        if parts:
            text.parent.replace(text, [*parts, nodes.Text(text[done:])])
