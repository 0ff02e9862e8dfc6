"""What the iteration needs to know about an objective."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..numerics import Array
from .coordinates import Features, Linear


class Point(NamedTuple):
    """Parameters, their margins M, the objective, and each example's slopes P = d loss / d M."""

    theta: Array
    M: Array
    J: float
    P: Array


class Preconditioner(NamedTuple):
    """A stand-in for the inverse Hessian."""

    build: Callable[[Array, Array], Linear]  # from the slopes and the penalties
    cost: float  # in gradients
    exact: bool  # whether it has the whole Hessian, from every example


class Problem(ABC):
    """A weighted mean of convex losses, plus sum(penalties theta^2) / 2.

    An example's loss depends on its column of margins, which are linear in theta. Each margin says
    how far a wrong answer is ahead of the right one, so the loss rises with it.
    """

    penalties: Array
    start: Array  # the best parameters that ignore the features
    preconditioners: list[Preconditioner]  # from the roughest to the best

    def __init__(self, features: Features, weights: Array) -> None:
        self.features, self.X, self.stiff = features, features.X, features.stiff
        self.penalised, self.shares = bool(features.penalties.any()), weights / weights.sum()
        self.parts, self.eps = self.shares.astype(self.X.dtype), float(np.finfo(self.X.dtype).eps)
        self.sizes = np.abs(self.X).max(axis=0) if self.stiff else 1  # of examples

    @abstractmethod
    def margins(self, theta: Array) -> Array:
        """A column for each example."""

    @abstractmethod
    def losses(self, M: Array, out: Array | None) -> tuple[Array, Array]:
        """Each example's loss, and its slopes, which may be written to `out`."""

    @abstractmethod
    def bend(self, P: Array, dM: Array) -> Array:
        """How the slopes P change as the margins move by dM, which it may overwrite."""

    @abstractmethod
    def gradient(self, P: Array, from_penalty: Array) -> Array:
        """The chain rule, from the slopes to theta."""

    def softness(self, G: Array) -> Array | float:
        """The most that 1 / curvature can be for each parameter, given the first gradient."""
        return np.inf

    def point(self, theta: Array, M: Array, out: Array | None = None) -> Point:
        losses, P = self.losses(M, out)
        return Point(theta, M, float(self.shares @ losses) + self.penalty(theta, theta) / 2, P)

    def penalty(self, a: Array, b: Array) -> float:
        return float(np.vdot(self.penalties * a, b))

    def rise(self, at: Point, dM: Array) -> float:
        """The slope of the mean loss as the margins move by dM."""
        each = at.P[0] * dM[0] if len(dM) == 1 else np.einsum("ki,ki->i", at.P, dM)
        return float(each @ self.parts)
