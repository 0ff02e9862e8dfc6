"""What Newton's method needs to know about an objective, written out for two classes."""

from typing import NamedTuple

import numpy as np

from ..numerics import Array

LARGEST_EXPONENT = 600  # This is safely below 710, where exp overflows.
# The Hessian is summed over this many examples at a time, so that its temporary array stays small.
CHUNK = 4000


class Point(NamedTuple):
    """Parameters, their margins, the objective, and the slope of each loss in each margin."""

    theta: Array
    margins: Array
    objective: float
    slopes: Array


class Problem:
    """A weighted mean of convex losses, plus theta @ penalty @ theta / 2 for each row of theta.

    A row of theta holds weights and then a bias. An example's loss depends on its margins, which
    are linear in theta. A margin says how far a wrong answer is ahead of the right one, so the loss
    rises with it. Arrays have a column for each example, since NumPy is slow along short rows.

    `shares` are the examples' weights, given with a sum of 1. `penalty` is the penalty's Hessian,
    given as root @ root.T. `condition` estimates the condition number of the objective's Hessian.
    """

    def __init__(self, X: Array, y: Array, shares: Array, root: Array, condition: float) -> None:
        self.X = X
        self.shares = shares
        self.penalty = root @ root.T
        self.penalised = root.any()
        class_shares = np.bincount(y, shares)
        # The caller's estimate is for the weights. A rare class's bias may have less curvature than
        # any of them, since it has only about as much as the class's share.
        self.condition = condition + 1 / min(class_shares)
        biases = self.set_up(y, class_shares)
        K = len(biases)
        self.start = np.c_[np.zeros((K, len(X) - 1)), biases]
        # This matrix subtracts the classes' mean row, which changes no probability and makes the
        # penalty least. A single row is a difference between classes already, so it is left alone.
        self.centring = np.eye(K) - (1 / K if K > 1 else 0)

    def set_up(self, y: Array, class_shares: Array) -> Array:
        """Take in the labels, and return the biases of the best model that ignores the features.

        With two classes only the difference of the logits matters. So theta is a single row: the
        second class's parameters less the first's.
        """
        self.X *= 1.0 - 2 * y  # For an example of the second class, the margin is minus theta . x.
        self.penalty /= 2  # The classes get theta / 2 and -theta / 2, which halves the squares.
        return np.diff(np.log(class_shares))

    def margins(self, theta: Array) -> Array:
        return theta @ self.X

    def losses(self, margins: Array) -> tuple[Array, Array]:
        """Each example's loss, log(1 + exp(margin)), and its slope, the probability of an error."""
        odds = np.exp(np.minimum(margins, LARGEST_EXPONENT))
        # Where the exponent was capped, the loss equals the margin to every digit.
        return np.maximum(np.log1p(odds), margins)[0], odds / (1 + odds)

    def curvatures(self, slopes: Array) -> Array:
        """The second derivative of each loss in its margin, p (1 - p)."""
        return slopes * (1 - slopes)

    def gradient(self, theta: Array, slopes: Array) -> Array:
        return slopes * self.shares @ self.X.T + theta @ self.penalty

    def hessian_vector_product(self, slopes: Array, V: Array) -> Array:
        """How the gradient changes along V. It takes two passes through X, and no Hessian.

        Each slope changes by its curvature times its margin's move, and the gradient is linear in
        the slopes and in theta. So the gradient's own formula turns those changes into H V.
        """
        return self.gradient(V, self.curvatures(slopes) * self.margins(V))

    def hessian(self, slopes: Array) -> Array:
        return self.mean_outer_product(np.sqrt(self.curvatures(slopes))) + self.penalty

    def mean_outer_product(self, scales: Array) -> Array:
        """The mean of v v^T over the examples, where v has an entry for each parameter.

        For row k of theta, an example's v holds its x times its entry in row k of `scales`.
        """
        scales = scales[:, None] * np.sqrt(self.shares)
        total = 0
        for i in range(0, len(self.shares), CHUNK):
            V = (scales[..., i : i + CHUNK] * self.X[:, i : i + CHUNK]).reshape(self.start.size, -1)
            total += V @ V.T
        return total  # type: ignore[return-value]  # After the first chunk it is an array.

    def point(self, theta: Array, margins: Array) -> Point:
        losses, slopes = self.losses(margins)
        theta = self.centring @ theta
        objective = self.shares @ losses + np.vdot(theta, theta @ self.penalty) / 2
        return Point(theta, margins, float(objective), slopes)
