"""Softmax regression with three or more classes."""

import numpy as np

from ..numerics import Array
from .problem import Problem

# A step is a slope over a curvature, so a parameter that is given this curvature does not move.
HUGE_CURVATURE = 1e250


class Multinomial(Problem):
    """theta is W transposed, with b as a last column. Adding one row to every row changes nothing.

    The margins are each logit less the true class's, so their slopes are the probabilities. Working
    from them keeps the digits of a probability near 1.
    """

    def set_up(self, y: Array, class_shares: Array) -> Array:
        # These are the positions of the true classes in a flattened (K, n) array.
        self.true = y * len(y) + np.arange(len(y))
        return np.log(class_shares)

    def margins(self, theta: Array) -> Array:
        Z = theta @ self.X
        return Z - Z.take(self.true)

    def losses(self, margins: Array) -> tuple[Array, Array]:
        """The loss is log sum exp(margins), and its slopes are softmax(margins)."""
        shift = margins.max(axis=0)  # Subtracting the largest margin prevents overflow.
        P = np.exp(margins - shift)
        right = np.exp(-shift)  # The true class's margin is 0.
        # The wrong classes are summed apart, so that a tiny loss is not rounded away beside 1.
        P.put(self.true, 0)
        wrong = P.sum(axis=0)
        P.put(self.true, right)
        P /= right + wrong
        return shift + np.log1p(right - 1 + wrong), P

    def gradient(self, theta: Array, P: Array) -> Array:
        """The mean of (P - Y) x, plus the penalty's gradient."""
        residuals = P * self.shares
        # For the true class, p - 1 is minus the sum of the others, and that form loses no digits.
        residuals.put(self.true, 0)
        residuals.put(self.true, -residuals.sum(axis=0))
        return residuals @ self.X.T + self.centring @ theta @ self.penalty

    def hessian_vector_product(self, P: Array, V: Array) -> Array:
        """Along V, each p_k changes by p_k times (its move, less the mean move under p)."""
        moves = self.margins(V)
        return self.gradient(V, P * (moves - np.einsum("ki,ki->i", P, moves)))

    def hessian(self, P: Array) -> Array:
        """The block for two different classes k and l is the mean of -p_k p_l x x^T.

        It also gets -1 / K times the penalty, which is charged on the centred theta.
        """
        K, m = self.start.shape
        H = -self.penalty[:, None] / K - self.mean_outer_product(P).reshape(K, m, K, m)
        # Moving all classes together changes nothing, so each row of blocks sums to 0. That gives
        # the blocks on the diagonal. (Here einsum returns a view, so writing to it changes H.)
        own_blocks = np.einsum("kakb->kab", H)
        own_blocks[:] = 0  # They hold -p_k^2 x x^T so far, which must stay out of the sum.
        own_blocks -= H.sum(axis=2)
        # For the same reason H D = -G has many solutions. We pick one by holding one class still
        # for each feature: the class with the most curvature, whose rounding error is the largest.
        diagonal = np.einsum("kaa->ka", own_blocks)
        diagonal[diagonal.argmax(axis=0), range(m)] = HUGE_CURVATURE
        return H.reshape(K * m, -1)
