"""Solving with a positive semidefinite matrix, in NumPy alone."""

import numpy as np

from ..numerics import Array
from .coordinates import Linear

SMALL = 80  # a larger matrix costs too much to renew often, so it will repay keeping its factor
BLOCK = 48  # NumPy has no triangular solver, so blocks of this size are inverted


def inverse(H: Array, stiff: bool = True, ridge: float = 100) -> Linear:
    """The function G -> G H^-1, for H or each of a stack. H gains a ridge, in rounding errors."""
    np.einsum("...ii->...i", H)[:] *= 1 + ridge * np.finfo(H.dtype).eps
    if len(H) <= SMALL and not stiff:
        return lambda G: np.linalg.solve(H, G.T).T
    try:
        U = np.linalg.cholesky(H).mT
    except np.linalg.LinAlgError:
        return inverse(H, stiff, 100 * ridge)
    cuts = [slice(i, i + BLOCK) for i in range(0, H.shape[-1], BLOCK)]
    blocks = [(b, np.linalg.inv(U[..., b, b])) for b in cuts]

    def solve(G: Array) -> Array:
        D = G.astype(U.dtype)
        for b, R in blocks:
            D[..., b] = (D[..., b] - D[..., : b.start] @ U[..., : b.start, b]) @ R
        for b, R in reversed(blocks):
            D[..., b] = (D[..., b] - D[..., b.stop :] @ U[..., b, b.stop :].mT) @ R.mT
        return D

    return solve
