"""Solving with a positive semidefinite matrix, in NumPy alone."""

import numpy as np

from ..numerics import Array

# Each diagonal entry is raised by this fraction, which outweighs the matrix's rounding error.
RIDGE = 1e-14
# A triangular matrix is quicker to invert by halves if each half has more rows than this.
SMALL = 20


def damped(H: Array, damping: float, ridge: float = RIDGE) -> Array:
    """H with its diagonal raised, by a fraction `ridge` and then by `damping`.

    That makes it invertible, even if a class is fitted so well that its bias has no curvature.
    """
    return H + np.diag(ridge * H.diagonal() + damping)


def inverse_root(H: Array, damping: float = 1e-300, ridge: float = RIDGE) -> Array:
    """The lower triangular R with R^T R = H^-1. It is the inverse of H's Cholesky factor.

    H is damped first. If some curvature is still negative, we try a larger ridge.
    """
    try:
        return invert(np.linalg.cholesky(damped(H, damping, ridge)))
    except np.linalg.LinAlgError:
        return inverse_root(H, damping, 100 * ridge)


def invert(L: Array) -> Array:
    """Invert a lower triangular matrix in place. NumPy's own routine would ignore its zeros."""
    if (h := len(L) // 2) <= SMALL:
        L[:] = np.linalg.inv(L)
    else:  # The inverse of [[A, 0], [B, C]] is [[A^-1, 0], [-C^-1 B A^-1, C^-1]].
        L[h:, :h] = -invert(L[h:, h:]) @ L[h:, :h] @ invert(L[:h, :h])
    return L
