"""Shi and Malik's embedding: the leading eigenvectors of D^-1/2 W D^-1/2, where D holds the degrees of W."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg
lazy from scipy.sparse.linalg import lobpcg

from ...models.frame import Floats

EIGENVECTORS = 15
WIDTH = 24
"""The vectors that are found. The spare ones speed up the rest."""
FLOOR = 0.5
"""A smaller eigenvalue marks no group: cutting one standing agent's history in half would do about as well."""
RESIDUAL = 3e-3
"""It leaves eigenvalues within about 1e-5."""
STEPS = 200


class Embedding(NamedTuple):
    values: NDArray[np.floating]
    """Falling."""
    vectors: Floats
    """[point, eigenvector]."""


def exact_embedding(matrix: NDArray[np.float64]) -> Embedding:
    size = len(matrix)
    scale = matrix.sum(axis=1) ** -0.5
    values, vectors = linalg.eigh(matrix * scale * scale[:, None], driver="evd", overwrite_a=True, check_finite=False)
    kept = min(size, WIDTH)
    return Embedding(values[::-1][:kept], vectors[:, ::-1][:, :kept].astype(np.float32))


def iterative_embedding(multiply: Callable[[Floats], Floats], size: int) -> Embedding:
    """By LOBPCG from a fixed start. As a block method, it finds every copy of a repeated eigenvalue, such as a
    disconnected graph has. `multiply` takes [point, vector]."""
    scale = multiply(np.ones((size, 1), np.float32)) ** -0.5
    start = np.random.default_rng(0).standard_normal((size, WIDTH), np.float32)
    # It warns when a spare vector has not converged, and returns the best that it found.
    with warnings.catch_warnings(action="ignore"):
        values, vectors = lobpcg(lambda block: scale * multiply(scale * block), start, tol=RESIDUAL, maxiter=STEPS)
    return Embedding(values, vectors)
