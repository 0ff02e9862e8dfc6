"""Damped Newton's method: how far to step, and when to stop."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..numerics import Array
from .directions import Directions
from .problem import Point, Problem

# While no margin moves by more than this, the curvature of a log loss changes by about a quarter.
SHORT_MOVE = 0.25
# A change that is this small a fraction of the objective is rounding error.
NEGLIGIBLE = 1e-14
# A margin that moves by less than this may really be standing still: solving for the step can
# spoil its last five digits.
ZERO_MOVE = 1e-11
# Beside an outlier the whole step is tiny, so the move must also be below this fraction of the
# step. A smaller fraction would be lost in the rounding error of the margins.
ZERO_MOVE_FRACTION = 1e-9
# Once the decrement is this small a fraction of the objective, further steps can show nothing.
LEAST_DECREMENT = 1e-15
# A step is accepted at once if the parabola predicted its fall to this fraction of the decrement.
# A step of another length could then gain too little to repay the trial.
PARABOLA_TOLERANCE = 0.05
# The line search halves or doubles a step at most this many times, a factor of 1e30.
MOST_TRIALS = 100
# We give up once more than this many steps, in all, have shown no gain. Passing an outlier of 1e15
# takes about 30.
PATIENCE = 60


class Progress(NamedTuple):
    """The objective after `step` steps, and the `gap` that was estimated before the last of them.

    The gap is the fraction by which the objective may still fall.
    """

    step: int
    objective: float
    gap: float


Callback = Callable[[Progress], object] | None


def minimise(
    problem: Problem, tol: float, max_iter: int, callback: Callback
) -> tuple[Point, int, str]:
    """The last point, the number of steps, and the reason for stopping."""
    here = problem.point(problem.start, problem.margins(problem.start))
    directions = Directions(problem, tol)
    idle_steps = 0
    for step in range(1, max_iter + 1):
        D, decrement, missed = directions.newton(here)
        moves = problem.margins(D)  # what D does to each example
        # Rounding error can make this sum negative, so we take its size.
        gap = abs(decrement + missed) / 2 / here.objective
        reason = separation(problem, here, D, moves, decrement)
        if not reason and gap <= tol and is_short(problem, here, moves):
            reason = "converged"
        before = here.objective
        here = line_search(problem, here, D, moves, decrement)
        if callback:
            callback(Progress(step, here.objective, min(float(gap), 1.0)))
        if reason:
            return here, step, reason
        idle_steps += not here.objective < (1 - NEGLIGIBLE) * before  # a NaN is idle too
        if idle_steps > PATIENCE:
            return here, step, "rounded"
    return here, max_iter, "max_iter"


def line_search(problem: Problem, here: Point, D: Array, moves: Array, decrement: float) -> Point:
    """A lower point along D. The margins are linear in the distance, so no trial has to read X."""

    def go(distance: float) -> Point:
        return problem.point(here.theta + distance * D, here.margins + distance * moves)

    # The directional derivative along D is -decrement, so a parabola would fall by half of that.
    there = go(1)
    extra_fall = here.objective - there.objective - decrement / 2
    if not problem.penalised:  # A doubled step could jump past the signs of separation.
        extra_fall = min(extra_fall, 0)
    if abs(extra_fall) <= PARABOLA_TOLERANCE * decrement + NEGLIGIBLE * here.objective:
        return there
    # Double a step that fell further than predicted, or else halve it, for as long as that helps.
    factor = 2 if extra_fall > 0 else 0.5
    for trial in range(1, MOST_TRIALS):
        other = go(factor**trial)
        if there.objective <= min(here.objective, other.objective):
            return there
        there = other
    return here


def is_short(problem: Problem, here: Point, moves: Array) -> bool:
    """Whether a step leaves every probability nearly as it is, so that its parabola can be trusted.

    A well-fitted outlier has almost no loss but most of the curvature, so the decrement looks tiny
    while the minimum is far away. What gives it away is that each step moves its margin by about 1.
    """
    # For the margins that move far, add up slope times move. An example with large features can
    # hold the weights back even if its slope is tiny, so we multiply by the size of X.
    effect = abs(here.slopes * moves)[abs(moves) > SHORT_MOVE].sum() * np.linalg.norm(problem.X)
    # With no penalty the effect must be exactly 0, since the weights may be heading for infinity.
    return effect <= NEGLIGIBLE * here.objective * problem.penalised


def separation(problem: Problem, here: Point, D: Array, moves: Array, decrement: float) -> str:
    """With no penalty, there is no minimum if some direction lowers a margin and raises none."""
    if problem.penalised:
        return ""
    # A misclassified example has a loss of at least log 2, which is more than 1 / 2.
    all_correct = here.objective < problem.shares.min() / 2
    # The features have a spread of about 1, so we judge a margin's move against the size of D. The
    # largest move would be a poor yardstick: beside an outlier's, all others would seem to be 0.
    falling = moves < -SHORT_MOVE
    separating = falling.any() and moves.max() <= min(ZERO_MOVE, ZERO_MOVE_FRACTION * abs(D).max())
    if all_correct or separating:
        return "separated"
    # If the objective has stopped falling while margins that matter still fall, we cannot tell.
    # A small slope is about equal to its margin's loss. It matters if it exceeds the decrement.
    if decrement < LEAST_DECREMENT * here.objective and falling[here.slopes > decrement].any():
        return "undecided"
    return ""
