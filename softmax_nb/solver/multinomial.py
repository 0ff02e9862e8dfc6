"""Softmax regression as a Problem. Arrays are (K, n), since NumPy is slow along short rows."""

import numpy as np

from ..numerics import Array
from .coordinates import Features
from .hessians import Hessians
from .problem import Problem


class Multinomial(Problem):
    """theta (K, d + 1) is W transposed, with b as a last column. Its columns sum to 0.

    The margins are each logit less the true class's, so their slopes are the probabilities. Working
    from them keeps the digits of a probability near 1.
    """

    def __init__(self, features: Features, y: Array, weights: Array) -> None:
        super().__init__(features, weights)
        self.totals = np.bincount(y, self.shares)
        logs = np.log(self.totals)
        self.start = np.zeros((len(logs), len(self.X)))
        self.start[:, -1] = logs - logs.sum() / len(logs)
        self.penalties = features.penalties
        self.true = y * len(y) + np.arange(len(y))  # the true classes, in a flattened array
        self.preconditioners = Hessians(features, self.parts).preconditioners(len(logs))

    def softness(self, G: Array) -> Array:
        """The penalty curves every weight. A bias has its class's curvature, less what the weights
        can undo, which depends on how far from the centre the class lies."""
        h = (self.totals * (1 - self.totals))[: len(G)]
        far = np.square(G / h[:, None]).sum(axis=1) + np.square(self.X[:-1] @ self.parts).sum()
        S = np.ones(G.shape) / self.penalties
        S[:, -1] = 1 / h + far * S[0, 0] + 2 * self.features.stiffness / len(self.X)
        return S

    def margins(self, theta: Array) -> Array:
        return self.relative(product(theta.astype(self.X.dtype, copy=False), self.X))

    def relative(self, Z: Array) -> Array:
        """Turn logits into margins, in place."""
        Z -= Z.take(self.true)
        return Z

    def losses(self, M: Array, out: Array | None) -> tuple[Array, Array]:
        top = M.max(axis=0) if M.max() > 60 else None  # in float32, exp overflows at 89
        P = np.exp(M if top is None else np.subtract(M, top, out=out), out=out)
        right = 1 if top is None else np.exp(-top)
        P.ravel()[self.true] = 0
        wrong = P.sum(axis=0)
        P.ravel()[self.true] = right
        P *= 1 / (right + wrong)
        return np.log1p(wrong) if top is None else top + np.log1p(right - 1 + wrong), P

    def bend(self, P: Array, dM: Array) -> Array:
        dM -= np.einsum("ki,ki->i", P, dM)
        return np.multiply(dM, P, out=dM)

    def gradient(self, P: Array, from_penalty: Array) -> Array:
        R = P * self.parts
        R.ravel()[self.true] = 0
        R.ravel()[self.true] = -R.sum(axis=0)  # P - Y
        G = product(R, self.X.T) + from_penalty
        if self.stiff:  # no step could remove what a column sums to, so its largest entry takes it
            G[np.abs(G).argmax(axis=0), np.arange(G.shape[1])] -= G.sum(axis=0)
        return G


def product(A: Array, B: Array) -> Array:
    """A @ B. If A has only three rows, BLAS is faster with one at a time."""
    return (A[:, None] @ B)[:, 0] if len(A) == 3 and B.size > 50_000 else A @ B


class Binary(Problem):
    """theta (1, d + 1) is the second class's weights and bias less the first's.

    At the optimum the two are equal and opposite, so each example needs one margin and not two.
    """

    def __init__(self, features: Features, y: Array, weights: Array) -> None:
        super().__init__(features, weights)
        self.totals = np.bincount(y, self.shares)
        first, second = np.log(self.totals)
        self.start = np.zeros((1, len(self.X)))
        self.start[0, -1] = second - first
        self.penalties, self.signs = features.penalties / 2, 1 - 2 * y.astype(self.X.dtype)
        self.pulls = self.signs * self.parts
        self.preconditioners = Hessians(features, self.parts).preconditioners(K=1)

    softness = Multinomial.softness

    def margins(self, theta: Array) -> Array:
        return theta.astype(self.X.dtype, copy=False) @ self.X * self.signs

    def relative(self, Z: Array) -> Array:
        return (Z[1:] - Z[:1]) * self.signs

    def losses(self, M: Array, out: Array | None) -> tuple[Array, Array]:
        odds = np.exp(np.minimum(M, 60) if (large := M.max() > 60) else M)  # by then the loss is M
        losses = np.maximum(np.log1p(odds), M) if large else np.log1p(odds)
        return losses[0], np.divide(odds, 1 + odds, out=out)

    def bend(self, P: Array, dM: Array) -> Array:
        return P * (1 - P) * dM

    def gradient(self, P: Array, from_penalty: Array) -> Array:
        return P * self.pulls @ self.X.T + from_penalty
