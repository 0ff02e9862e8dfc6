"""MyST cut into pieces by markdown-it. Each keeps its source, so most can be left as typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

PARSER = MarkdownIt().use(colon_fence_plugin).use(myst_block_plugin).use(myst_role_plugin)
PARSER.use(dollarmath_plugin, double_inline=True)


class EditionError(ValueError):
    """Something in a page has no form in a plain notebook."""


@dataclass
class Block:
    """A directive, whose kind is its name in braces, or a block of markdown-it's, as "heading"."""

    kind: str
    source: str
    title: str = ""  # a directive's argument, a heading's text, or an equation's label
    body: str = ""
    options: dict[str, str] = field(default_factory=dict)


def blocks(myst: str) -> Iterator[Block]:
    """The outermost blocks of a text. A directive's body is left for another call."""
    lines = myst.split("\n")
    for node in SyntaxTreeNode(PARSER.parse(myst)).children:
        source = "\n".join(lines[slice(*node.map or ())]).rstrip()
        block = Block(node.type, source, node.info, node.content)
        if node.type == "heading":
            block.title = node.children[0].content
        elif node.info.startswith("{"):
            block.kind, _, block.title = node.info.strip().partition(" ")
            while option := re.match(r":([\w-]+):(.*)\n", block.body):
                block.options[option[1]] = option[2].strip()
                block.body = block.body[option.end() :]
        yield block


def spans(markdown: str) -> Iterator[str]:
    """A text in pieces, of which each role, link, formula, tag and piece of code is one."""
    state = StateInline(markdown, PARSER, {}, [])
    while (start := state.pos) < len(markdown):
        PARSER.inline.skipToken(state)
        yield markdown[start : state.pos]


def role_of(span: str) -> tuple[str, str]:
    """The name and content of a role, {name}`content`. Any other span has an empty name."""
    if not span.startswith("{"):
        return "", span
    token = first_token(span)
    return token.meta.get("name", ""), token.content


def first_token(span: str) -> Token:
    return (PARSER.parseInline(span)[0].children or [])[0]


def words_and_target(content: str) -> tuple[str, str]:
    """A role's content is `words <target>`, or the target alone."""
    words, _, target = content.removesuffix(">").rpartition("<")
    return words.strip(), target
