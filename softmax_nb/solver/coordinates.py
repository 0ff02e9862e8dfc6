"""Changes of coordinates that keep the optimum and make it easier to find.

The bias is not penalised, so the features can be centred. The penalty is a sum of squares, so they
can be rotated, and a column can be rescaled if its penalty is rescaled to match.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..numerics import Array
from .precise import precise

Linear = Callable[[Array], Array]

# A problem's stiffness is the features' total variance over l2.
SINGLE = 1e8  # below this, rounding to float32 can hide no more than about 1e-7 of the objective
STIFF = 1e18  # above this, the penalty is lost in the Hessian's rounding error even in float64


class Features(NamedTuple):
    """X (d + 1, n): a row for each feature and a row of ones; and the way back from them."""

    X: Array
    penalties: Array
    stiffness: float
    centre: Array
    back: Linear  # from weights for these features to weights for the caller's
    merged: Sequence[int] = ()  # columns whose tiny differences were dropped, and could matter

    @property
    def stiff(self) -> bool:
        """Whether these are robust coordinates, in which the penalty cannot be relied on."""
        return self.stiffness == np.inf


def coordinates(table: Array, l2: float, single: bool = False) -> Iterator[Features]:
    """Those worth trying, from the fastest to the surest. `single` allows float32."""
    n, d = table.shape
    centre = np.ones(n) @ table / n
    square = np.linalg.norm(table) ** 2 / n * (1 + 1e-15 * table.size)  # plus its worst rounding
    stiffness = float((square - centre @ centre) / l2)
    if 1e-15 < l2 < 1e15 and stiffness < (SINGLE if d > 3 * n else STIFF):
        wide = d > n and stiffness < SINGLE
        rotated, back = row_space(table - centre, l2) if wide else (table, np.asarray)
        shift = np.zeros(n) if wide else centre
        penalties = np.append(np.full(len(shift), l2), 0)
        for dtype in (np.float32, float) if single and stiffness < SINGLE else (float,):
            yield Features(with_ones(rotated, shift, dtype), penalties, stiffness, centre, back)
    yield robust_coordinates(table, l2)


def row_space(X: Array, l2: float) -> tuple[Array, Linear]:
    """The examples in n coordinates, which are enough: the best W is a mix of the examples.

    The rows of L have the same inner products as those of X, but for a ridge that lets it exist.
    """
    gram, n = X @ X.T, len(X)
    L = np.linalg.cholesky(gram + np.diag(gram.diagonal() + l2) * (n + 100) * 1e-15)
    return L, lambda V: X.T @ np.linalg.solve(L.T, V)


def robust_coordinates(table: Array, l2: float) -> Features:
    """Columns centred and scaled by medians. Those that are nearly collinear are rotated."""
    centre = np.array([middle(np.unique(column)) for column in table.T])
    X, merged = with_ones(table, centre), []
    back: Linear = np.asarray
    X[:-1] /= (scale := spreads(X[:-1], l2))
    largest = np.abs(X[:-1]).max(axis=1) * (scale[:, 0].clip(1) if l2 else 1)
    if (extreme := ~(largest < 1e100) | (scale[:, 0] < 1e-290)).any():
        raise ValueError(
            f"column {extreme.argmax()} of X is too large to square, or too small to divide by; "
            "rescale it, or drop its outliers"
        )
    if (turned := collinear(X, np.append(l2**0.5 / scale, 0))).any():
        # A linear relation holds at an actual example, though it may not at the medians.
        centre[turned] = table[np.abs(X[:-1][turned]).max(axis=0).argmin(), turned]
        axes, lossy = principal_axes(table[:, turned], centre[turned], l2)
        others = np.equal.outer(range(len(centre)), np.flatnonzero(~turned))
        basis = np.pad(others.astype(float), ((0, 0), (axes.shape[1], 0)))
        basis[turned, : axes.shape[1]], merged = axes, np.flatnonzero(turned)[lossy].tolist()
        X, back = with_ones((table - centre) @ basis, np.zeros(1)), basis.dot
        X[:-1] /= (scale := spreads(X[:-1], l2))
    penalties = np.append(l2 / scale / scale, 0)
    return Features(X, penalties, np.inf, centre, lambda V: back(V / scale), merged)


def with_ones(table: Array, centre: Array, dtype: type = float) -> Array:
    """The centred table, transposed, above a row of ones."""
    n, d = table.shape
    X = np.empty((d + 1, n), dtype, order="C" if d < 32 else "F")  # a wide one is slow to transpose
    np.subtract(table.T, centre[:, None], out=X[:-1])
    X[-1] = 1
    return X


def middle(ordered: Array) -> float:
    """The lower median of sorted values, or 0 if there are none."""
    return float(ordered[(len(ordered) - 1) // 2]) if len(ordered) else 0


def spreads(X: Array, l2: float = 0) -> Array:
    """Each row's range without its outliers, even if most of it is one missing-value code."""
    all_gaps = (np.sort(np.diff(np.unique(row))) for row in X)
    return np.array([max(middle(gaps) * len(gaps), l2**0.5) or 1 for gaps in all_gaps])[:, None]


def collinear(X: Array, root_penalties: Array) -> Array:
    """Which features have a combination that neither X X^T nor the penalty can tell from 0."""
    if len(X) > X.shape[1]:
        return np.full(len(X) - 1, True)
    A = np.c_[X / np.abs(X).max(axis=0), np.diag(root_penalties)]
    if np.linalg.cond(A @ A.T) < 1e10:
        return np.full(len(X) - 1, False)
    _, values, V = np.linalg.svd(np.linalg.qr(A.T, mode="r"))
    small = values[:, None] / values[0]
    return ((small < 1e-5) & (np.abs(V[:, :-1]) > 1e3 * small + 1e-11)).any(axis=0)


def principal_axes(table: Array, centre: Array, l2: float) -> tuple[Array, Array]:
    """Orthogonal directions, less any too faint to fit; and the columns for which that matters."""
    sizes = np.abs(X := table - centre)
    order = np.argsort(-sizes.max(axis=0))  # with the largest first, the SVD keeps the smallest
    V = np.linalg.svd(X.T[order], full_matrices=False).U[np.argsort(order)]
    Z, terms = X @ V, (sizes + np.median(sizes, axis=0)) @ np.abs(V)
    kept = (np.abs(Z) > 1e-12 * terms).any(axis=0)
    doubtful = ~kept & (np.square(Z).mean(axis=0) > 1e-6 * l2)  # the penalty may let it count
    if not doubtful.any():
        return V[:, kept], np.full(len(centre), False)
    # If those are exactly constant, then to 21 digits their sum is a mix of the kept directions.
    varies, units = sizes.any(axis=0), spreads(X.T)[:, 0]
    w = V[:, doubtful] @ (1 / (units @ np.abs(V[:, doubtful]))) * varies
    size = 1e-6 + (np.abs(table) + np.abs(centre)) @ (np.abs(w) + 1e-6 * varies / units)[:, None]
    rest, A = precise(table, w[:, None], -centre @ w) / size, np.c_[Z[:, kept], np.ones(len(X))]
    A = A / size / np.abs(A / size).max(axis=0)
    inexact = np.abs(rest - A @ np.linalg.lstsq(A, rest)[0]).max() > 1e-21
    return V[:, kept], inexact & (units * np.abs(w) > 1e-9)
