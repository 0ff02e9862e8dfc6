"""Inverting a positive semidefinite matrix, with NumPy alone."""

from contextlib import suppress

import numpy as np

from ..numerics import Array
from .coordinates import Linear

SMALL = 80  # a larger matrix costs too much to renew often, so it will repay its inverse


def inverse(H: Array, stiff: bool = True) -> Linear:
    """The function G -> G H^-1, for H or each of a stack, with a ridge that outweighs rounding.

    It may overwrite H.
    """
    ridge, dtype = 100 * np.finfo(H.dtype).eps, H.dtype
    if len(H) <= SMALL and not stiff:
        H = np.ascontiguousarray(H, float)
        H.ravel()[:: len(H) + 1] *= 1 + ridge
        return lambda G: np.linalg.solve(H, G.T).T
    scale = H.diagonal(0, -2, -1)[..., None, :] ** -0.5
    for _ in range(8):
        R = H * scale
        R *= scale.mT
        np.einsum("...ii->...i", R)[:] = 1 + ridge
        with suppress(np.linalg.LinAlgError):
            invert_cholesky(R)
            break
        ridge *= 100
    R *= scale
    return lambda G: G.astype(dtype, copy=False) @ R.mT @ R


def invert_cholesky(H: Array) -> None:
    """Overwrite H = L L^T with the inverse of L.

    NumPy has no triangular solver and its general inverse is slow. Halving the matrix leaves
    nearly all the work to matrix products.
    """
    if (half := H.shape[-1] // 2) <= 16:
        H[:] = np.linalg.inv(np.linalg.cholesky(H))
        return
    A, B, D = H[..., :half, :half], H[..., half:, :half], H[..., half:, half:]
    invert_cholesky(A)
    L = B @ A.mT
    D -= L @ L.mT
    invert_cholesky(D)
    B[:] = -D @ (L @ A)
    H[..., :half, half:] = 0
