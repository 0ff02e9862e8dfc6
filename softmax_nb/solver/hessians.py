"""Four stand-ins for softmax regression's Hessian, and what each costs.

An error in one costs time and does not move the optimum, so they may use a sample of the examples.
Costs are counts of arithmetic, never timings, so the same data always takes the same path.
"""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from ..numerics import Array
from .coordinates import Features, Linear
from .factor import inverse
from .problem import Preconditioner

MEMORY = 2**25  # the entries that a preconditioner may hold (256 MB), unless X has more
CHUNK = 2**17  # the entries in one temporary array
ROWS_PER_PARAMETER = 12  # the smallest sample that gives a useful Hessian
# Costs, as the multiplications that a large matrix product would do in the same time.
CALLS = 3e6  # Python's overhead in one step; a factorisation has a quarter as much
ENTRY = 50  # copying one entry of an array
PIVOTING = 500  # LAPACK's overhead for each entry of a matrix that it factors and inverts


class Hessians:
    """Each is built from the probabilities P (K, n), where K is 1 for two classes."""

    def __init__(self, features: Features, shares: Array) -> None:
        self.features, self.X, self.shares = features, features.X, shares

    def preconditioners(self, K: int) -> list[Preconditioner]:
        m, n = self.X.shape
        step = n * m * (K + ENTRY if K > 1 else ENTRY / 5) + 3 * ENTRY * n * K + CALLS

        def priced(build: Callable[..., Linear], count: int, side: int) -> Preconditioner:
            """For `count` symmetric matrices, from at least as many rows as one step would buy."""
            per_row = count * side * (side / 2 + ENTRY)
            rows = int(ROWS_PER_PARAMETER * side + step / per_row)
            rows = n if self.features.stiff or (K == 1 and n < 2 * rows) else rows
            used = min(rows, n / 3 if count > 1 else n)  # most examples are far from any one class
            cost = (used * per_row + count * (side**2 * (side / 2 + PIVOTING) + CALLS / 4)) / step
            cost += rows < n and K > 1  # for choosing the sample
            cost = cost if count * side**2 <= max(MEMORY, n * m) else np.inf
            return Preconditioner(partial(build, rows=rows), cost, side == K * m and rows >= n)

        kinds = [Preconditioner(self.diagonal, 0, False), priced(self.shared, 1, m)]
        return kinds + ([priced(self.blocks, K, m), priced(self.full, 1, K * m)] if K > 1 else [])

    def curvatures(self, P: Array) -> Array:
        """Each logit's, when the other logits move the opposite way: exact if P is uniform."""
        S = 1 - P
        if self.features.stiff and len(P) > 1:  # 1 - p has lost its digits, and the others have not
            np.copyto(S, P.sum(axis=0, where=P <= 0.5), where=P > 0.5)
        S *= P
        S *= self.shares if len(P) == 1 else self.shares * (len(P) / (len(P) - 1))
        return S

    def diagonal(self, P: Array, penalties: Array) -> Linear:
        """As if the features were uncorrelated. To magnify the faint ones would slow the rest."""
        variances = np.maximum(self.variances, np.sort(self.variances)[len(self.X) // 2])
        variances[-1] = 1  # the bias's
        h = np.outer(self.curvatures(P).sum(axis=1), variances) + penalties
        return lambda G: centred(G / h)

    def shared(self, P: Array, penalties: Array, rows: int) -> Linear:
        """One block for every class, as if they were alike. With two, it is the whole Hessian."""
        S = self.curvatures(P)
        H = self.block(S[0] if len(S) == 1 else S.mean(axis=0), penalties, rows)
        solve = inverse(H, self.features.stiff)
        return lambda G: centred(solve(G))

    def blocks(self, P: Array, penalties: Array, rows: int) -> Linear:
        """Each class's own block, as if the classes did not compete."""
        if self.X.size > CHUNK and not self.features.stiff:  # skip the examples that add little
            rows = min(rows, len(self.shares) - 1)
        solve = inverse(np.array([self.block(S, penalties, rows) for S in self.curvatures(P)]))
        return lambda G: centred(solve(G[:, None])[:, 0])

    def block(self, weights: Array, penalties: Array, rows: int) -> Array:
        """The sum of weight x x^T, plus the penalty."""
        X = self.X
        if rows < len(weights):
            chosen, chance = self.sample(weights, rows)
            X, weights = X[:, chosen], weights[chosen] / chance
        B = X * np.sqrt(weights)
        H = B @ B.T
        H.ravel()[:: len(H) + 1] += penalties
        return H

    def full(self, P: Array, penalties: Array, rows: int) -> Linear:
        """The whole Hessian, with the last class held still."""
        K, m, X, shares = len(P), len(self.X), self.X, self.shares
        if rows < len(shares):
            S = self.curvatures(P)  # every class, however rare, gets an equal part of the sample
            chosen, chance = self.sample(1 / (S.sum(axis=1) + 1e-30) @ S, rows)
            X, P, shares = X.take(chosen, 1), P.take(chosen, 1), shares[chosen] / chance
        X, P = np.ascontiguousarray(X), P * np.sqrt(shares)
        if P.dtype == np.float32:
            P *= P > 1e-14  # their products would be subnormal numbers, which are slow
        H, size = np.zeros((K, m, K, m), X.dtype), max(CHUNK // (K * m), 2 * K * m)
        for i in range(0, X.shape[1], size):
            A = (P[:, None, i : i + size] * X[:, i : i + size]).reshape(K * m, -1)
            H -= (A @ A.T).reshape(H.shape)
        own = np.einsum("kakb->kab", H)  # each class's own block is minus the sum of its others
        own[:] = 0
        own -= H.sum(axis=2)
        centring = np.eye(K) - 1 / K
        np.einsum("kala->kla", H)[:] += centring[:, :, None] * penalties
        solve = inverse(H[:-1, :, :-1].reshape((K - 1) * m, -1), self.features.stiff)
        return lambda G: centring[:, :-1] @ solve(G[:-1].ravel()).reshape(K - 1, m)

    def sample(self, weights: Array, rows: int) -> tuple[Array, Array]:
        """About that many examples, and the chance that each had of being chosen."""
        chance = weights * self.leverage
        chance *= rows / (chance.sum() + 1e-30)
        chosen = (self.draws < chance).nonzero()[0]
        return chosen, np.minimum(chance[chosen], 1)

    @cached_property
    def draws(self) -> Array:
        return np.random.default_rng(0).random(len(self.shares), dtype=np.float32)

    @cached_property
    def variances(self) -> Array:
        return np.einsum("ji,ji->j", self.X, self.X) / len(self.shares)

    @cached_property
    def leverage(self) -> Array:
        """How far each example is from the centre: one with a rare feature must not be left out."""
        scale = 1 / (self.variances + 4 * self.features.penalties + 1e-30)
        return np.einsum("ji,ji,j->i", self.X, self.X, scale.astype(self.X.dtype))


def centred(D: Array) -> Array:
    """D in float64, with each column summing to 0, unless its one row is a difference already."""
    return D - D.sum(axis=0, dtype=float) / len(D) if len(D) > 1 else D.astype(float, copy=False)
