"""Step downhill: how far to go, and when to stop."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..numerics import Array
from .directions import MOST_PRODUCTS, Directions, Step
from .problem import Point, Problem
from .separation import separation

PATIENCE = 300  # steps that gain nothing visible; an outlier of 1e100 needs about 250
TRIAL = 40  # steps before a very stiff problem turns to robust coordinates: it may have outliers
LEVEL = 0.1  # the line search accepts a slope this small a fraction of the first


class Progress(NamedTuple):
    """The objective after `step` steps, and the fraction by which it may still fall."""

    step: int
    objective: float
    gap: float


Callback = Callable[[Progress], object] | None


def minimise(
    problem: Problem, tol: float, max_iter: int, report: Callback = None
) -> tuple[Point, int, str]:
    """The last point, the number of steps, and the reason for stopping."""
    here = problem.point(problem.start, problem.margins(problem.start))
    directions, idle = Directions(problem, tol), 0
    for count in range(1, max_iter + 1):
        step = directions.choose(here)
        dM = problem.margins(step.D)  # what the step does to the logits
        gap = step.bound / here.J
        reach = float(max(dM.max(), -dM.min()))
        converged = gap <= tol and (reach < 0.25 or is_short(problem, here, dM))
        t, here = line_search(problem, here, step, dM)
        directions.drift += t * reach  # how out of date the preconditioner is
        invisible = t * step.fall < max(1e-13, 1e4 * problem.eps**2) * here.J
        idle += invisible + 10 * (step.products == MOST_PRODUCTS)  # or very laborious
        if report:
            report(Progress(count, here.J, min(gap, 1.0)))
        if reason := "converged" if converged else separation(problem, here, step, dM):
            return here, count, reason
        hopeless = count == TRIAL and 1e13 < problem.features.stiffness < math.inf
        if t == 0 or idle > PATIENCE or hopeless:
            return here, count, "stalled"
        del dM  # it is large
    return here, max_iter, "max_iter"


def is_short(problem: Problem, here: Point, dM: Array) -> bool:
    """Whether a step leaves every probability nearly as it is, so that its `fall` can be trusted.

    A well-fitted outlier has almost no loss but most of the curvature, so the fall looks tiny while
    the minimum is far away. What gives it away is that each step moves its margin by about 1.
    """
    # A change in a probability below this cannot pull against even FLOOR. With no penalty it can
    # still show that the classes are separable.
    negligible = 1e-14 * here.J / problem.sizes if problem.penalised else 0
    return not ((np.abs(dM) > 0.25) & (here.P * np.abs(dM) > negligible)).any()


def line_search(problem: Problem, here: Point, step: Step, dM: Array) -> tuple[float, Point]:
    """A distance t along the step at which the objective is nearly level, and the point there.

    The margins are linear in t, so no trial has to touch X. It overwrites `here`, and scales dM.
    """

    def go(t: float) -> Point:
        M = np.add(here.M, dM if t == 1 else np.multiply(dM, t, out=here.P), out=here.P)
        return problem.point(here.theta + t * step.D, M, out=M)

    def tilt(at: Point) -> float:
        return problem.rise(at, dM) + problem.penalty(at.theta, step.D)

    # Huge features leave rounding error in dM, which adds the same amount to every slope.
    error = tilt(here) + 2 * step.fall if problem.stiff else 0
    t, low, high = 1.0, 0.0, math.inf
    for _ in range(100):
        there = go(t)
        lower = there.J + t * (step.fall / 10 - error) <= here.J * (1 + 50 * problem.eps)
        # As a fraction of its size at the start, unless that is rounding error.
        slope = (tilt(there) - error) / (2 * step.fall) if step.fall > 1e-20 * here.J else 0
        if lower and abs(slope) < LEVEL:
            break
        low, high = (t, high) if lower and slope < 0 else (low, t)
        guess = t / (1 + slope) if slope > -1 else math.inf  # if the slope rises steadily from -1
        if high == math.inf:
            t = min(guess, 4 * t)
        else:
            t = (low + high) / 2 if low else max(min(guess, t / (1.2 if lower else 3)), t / 10)
    else:
        t, there = low, go(low)
    if t != 1:
        dM *= t
    return t, Point(there.theta, np.add(here.M, dM, out=here.M), there.J, there.P)
