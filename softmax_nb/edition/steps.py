"""The text that goes with a figure that builds in steps, for the site and for notebooks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..live import Figure, Stage
from ..live.catalogue import find
from .myst import EditionError, blocks, role_of, spans, words_and_target

# The Markdown parser hands over a formula whole. In it, look for \part{name} and \value{name}.
TEX_LINK = re.compile(r"\\(part|value)\{([\w-]+)\}")


@dataclass(frozen=True)
class Step:
    """One stage of a figure, as its still picture shows it, and the MyST that goes with it."""

    figure: Figure
    stage: Stage
    myst: str

    def written(self, forms: dict[str, str]) -> str:
        """The text with each link to the figure in its form: "part", "value", or "TeX part"..."""
        scene = self.figure.first_scene
        known = {"part": scene.colors, "value": dict(scene.written(scene.values))}

        def look_up(kind: str, name: str) -> str:
            if name not in known[kind]:
                raise EditionError(f"{self.figure.id} has no {kind} {name!r}: {[*known[kind]]}")
            return known[kind][name]

        def in_formula(link: re.Match[str]) -> str:
            kind, name = link.groups()
            found = look_up(kind, name).replace("−", forms["TeX minus"])
            found = found.replace("%", forms["TeX per cent"])  # or it would start a comment
            return forms[f"TeX {kind}"].format(name=name, found=found)

        def in_text(span: str) -> str:
            if span.startswith("$"):
                return TEX_LINK.sub(in_formula, span)
            kind, content = role_of(span)
            if kind not in known:
                return span
            words, name = words_and_target(content)
            return forms[kind].format(name=name, words=words or name, found=look_up(kind, name))

        return "".join(map(in_text, spans(self.myst)))


def steps_of(id: str, body: str) -> Iterator[Step]:
    """The steps of a `steps` directive, which holds one `step` for each stage of its figure."""
    figure, texts = find(id), list(blocks(body))
    if [text.kind for text in texts] != ["{step}"] * len(figure.stages):
        raise EditionError(f"the steps of {id} must be {len(figure.stages)} {{step}} directives")
    for number, text in enumerate(texts):
        yield Step(figure.at_stage(number), figure.stages[number], text.body)
