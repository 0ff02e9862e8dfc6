"""Ordinal regression, for classes that have an order: the proportional-odds model.

Each example has one score s = xw, and K - 1 rising thresholds cut the line of scores into classes:
P(y <= k) = sigmoid(threshold_k - s). There is no bias, since it would only move every threshold.
Training minimises the mean of -log P(y), in nats, plus (l2 / 2) sum w^2.
"""

import warnings
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .checks.arrays import as_finite, no_overflow, quiet
from .checks.examples import Columns, as_examples, as_ranks, as_same_table, as_thresholds
from .checks.weights import ClassWeight
from .numerics import Array
from .solver.fitting import ConvergenceWarning, train
from .solver.iteration import Callback
from .solver.problem import Problem


def log_sigmoid(t: Array) -> Array:
    """log(1 / (1 + exp(-t))), without overflow."""
    return -np.logaddexp(0, -t)


@quiet
def ordinal_log_proba(scores: ArrayLike, thresholds: ArrayLike) -> Array:
    """log p_k, where p_k = sigmoid(upper_k - s) - sigmoid(lower_k - s).

    Class k lies between thresholds k - 1 and k, which must rise. The result has the shape of the
    scores and one more axis, of K classes. It keeps its digits where that subtraction would not.

    >>> np.exp(ordinal_log_proba([0.0, 2.0], thresholds=[-1, 1])).round(3)
    array([[0.269, 0.462, 0.269],
           [0.047, 0.222, 0.731]])
    """
    s, thresholds = as_finite(scores, "scores")[..., None], as_thresholds(thresholds)
    infinity = np.full(1, np.inf, thresholds.dtype)
    lower, upper = np.append(-infinity, thresholds), np.append(thresholds, infinity)
    width_term = np.log(-np.expm1(lower - upper))  # expm1(t) is exp(t) - 1
    return log_sigmoid(upper - s) + log_sigmoid(s - lower) + width_term


@dataclass(frozen=True, eq=False)
class OrdinalModel:
    """A fitted model: weights w (d,), and thresholds (K - 1,) between neighbouring `classes`.

    `objective` is its value at w and the thresholds; `converged` says whether that is the minimum.
    The other fields are those of a `Model`.

    >>> fitted = fit_ordinal([[0], [1], [2], [3], [4], [5]], [1, 1, 2, 2, 5, 5])
    >>> fitted.classes.tolist(), fitted.w.shape, fitted.thresholds.shape
    ([1, 2, 5], (1,), (2,))
    """

    w: Array = field(repr=False)
    thresholds: Array = field(repr=False)
    classes: Array
    converged: bool
    objective: float
    columns: Columns = field(default=None, repr=False)
    n_iter: int = 0
    C: float = np.nan
    l2: float = np.nan
    weighted: bool = False

    @quiet
    def predict_log_proba(self, X: ArrayLike) -> Array:
        """The log-probability (n, K) of each class for each row of X."""
        X = as_same_table(X, len(self.w), self.columns)
        return ordinal_log_proba(no_overflow(X @ self.w, "X @ w"), self.thresholds)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability (n, K) of each class for each row of X."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: ArrayLike) -> Array:
        """The most probable label for each row of X."""
        return self.classes[self.predict_log_proba(X).argmax(axis=1)]


def fit_ordinal(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    *,
    sample_weight: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    tol: float = 1e-7,
    max_iter: int = 5000,
    callback: Callback = None,
) -> OrdinalModel:
    """The w and thresholds that minimise the ordinal objective with l2 = 1 / (n C).

    X, C, the options and the warnings are as for `fit`, and the thresholds are not penalised. y
    holds whole numbers, of which only the order counts, or is an ordered pandas Categorical. A
    class with no weight is left out. A step can cost about n (d + K)^2 multiplications, so it suits
    tables of up to a few hundred columns.

    >>> fitted = fit_ordinal([[0], [1], [2], [3], [4], [5]], [0, 0, 1, 1, 2, 2], C=10)
    >>> fitted.predict([[0.5], [2.5], [9.0]]).tolist()
    [0, 1, 2]
    """
    examples = as_examples(X, y, C, sample_weight, class_weight, as_ranks)
    W, b, fields, warning = train(OrdinalProblem, examples, tol, max_iter, callback)
    if warning:
        warnings.warn(warning, ConvergenceWarning, stacklevel=2)
    return OrdinalModel(W[:, 0], -b, examples.classes[examples.present], **fields)


class OrdinalProblem(Problem):
    """The objective for the solver. theta is one row: the weights, then minus the thresholds.

    By `ordinal_log_proba`, the loss of an example with score s is the sum of three terms:

        log(1 + exp(s - upper)) + log(1 + exp(lower - s)) - log(1 - exp(lower - upper))

    Each exponent is linear in theta, so it is a margin. The solver treats each term as an example,
    with its own column of X and the share of the example that it came from. The first two terms
    have the same loss as a two-class model. The third depends only on the class's width.
    """

    def set_up(self, y: Array, class_shares: Array) -> Array:
        self.penalty = np.pad(self.penalty, (0, len(class_shares) - 2))
        Y = np.arange(len(class_shares))[:, None] == y
        # Under its features, an example gets a 1 in the row of its upper or its lower threshold.
        upper_terms = np.r_[self.X[:-1], Y[:-1]]
        lower_terms = -np.r_[self.X[:-1], Y[1:]]
        terms = np.array([upper_terms, lower_terms, upper_terms + lower_terms])
        # The highest class has no upper threshold, the lowest no lower, and so neither has a width.
        term, example = np.nonzero([~Y[-1], ~Y[0], ~Y[-1] & ~Y[0]])
        self.X = terms[term, :, example].T  # This takes one column for each term that exists.
        self.shares = self.shares[example]
        self.is_width = term == 2
        # Ignoring the features, the best threshold is the log-odds of the classes below it.
        below = class_shares.cumsum()[:-1]
        above = class_shares[:0:-1].cumsum()[::-1]
        return np.log(above / below)[None]

    def losses(self, margins: Array) -> tuple[Array, Array]:
        losses, slopes = super().losses(margins)
        # A width costs -log(1 - exp(-width)). Crossed thresholds get width 0 and an infinite loss.
        width = np.abs(margins[0, self.is_width].clip(max=0))
        slopes[0, self.is_width] = odds = 1 / np.expm1(width)
        losses[self.is_width] = np.log1p(odds)
        return losses, slopes

    def curvatures(self, slopes: Array) -> Array:
        # The slope of a width's term is q = 1 / (exp(width) - 1), whose own slope is q (1 + q).
        return slopes * np.where(self.is_width, 1 + slopes, 1 - slopes)
