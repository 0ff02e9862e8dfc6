"""The plain Markdown that stands in a notebook for each directive and role.

To add one, write its form and list it in BLOCKS or ROLES, at the foot of this file.
"""

import base64
import html
import re
import textwrap
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, starmap

from ..chapters import Page
from ..live.catalogue import find
from ..live.markup import PHONE
from ..study.notebook import closed, recall_markdown
from .myst import Block, EditionError, blocks, first_token, role_of, spans, words_and_target
from .reading import routes
from .steps import steps_of

# VS Code leaves a formula raw if it follows an opening tag, or if a letter follows it. This
# invisible character stands between them.
JOINER = "&#8288;"


@dataclass
class Writer:
    """Writes one page. The labels and counts are the whole book's, so pages must come in order."""

    page: Page
    site: str
    notebooks: list[str]  # the names of the pages that become notebooks
    labels: dict[str, tuple[str, str, str]]  # what a reference says, its page and its anchor
    counts: Counter[str]

    def number(self, kind: str) -> str:
        """The next number of this kind, as on the site. Pages outside chapters count together."""
        prefix = f"{self.page.number}." if self.page.number else ""
        self.counts[prefix + kind] += 1
        return f"{prefix}{self.counts[prefix + kind]}"

    def label(self, name: str, text: str, prefix: str = "") -> str:
        """Note a label, and return its anchor, whose id is the same as on the site."""
        self.labels[name] = text, self.page.name, prefix + name
        return anchor(prefix + name)

    def plain(self, myst: str) -> str:
        """A text with each block in its plain form. Roles wait until every label is known."""
        written = []
        for block in blocks(myst):
            if block.kind in BLOCKS:
                written.append(BLOCKS[block.kind](self, block))
            elif block.kind.startswith("{"):
                raise self.no_form(f"directive {block.kind}")
            else:
                written.append(block.source)
        return "\n\n".join(filter(None, written))

    def resolved(self, markdown: str) -> str:
        """A text with its roles, links and formulas in forms that every notebook viewer shows."""
        return "".join(starmap(self._span, pairwise([*spans(markdown), ""])))

    def _span(self, span: str, following: str) -> str:
        if span.startswith("$"):
            return without_operatorname(span) + JOINER * following[:1].isalnum()
        if span == "<mark>":
            return span + JOINER
        role, content = role_of(span)
        if role:
            if role not in ROLES:
                raise self.no_form(f"role {{{role}}}")
            return ROLES[role](self, content)
        if not span.startswith("["):
            return span
        file, _, fragment = str(first_token(span).attrs.get("href")).partition("#")
        words = span[1 : span.rfind("](")]
        if page := re.fullmatch(r"([\w-]+)\.(?:ipynb|md)", file):
            return self.link(words, page[1], fragment)
        if not file and fragment in self.labels:
            return reference(self, f"{words} <{fragment}>")
        return span

    def link(self, words: str, page: str, fragment: str = "") -> str:
        """Links lead to the website if it has an address, and otherwise to the notebook beside."""
        fragment = fragment and f"#{fragment}"
        if page == self.page.name and fragment:
            return f"[{words}]({fragment})"
        if self.site:
            return f"[{words}]({self.site}book/{page}.html{fragment})"
        return f"[{words}]({page}.ipynb{fragment})" if page in self.notebooks else words

    def no_form(self, what: str) -> EditionError:
        return EditionError(
            f"{self.page.name}: the {what} has no form in a notebook. "
            "Give it one in softmax_nb/edition/forms.py"
        )


def anchor(id: str) -> str:
    """Jupyter and VS Code follow a link to an id, and Colab ignores ids, so there is a name too."""
    return f'<a id="{id}" name="{id}"></a>'


def without_operatorname(tex: str) -> str:
    """GitHub refuses any formula that has this macro."""
    return re.sub(r"\\operatorname\*?(\{.*?\})", r"\\mathop{\\mathrm\1}", tex)


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in markdown.splitlines())


def heading(writer: Writer, block: Block) -> str:
    level, number = block.source.split()[0], ""
    if writer.page.number and level in ("#", "##"):
        number = f"{writer.page.number}. " if level == "#" else f"{writer.number('section')} "
    slug = re.sub(r"[^\w -]", "", block.title.lower()).strip().replace(" ", "-")
    return f"{level} {anchor(slug)}{number}{block.title}"


def equation(writer: Writer, block: Block) -> str:
    # On one line, or Jupyter would take the > that starts each line of a quotation for TeX.
    tex = " ".join(block.body.split())
    if not block.title:
        return f"$$ {tex} $$"
    number = writer.number("equation")
    return (
        f"{writer.label(block.title, f'({number})', 'equation-')}\n\n$$ {tex} \\tag{{{number}}} $$"
    )


