"""Declaring a figure: a function of its controls that draws on a scene."""

import inspect
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..numerics import Array
from .controls import Control, Paint, Point, Stage
from .palette import COLORS
from .panel import Mark, Panel
from .text import fill, parse

Values = Mapping[str, Any]  # by the name of a control, or of an argument
Settings = dict[str, Array]  # by the name of a control


@dataclass
class Scene:
    """Everything that a figure shows at one setting."""

    panels: list[Panel] = field(default_factory=list)
    readouts: list[Mark] = field(default_factory=list)
    values: list[Mark] = field(default_factory=list)
    colors: dict[str, str] = field(default_factory=dict)  # of the named parts

    def add(self, panel: Panel) -> Panel:
        """Panels stand side by side while they fit, and wrap on a narrow screen."""
        self.panels.append(panel)
        return panel

    def readout(self, label: str, template: str, *values: Any) -> None:
        """A labelled line of text beside the controls, which screen readers announce."""
        self.readouts.append(_labelled(label, template, values))

    def value(self, name: str, template: str, *values: Any) -> None:
        """A number or a word that the text of a step can quote, and that follows the controls."""
        self.values.append(_labelled(name, template, values))

    @contextmanager
    def part(self, name: str = "", shown: Any = True, color: int | str = "ink") -> Iterator[Any]:
        """What is drawn in this block, new panels included, is seen only where `shown` is true.

        A step's text can point to a named part, and takes its colour, which the block is given.
        """
        before = {panel: len(panel.marks) for panel in self.panels}
        yield color
        for panel in self.panels:
            if panel not in before:
                panel.alpha = panel.alpha * shown
            count = before.get(panel, 0)
            panel.marks[count:] = [
                replace(m, data=m.data | {"alpha": m.data["alpha"] * shown}, part=m.part or name)
                for m in panel.marks[count:]
            ]
        self.colors.setdefault(name, color if isinstance(color, str) else COLORS[color])

    def written(self, marks: list[Mark] | None = None) -> list[tuple[str, str]]:
        """The label and text of each readout, or of each of these."""
        marks = self.readouts if marks is None else marks
        return [(m.style["label"], fill(m.style["parts"], m.data)) for m in marks]

    @property
    def marks(self) -> list[Mark]:
        return [mark for panel in self.panels for mark in panel.marks] + self.readouts + self.values


def _labelled(label: str, template: str, values: Sequence[Any]) -> Mark:
    parts, data = parse(template, values)
    return Mark("readout", data, {"label": label, "parts": parts})


