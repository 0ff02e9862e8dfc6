"""A change of features that keeps the optimum, and keeps rounding error out of the Hessian.

Newton's method takes the same steps in any coordinates, so exact arithmetic would need none of
this. Most tables are only centred, which moves nothing but the unpenalised bias. A table with more
columns than rows is also narrowed, by `reduce_width`. The rest of this file is for tables with huge
values or next to no penalty, and can be skipped on a first reading.

A column is one of the caller's, and a feature is a row of the new X. Row i of the basis holds the
multiple of each centred column that makes up feature i. A spread is a typical distance from the
centre, measured by a median so that outliers do not affect it.
"""

import numpy as np

from ..checks.examples import refuse_extremes
from ..numerics import Array
from .factor import inverse_root

# The condition number is the Hessian's greatest curvature over its least. float64 keeps 16 digits,
# so beyond this the least curvature is lost in the rounding error of the greatest.
ILL_CONDITIONED = 1e15
# A feature is replaced if its residual's sum of squares is this many times less than that of the
# terms that cancel to give it. The Hessian would lose about half of its digits to that feature.
COLLINEAR_RATIO = 1e7
# Coefficients are rounded to multiples of this, so that a copy less its original is exactly 0.
COEFFICIENT_GRID = 2**-24
# The grid keeps only 7 digits of a coefficient, so it takes this many passes to find all 16.
PASSES = 3
# Added to a value that is this many spreads away, a column's ordinary values lose all their digits.
EXTREME_SPREADS = 1e15
# A feature that magnifies a column this many times may hold only that column's rounding error.
NOISE_MAGNIFICATION = 1e12
# With this many columns, transposing a table in memory takes longer than it later saves.
MANY_COLUMNS = 32


def coordinates(
    table: Array, shares: Array, l2: float, condition: float
) -> tuple[Array, Array, Array, str, Array]:
    """New features X, and the basis and centre for which X = basis @ with_ones(table, centre).

    The last two results are a key of `WARNING_MESSAGES`, and which columns deserve that warning, if
    any do. Such a column is too large for float64, or was taken as collinear when it is not quite.
    """
    if condition < ILL_CONDITIONED:
        centre = shares @ table  # This is the weighted mean.
        return *reduce_width(with_ones(table, centre)), centre, "", np.zeros(0)
    centre = medians(table.T)  # An outlier would drag the mean away from all the other values.
    X = with_ones(table, centre)
    spreads = medians(abs(X))
    refuse_extremes(X, spreads, l2)
    extreme = abs(X).max(axis=1) > EXTREME_SPREADS * (spreads + l2**0.5)
    X, basis = reduce_width(X)
    remove_collinearity(X, basis, l2)
    # noise[i, j] says that feature i is not 0, but may be only the rounding error of column j.
    noise = (abs(basis) * spreads > NOISE_MAGNIFICATION)[:, :-1] & X.any(axis=1, keepdims=True)
    X[noise.any(axis=1)] = 0
    if extreme.any():
        return X, basis, centre, "rounded", extreme
    return X, basis, centre, "collinear", noise.any(axis=0)


def with_ones(table: Array, centre: Array | float = 0) -> Array:
    """The centred table, with a row for each feature, and a last row of ones for the bias."""
    n, d = table.shape
    X = np.ones((d + 1, n), order="C" if d < MANY_COLUMNS else "F")
    np.subtract(table, centre, out=X[:-1].T)
    return X


def medians(X: Array) -> Array:
    """The middle of each row's distinct values, so that a missing-value code counts only once."""
    return np.array([values[len(values) // 2] for values in map(np.unique, X)])


def largest_first(X: Array) -> Array:
    """The positions of the features, from the one with the largest value to the smallest."""
    return np.argsort(-abs(X[:-1]).max(axis=1))


def reduce_width(X: Array) -> tuple[Array, Array]:
    """Features that are no more numerous than the examples, and the basis that makes them from X.

    Any part of the weights that is at right angles to every example changes no logit, and only adds
    to the penalty. So the optimum lies in the span of the n examples, for which QR finds n axes.
    """
    m, n = X.shape
    if m <= n + 1:
        return X, np.eye(m)
    basis = np.zeros((n + 1, m))
    order = largest_first(X)  # In this order, QR keeps the digits of the smallest features.
    basis[:-1, order] = np.linalg.qr(X[order]).Q.T
    basis[-1, -1] = 1
    return basis @ X, basis


def remove_collinearity(X: Array, basis: Array, l2: float) -> None:
    """Scale the features, and replace any that the others nearly predict by its residual.

    A feature's residual is what is left once its least-squares prediction is subtracted.
    It may be a signal, as when two timestamps differ by a duration, or only noise. Each
    change is made in place, to X and to the basis alike, so that the basis still describes X.
    """

    def rescale(rows: Array) -> None:
        """Bring these features' spreads near 1, dividing by powers of 2 so that no digit is lost.

        The penalty counts as spread. Otherwise magnifying a tiny feature would make it enormous.
        """
        spreads = medians(abs(X[rows])) + l2**0.5 * abs(basis[rows, :-1]).sum(axis=1)
        for A in X, basis:
            A[rows] /= 2.0 ** np.frexp(spreads)[1][:, None]

    # Each feature is predicted from those before it. The row of ones comes first, so that it is
    # never replaced. Large features come next, so that their outliers leave the smaller ones.
    order = np.append(-1, largest_first(X))
    rescale(order[1:])
    # In the first round each example is divided by its largest value, so that outliers count for
    # little. In the second they count in full, which finds columns that share a missing-value code.
    for example_weights in 1 / abs(X).max(axis=0), 1:
        for _ in range(PASSES):
            # The penalty is a sum of squares too, so it is appended as if it were more examples.
            features = np.c_[X * example_weights, (l2 * X.shape[1]) ** 0.5 * basis[:, :-1]][order]
            # The Gram matrix holds the dot product of each pair of features. It is n times the
            # Hessian, if every example's curvature is 1.
            gram = features @ features.T
            # Row i of the inverse root combines the features up to i into feature i's residual,
            # scaled to length 1. If the terms in that sum are huge, they must nearly cancel.
            collinear = inverse_root(gram) ** 2 @ gram.diagonal() > COLLINEAR_RATIO
            if not collinear.any():
                break
            # Predict the collinear features from the rest, by the normal equations of least
            # squares, and subtract.
            R = inverse_root(gram[~collinear][:, ~collinear])
            coefficients = gram[collinear][:, ~collinear] @ R.T @ R
            coefficients = np.round(coefficients / COEFFICIENT_GRID) * COEFFICIENT_GRID
            for A in X, basis:
                A[order[collinear]] -= coefficients @ A[order[~collinear]]
            rescale(order[collinear])