def result(writer: Writer, block: Block) -> str:
    """A definition, theorem or the like. They share one counter, as _config.yml asks."""
    name = f"{block.kind[len('{prf:') : -1].capitalize()} {writer.number('result')}"
    mark = writer.label(block.options["label"], name) if "label" in block.options else ""
    title = block.title and f" ({block.title})"
    return quoted(f"{mark}**{name}**{title}\n\n{writer.plain(block.body)}")


def proof(writer: Writer, block: Block) -> str:
    body = writer.plain(block.body)
    return f"*Proof.* {body}" + ("\n\n∎" if body.endswith(("$$", "```")) else " ∎")


def aside(writer: Writer, block: Block) -> str:
    return quoted(f"**{block.title or 'Note'}**\n\n{writer.plain(block.body)}")


def guess(writer: Writer, block: Block) -> str:
    question, options, *verdict = (part.source for part in blocks(writer.plain(block.body)))
    right = options.splitlines()[int(block.options["answer"]) - 1].rstrip(".")
    told = closed("Answer", f"**{right}.** " + "\n\n".join(verdict))
    return f"**Guess first.** {question}\n\n{options}\n\n{told}"


def glossary(writer: Writer, block: Block) -> str:
    entries = re.findall(r"^(\S.*)\n((?:[ \t].*\n?)+)", block.body, re.MULTILINE)
    return "\n\n".join(f"**{term}.** {textwrap.dedent(text).strip()}" for term, text in entries)


def contents(writer: Writer, block: Block) -> str:
    return writer.plain(block.body)


# A notebook's text has no colours, and its numbers are those of the still picture.
UNLINKED = {
    "part": "{words}",
    "value": "{found}",
    "TeX minus": "−",
    "TeX per cent": r"}\%\text{",  # inside \text, MathJax would print the backslash
    "TeX part": "",
    "TeX value": r"\text{{{found}}}",
}


def steps(writer: Writer, block: Block) -> str:
    """Each stage's picture, and its text. The next cell has the figure with its controls."""
    return "\n\n".join(
        f"**{number + 1}. {step.stage.title}**\n\n"
        f"{{still}}`{block.title} {number}`\n\n{writer.plain(step.written(UNLINKED))}"
        for number, step in enumerate(steps_of(block.title, block.body))
    )


def stage_picture(writer: Writer, content: str) -> str:
    """A role only so that a picture is not drawn until its own page is written."""
    from ..live.still import png

    id, number = content.split()
    figure = find(id).at_stage(int(number))
    picture, width = png(figure.first_scene, row=PHONE)
    source = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    return f'<img src="{source}" width="{width}" alt="{html.escape(figure.description)}">'


def reference(writer: Writer, content: str) -> str:
    words, label = words_and_target(content)
    if label not in writer.labels:
        raise EditionError(f"{writer.page.name}: no notebook has the label {label!r}")
    text, page, fragment = writer.labels[label]
    return writer.link(words or text, page, fragment)


# A form is given the page's writer and the block. For a body that may hold more directives, it
# calls `writer.plain(block.body)`.
BLOCKS: dict[str, Callable[[Writer, Block], str]] = {
    "heading": heading,
    "math_block": equation,
    "math_block_label": equation,
    "myst_target": lambda writer, block: writer.label(block.body, block.body),
    "{prf:definition}": result,
    "{prf:proposition}": result,
    "{prf:theorem}": result,
    "{prf:example}": result,
    "{prf:algorithm}": result,
    "{prf:proof}": proof,
    "{note}": aside,
    "{admonition}": aside,
    "{guess}": guess,
    "{steps}": steps,
    "{routes}": lambda writer, block: routes(writer.notebooks),
    "{glossary}": glossary,
    "{container}": contents,
    "{notebook-only}": contents,
    "{site-only}": lambda writer, block: "",
    # A notebook cannot fold several cells, so the part is marked at both ends.
    "{fold}": lambda writer, block: (
        f"---\n\n**Optional: {block.title}** *You may skip to the end of this part, "
        "but run any cells in it.*"
    ),
    "{fold-end}": lambda writer, block: "*End of the optional part.*\n\n---",
    "{recall}": lambda writer, block: writer.plain(recall_markdown(block.title.split())),
}

# A form is given the page's writer and the text between the role's backticks.
ROLES: dict[str, Callable[[Writer, str], str]] = {
    "eq": reference,
    "still": stage_picture,
    "ref": reference,
    "prf:ref": reference,
    "notebook-only": Writer.resolved,
    "site-only": lambda writer, content: "",
}