@dataclass(frozen=True, repr=False)
class Figure:
    id: str
    caption: str
    description: str
    function: Callable[..., None]
    parameters: Mapping[str, Control | Sequence[Control]]

    @property
    def is_numbered(self) -> bool:
        """Pages outside the chapters share one count. The cover stays out, so the tour has 1."""
        return not self.id.startswith("cover-")

    @property
    def controls(self) -> dict[str, Control]:
        """Every control by name. Those of a list are named z.0, z.1 and so on."""
        named: dict[str, Control] = {}
        for name, given in self.parameters.items():
            if isinstance(given, Control):
                named[name] = given
            else:
                named |= {f"{name}.{i}": control for i, control in enumerate(given)}
        return named

    def defaults(self) -> Settings:
        return {name: control.default.copy() for name, control in self.controls.items()}

    def described(self) -> list[str]:
        """Each control's default setting, in words."""
        shown = [c for c in self.controls.values() if not isinstance(c, Paint)]
        return [f"{c.label}: {c.describe()}" for c in shown]

    def sample(self, seed: int) -> Settings:
        """A seeded random setting of every control."""
        rng = np.random.default_rng(seed)
        return {name: c.at(rng.random(c.default.shape)) for name, c in self.controls.items()}

    def from_inputs(self, inputs: Mapping[str, Sequence[float]]) -> Settings:
        """Settings, from the flat lists that the script sends."""
        return {
            name: np.reshape(inputs[name], default.shape).astype(default.dtype)
            for name, default in self.defaults().items()
        }

    def starting_at(self, values: Values) -> "Figure":
        """The same figure with other defaults, at which its function receives these arguments."""
        moved = dict(self.parameters)
        for name, value in values.items():
            if name not in moved:
                raise ValueError(f"{self.id} has no control {name!r}; it has {[*moved]}")
            given = moved[name]
            try:
                if isinstance(given, Control):
                    moved[name] = given.starting_at(value)
                elif np.shape(value)[:1] != (len(given),):
                    raise ValueError(f"it takes {len(given)} values")
                else:
                    moved[name] = [*map(Control.starting_at, given, value)]
            except ValueError as error:
                raise ValueError(f"{name} cannot be {reprlib.repr(value)}: {error}") from None
        # The description tells of the old defaults.
        return replace(self, description="" if values else self.description, parameters=moved)

    @property
    def stages(self) -> Sequence[Stage]:
        """None, unless it builds in steps."""
        return getattr(self.parameters.get("stage"), "stages", ())

    def at_stage(self, number: int) -> "Figure":
        """The figure as that stage's still picture shows it."""
        stage = self.stages[number]
        moved = self.starting_at({"stage": number, **stage.still})
        return replace(moved, description=" ".join(stage.description.split()))

    def arguments(self, settings: Values) -> dict[str, Any]:
        """What the function receives at these settings."""
        return {
            name: given.read(settings[name])
            if isinstance(given, Control)
            else np.stack([each.read(settings[f"{name}.{i}"]) for i, each in enumerate(given)])
            for name, given in self.parameters.items()
        }

    def scene(self, settings: Values) -> Scene:
        """Run the figure's function."""
        # Each is a copy, and a lone number is a scalar, which can be rounded or be a key.
        arguments = {
            name: value.copy()[()] if isinstance(value, np.ndarray) else value
            for name, value in self.arguments(settings).items()
        }
        scene = Scene()
        with np.errstate(all="ignore"):  # NaN hides a mark, and some figures are about overflow
            self.function(scene, **arguments)
        for name, control in self.controls.items():
            if isinstance(control, Point | Paint) and control.panel >= len(scene.panels):
                raise ValueError(f"{name} needs panel {control.panel}; add it with scene.add")
            if isinstance(control, Point):
                panel, (x, y) = scene.panels[control.panel], settings[name]
                panel.points(x, y, color=control.color, size=13, marker="circle", alpha=0.22)
                panel.points(x, y, color=control.color, size=6.5, marker="circle")
        return scene

    @cached_property
    def first_scene(self) -> Scene:
        """The scene at the default settings. Each showing has its own copy of the figure."""
        return self.scene(self.defaults())

    def __repr__(self) -> str:
        return f"Figure {self.id}, which show.figure draws"


def figure(
    caption: str = "", description: str = "", **controls: Control | Sequence[Control]
) -> Callable[[Callable[..., None]], Figure]:
    """Declare a figure, whose id is its chapter's slug and its own: softmax-stages.

    The caption, in MyST, says what to try. The description says what the picture shows to someone
    who cannot see it. A list of controls reaches the function as one array.
    """

    if not (isinstance(caption, str) and isinstance(description, str)):
        raise ValueError("write @figure(...) with brackets, and name each control: T=Slider(...)")
    for name, given in controls.items():
        items = given if isinstance(given, Sequence) and given else [given]
        if not all(isinstance(item, Control) for item in items):
            raise ValueError(f"{name} must be a control, such as Slider(...), or a list of them")

    def declare(function: Callable[..., None]) -> Figure:
        try:
            inspect.signature(function).bind(None, **controls)
        except TypeError as error:
            wanted = ", ".join(["scene", *controls])
            raise ValueError(f"{function.__name__} must take ({wanted}): {error}") from None
        slug = function.__module__.removesuffix(".figures").rpartition(".")[2]
        id = f"{slug}-{function.__name__}".removeprefix("__main__-").replace("_", "-")
        return Figure(
            id, inspect.cleandoc(caption), " ".join(description.split()), function, controls
        )

    return declare
