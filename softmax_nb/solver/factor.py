"""Solving with a positive semidefinite matrix H, in NumPy alone.

The Cholesky factor of H is a kind of square root: the lower triangular L with L L^T = H. Given
its inverse R, the solution of H x = v is R^T R v, which takes only two products.
"""

import numpy as np

from ..numerics import Array

# Each diagonal entry is raised by this fraction, which outweighs the matrix's rounding error.
RELATIVE_SHIFT = 1e-14
# If it does not, the fraction grows by this factor. Seven such tries would double the diagonal.
SHIFT_GROWTH = 100
# This shift is about the least that float64 holds. It is enough to make a row of zeros invertible.
LEAST_SHIFT = 1e-300
# A triangular matrix is quicker to invert by halves if each half has more rows than this.
SMALLEST_HALF = 20


def raise_diagonal(H: Array, shift: float, fraction: float = RELATIVE_SHIFT) -> Array:
    """H with each diagonal entry raised by a fraction of itself, and then by `shift`.

    That makes it invertible, even if a class is fitted so well that its bias has no curvature.
    """
    return H + np.diag(fraction * H.diagonal() + shift)


def inverse_root(H: Array, shift: float = LEAST_SHIFT, fraction: float = RELATIVE_SHIFT) -> Array:
    """The lower triangular R with R^T R = H^-1, once H's diagonal has been raised."""
    try:
        return invert(np.linalg.cholesky(raise_diagonal(H, shift, fraction)))
    except np.linalg.LinAlgError:  # Rounding error has left some curvature negative.
        return inverse_root(H, shift, SHIFT_GROWTH * fraction)


def invert(L: Array) -> Array:
    """Invert a lower triangular matrix in place. NumPy's own routine would ignore its zeros."""
    if (h := len(L) // 2) <= SMALLEST_HALF:
        L[:] = np.linalg.inv(L)
    else:  # The inverse of [[A, 0], [B, C]] is [[A^-1, 0], [-C^-1 B A^-1, C^-1]].
        L[h:, :h] = -invert(L[h:, h:]) @ L[h:, :h] @ invert(L[:h, :h])
    return L
