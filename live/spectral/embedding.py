"""Shi and Malik's embedding: the leading eigenvectors of D^-1/2 W D^-1/2, where D holds the degrees of W."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from ...models.frame import Floats

EIGENVECTORS = 15
WIDTH = 24
"""The vectors that iterative solvers carry. The spare ones speed up the rest."""
FLOOR = 0.5
"""A smaller eigenvalue marks no group: cutting one standing agent's history in half would do about as well."""
BLOCKS = 10
"""The most blocks in a Krylov basis before it restarts."""
RESTARTS = 12


class Embedding(NamedTuple):
    values: NDArray[np.float64]
    """Falling."""
    vectors: Floats
    """[point, eigenvector]."""


def exact_embedding(matrix: NDArray[np.float64]) -> Embedding:
    size = len(matrix)
    scale = matrix.sum(axis=1) ** -0.5
    values, vectors = linalg.eigh(matrix * scale * scale[:, None], driver="evd", overwrite_a=True, check_finite=False)
    kept = min(size, WIDTH)
    return Embedding(values[::-1][:kept], vectors[:, ::-1][:, :kept].astype(np.float32))


def krylov_embedding(multiply: Callable[[Floats], Floats], size: int, tolerance: float = 2e-4) -> Embedding:
    """Block Lanczos from a fixed start. Unlike the one-vector kind, it finds every copy of a repeated eigenvalue,
    as a disconnected graph has. `size` must be well above BLOCKS * WIDTH."""
    scale = multiply(np.ones((size, WIDTH), np.float32))[:, :1] ** -0.5
    basis = np.empty((BLOCKS * WIDTH, size), np.float32)
    images = np.empty_like(basis)
    projected = np.zeros((len(basis), len(basis)))
    random = np.random.default_rng(0)
    block = random.standard_normal((WIDTH, size), np.float32)
    block[0] = 1 / scale[:, 0]
    used = 0
    for _ in range(RESTARTS * BLOCKS):
        for _ in range(2):
            block = _orthonormal(block - (block @ basis[:used].T) @ basis[:used])
        new = slice(used, used + WIDTH)
        basis[new], images[new] = block, (scale * multiply(scale * block.T)).T
        used += WIDTH
        projected[new, :used] = images[new] @ basis[:used].T
        block = images[new] - projected[new, :used].astype(np.float32) @ basis[:used]
        if used < 5 * WIDTH:
            continue
        values, turn = np.linalg.eigh(projected[:used, :used])
        values, turn = values[::-1], np.ascontiguousarray(turn[:, ::-1].T, np.float32)
        residuals = np.linalg.norm(turn[:EIGENVECTORS, new] @ block, axis=1)
        if residuals[: np.count_nonzero(values > FLOOR) + 1].max() < tolerance:
            break
        if used == len(basis):
            kept = 3 * WIDTH
            basis[:kept], images[:kept] = turn[:kept] @ basis, turn[:kept] @ images
            projected[:kept, :kept] = np.diag(values[:kept])
            used, turn = kept, np.eye(kept, dtype=np.float32)
    return Embedding(values[:WIDTH], (turn[:WIDTH] @ basis[: turn.shape[1]]).T)


def _orthonormal(rows: Floats) -> Floats:
    """Rows that depend on the others come out as rounding noise, which serves as a fresh direction."""
    wide = rows.astype(np.float64)
    values, turn = np.linalg.eigh(wide @ wide.T)
    return ((turn / np.sqrt(np.maximum(values, 1e-14 * values[-1] + 1e-60))).T @ wide).astype(np.float32)
