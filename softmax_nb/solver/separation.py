"""With no penalty, is there a minimum at all?

There is none if some direction lowers a margin and raises none. The classes need not be wholly
separable: one separable class is enough, or one feature seen in a single class.
"""

import numpy as np

from ..numerics import Array
from .directions import Step
from .problem import Point, Problem

MOST_ENTRIES = 2**24  # in the matrix that takes the parameters to the margins (128 MB)


def separation(problem: Problem, at: Point, step: Step, dM: Array) -> str:
    """A reason to stop, if the step, which moved the margins by dM, seems to lead to infinity."""
    if problem.penalised:
        return ""
    classified = np.log(2) * problem.shares.min() * 0.99 > at.J  # so every margin is negative
    if classified or dM.max() <= 0 < -0.25 - dM.min():
        return "separated"
    # Once the objective has all but stopped, margins that are far down may drift either way.
    slow = step.fall < 1e-9 * at.J
    highest, noise = (dM.max(where=at.P > 1e-7, initial=0), 1e-4) if slow else (dM.max(), 1e-7)
    # Features are scaled to a spread of 1, so D's size is what an ordinary margin could move by.
    # An outlier's margin moves by far more, which is no sign that the others stand still.
    reach = min(np.abs(step.D).max(), 1)
    if not (dM.min() < -0.25 and highest < noise * reach):
        return ""
    if step.D.size * dM.size <= MOST_ENTRIES and separates(problem, step.D, dM > -1e-3 * reach):
        return "separated"
    return "undecided" if step.fall < 1e-13 * at.J else ""


def separates(problem: Problem, D: Array, still: Array) -> bool:
    """Whether D, corrected to hold these margins still, lowers another and raises none.

    A margin counts as still only if its change is within the rounding error of its own terms.
    """
    A = np.array([problem.margins(e.reshape(D.shape)).ravel() for e in np.eye(D.size)]).T
    A /= np.abs(A).max(axis=1, keepdims=True) + 1e-300
    D, still = D.ravel(), still.ravel()
    lowest = (A @ D).min()
    for _ in range(4):
        D = D - np.linalg.lstsq(A[still], A[still] @ D, rcond=1e-14)[0]
        D[np.abs(D) < 1e-12 * np.abs(D).max()] = 0
        dM, rounding = A @ D, 1e-14 * (np.abs(A) @ np.abs(D))
        if (dM <= rounding).all():
            return bool(dM.min() < 1e-3 * lowest)  # or else the correction left only noise
        still = still | (dM > rounding)
    return False
