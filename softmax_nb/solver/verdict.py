"""The model in the caller's coordinates, and whether it is the optimum; if not, why not."""

import numpy as np

from ..numerics import Array
from .coordinates import Features, spreads
from .precise import HUGE, precise
from .problem import Point, Problem

ROUNDING = 5e-7  # the fraction of the objective that rounding the weights may cost

RETRY = ("stalled", "rounded")  # what surer coordinates may cure
COMPLAINTS = {
    "converged": "",
    "separated": "no optimum exists: the classes are separable, wholly or in part, so with C=inf "
    "the loss keeps falling as the weights grow. Use a finite C",
    "undecided": "the fit could not tell whether an optimum exists: with C=inf the weights are "
    "still growing, so some classes are separable or very nearly so. Use a finite C",
    "max_iter": "the fit did not converge in max_iter={steps} steps. Raise max_iter or lower C",
    "stalled": "the fit did not converge: rounding error stopped it at step {steps}. Look in X for "
    "huge values, such as a missing-value code, and for columns that are nearly equal; or lower C",
    "rounded": "float64 weights cannot represent the optimum: its logits are small differences of "
    "huge terms, and lose their digits. Subtract a typical value from each column of X that is far "
    "from 0, and replace any huge missing-value code; or lower C",
    "merged": "columns {merged} of X are collinear to 12 digits, and were fitted as exactly "
    "collinear. The exact optimum would fit their last digits. Drop one of them, or lower C",
}


class ConvergenceWarning(UserWarning):
    """`fit` returned weights that are not the optimum. The message says why."""


def restore(features: Features, X: Array, theta: Array) -> tuple[Array, Array]:
    """W and b for the caller's X, from theta: a row for each class, with the bias last."""
    W, centre, levels = features.back(theta[:, :-1].T), features.centre, theta[:, -1]
    if (np.abs(centre) @ np.abs(W)).max() < HUGE:
        return W, levels - centre @ W
    # A huge bias cannot hold its last digits. Raising one weight's last digits changes the bias
    # that is needed, so among many such nudges there is one whose bias rounds to itself.
    b = precise(-centre[None], W, levels)[0]
    for k, missing in enumerate(levels - precise(centre[None], W, b)[0]):
        j = np.abs(centre * W[:, k]).argmax()
        nudges = np.spacing(W[j, k]) * np.arange(2**16)
        needed = missing - centre[j] * nudges
        error = np.abs(b[k] + needed - b[k] - needed) + np.abs(nudges) * spreads(X.T[[j]])[0]
        W[j, k], b[k] = W[j, k] + nudges[error.argmin()], b[k] + needed[error.argmin()]
    return W, b


def judge(problem: Problem, end: Point, M: Array, reason: str) -> tuple[float, str]:
    """The objective and the last word on why the fit ended, given the caller's margins M."""
    J = end.J if M is end.M else problem.point(end.theta, M).J
    if reason != "converged" or M is end.M:
        return J, reason
    # The slope is 0 at a minimum, so the linear part of a small change is next to no loss.
    lost = max(J - end.J - problem.rise(end, M - end.M), abs(J - end.J) / 20)
    if not lost <= ROUNDING * end.J or (problem.stiff and is_stuck(problem, end, M)):
        return J, "rounded"
    return J, "merged" if problem.features.merged else reason


def is_stuck(problem: Problem, end: Point, M: Array) -> bool:
    """Whether rounding in the margins of enormous outliers may have hidden a way down."""
    huge = (np.abs(problem.X) > 1e14).sum(axis=0)  # how many of each example's values are
    pulling = (huge > 0) & (end.P > 0) & (end.M != 0)  # their margins that still have a slope
    faint = pulling & (end.P < 1e-9)  # on the way down, or held there by the other examples
    return bool(
        (pulling & (huge > 1)).any()  # two huge terms cancel
        or (faint.any() and (pulling & ~faint).any())  # one slope's error swamps another
        or (np.abs(M - end.M)[faint] > 5).any()  # the weights cannot hold the margin
    )
