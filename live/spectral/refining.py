"""Eigenvectors that follow a matrix as it changes a little at a time, by subspace iteration.

They are kept as the eigenvectors of the random walk D^-1 W, which change less with the degrees than those of the
embedding do.
"""

import numpy as np
from scipy.linalg import lapack

from ...models.frame import Doubles, Floats
from ...models.runtime.kernels import compiled
from .embedding import EIGENVECTORS, FLOOR, Embedding, exact_embedding
from .points import Labels

CARRIED = 23
"""The vectors that are followed. The spare ones speed up the rest. One more is a width that suits BLAS."""
SCOUTS = 4
STIR, TRACE = 0.2, 0.001
"""Noise at each new point. The last few vectors get much, so that they find groups that the others know nothing of."""
MUCH_NEW = 0.06
"""When a larger share of the points is new, the vectors take a step before they are sorted out."""
PASSES = 6
RESIDUAL = 0.1
"""Another pass is made while a vector that matters is further than this from being an eigenvector."""
LOWEST = -0.1
"""No eigenvalue lies below this, but for what events do."""
FEW = 40
"""Up to this many points are decomposed directly."""


class Refiner:
    """The leading eigenvectors of a matrix of up to `slots` points."""

    def __init__(self, slots: int) -> None:
        self._block = np.zeros((CARRIED + 1, slots), np.float32)
        """The vectors, and then a row that marks the slots in use, whose product with the matrix is the degrees."""
        self._values = np.zeros(CARRIED, np.float32)
        self._noise = np.random.default_rng(0).standard_normal((CARRIED, slots), np.float32)
        self._noise *= np.repeat([TRACE, STIR], [CARRIED - SCOUTS, SCOUTS])[:, None]
        self._ridge = 1 + 1e-5 * np.eye(CARRIED + 1, dtype=np.float32)
        """Keeps the vectors' Gram matrix definite when one depends on the others."""
        self._new = 0

    def forget(self, slots: Labels) -> None:
        self._block[:, slots] = 0

    def admit(self, slots: Labels, rows: Floats) -> None:
        """Guess the vectors at new points from their neighbours'. `rows` are the points' affinities."""
        _guess(self._block, slots, rows @ self._block[:, : rows.shape[1]].T, self._values, self._noise)
        self._new = len(slots)

    def refine(self, matrix: Floats, tied: Floats) -> Embedding:
        """For the slots in use. `tied` is the part of each slot's degree that events gave."""
        block = self._block[:, : len(matrix)]
        slots = block[-1].nonzero()[0]
        if len(slots) <= FEW:
            return self._decompose(matrix[slots][:, slots].astype(np.float64), slots)
        walk, embedded = block[:-1], np.empty((CARRIED, len(matrix)), np.float32)
        if self._new > MUCH_NEW * len(slots):
            products = block @ matrix
            _step(self._block, walk.copy(), products, products[-1], tied, self._values, embedded)
        for _ in range(PASSES):
            products = block @ matrix
            images, degrees = products[:-1], products[-1]
            projected, gram = products @ block.T, (block * degrees) @ block.T * self._ridge
            values, mixes, _ = lapack.ssygv(projected[:-1, :-1], gram[:-1, :-1])
            self._values, mixes = values[::-1].copy(), mixes.T[::-1].copy()
            if _step(self._block, mixes @ walk, mixes @ images, degrees, tied, self._values, embedded) < RESIDUAL:
                break
        return Embedding(self._values, (embedded if len(slots) == len(matrix) else embedded.take(slots, axis=1)).T)

    def _decompose(self, matrix: Doubles, slots: Labels) -> Embedding:
        embedding = exact_embedding(matrix)
        found = min(len(slots), CARRIED)
        self._block[:-1, slots] = self._noise[:, slots]
        self._block[:found, slots] = embedding.vectors.T[:found] / np.sqrt(matrix.sum(axis=1))
        self._values[:found] = embedding.values[:found]
        return embedding


@compiled(fastmath=True, error_model="numpy")
def _guess(block: Floats, slots: Labels, sums: Floats, values: Floats, noise: Floats) -> None:
    """`sums` are [new point, row of `block`], over the older points and weighted by affinity."""
    for point in range(len(slots)):
        slot, degree = slots[point], sums[point, CARRIED] + 0.01
        for k in range(CARRIED):
            block[k, slot] = sums[point, k] / degree / (0.5 + 0.5 * values[k]) + noise[k, slot] / (degree + 1) ** 0.5
        block[CARRIED, slot] = 1


@compiled(fastmath=True, error_model="numpy")
def _step(
    block: Floats, vectors: Floats, images: Floats, degrees: Floats, tied: Floats, values: Floats, embedded: Floats
) -> float:
    """A step of the power method, shifted to the middle of the eigenvalues that are not wanted.

    `images` are the products of `vectors` with the matrix. The better vectors go into `block`, and times the root of
    the degrees into `embedded`. Returns the worst residual, before the step, of a vector that may mark a group.
    """
    size, lowest = len(degrees), LOWEST
    inverse, root = np.zeros(size, np.float32), np.zeros(size, np.float32)
    for i in range(size):
        if block[CARRIED, i]:
            inverse[i], root[i] = 1 / degrees[i], degrees[i] ** 0.5
            lowest = min(lowest, LOWEST - tied[i] / degrees[i])
    shift, worst = (lowest + min(values[-1], FLOOR)) / 2, 0.0
    for k in range(CARRIED):
        value, gain, residual = values[k], np.float32(1 / max(values[k] - shift, 0.3)), np.float32(0)
        for i in range(size):
            error = images[k, i] * inverse[i] - value * vectors[k, i]
            block[k, i] = vectors[k, i] + gain * error
            embedded[k, i] = block[k, i] * root[i]
            residual += error * error * degrees[i]
        if k < EIGENVECTORS and value > FLOOR - 0.1:
            worst = max(worst, float(residual**0.5))
    return worst
