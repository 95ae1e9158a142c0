"""The paper's method from end to end, on points that are all known."""

import numpy as np
from numpy.typing import NDArray

from ...models.frame import Floats
from .affinity import affinity
from .embedding import EIGENVECTORS, Embedding, exact_embedding, iterative_embedding
from .factored import FactoredAffinity
from .points import ABSENT, Labels, Points
from .rotation import FREE, choose_groups

SMALL = 500
"""Up to this many points, the dense matrix is as quick."""
ALIKE = 0.98
"""The cosine above which two points of the embedding lie in one direction."""
LEADERS = 32
"""The pieces that are looked for at a time."""


def embed(points: Points, sigma: float, matrix: NDArray[np.float64] | None = None) -> Embedding:
    if len(points) <= SMALL:
        return exact_embedding(affinity(points, sigma) if matrix is None else matrix)
    multiply = FactoredAffinity(points, sigma) if matrix is None else matrix.astype(np.float32).dot
    return iterative_embedding(multiply, len(points))


def cluster(
    points: Points,
    sigma: float,
    tolerance: float = 0.001,
    *,
    count: int | None = None,
    matrix: NDArray[np.float64] | None = None,
) -> Labels:
    """Labels as [sample, agent], before smoothing. `count` fixes the number of groups, and `matrix` is an affinity
    to use in place of the paper's.

    >>> positions = np.tile([[0.0, 0], [1, 0], [50, 0]], (2, 1, 1))
    >>> cluster(Points(positions), sigma=5).tolist()
    [[0, 0, 1], [0, 0, 1]]
    """
    if not len(points):
        return np.full(points.present.shape, ABSENT)
    count = count and min(count, len(points))
    embedding = embed(points, sigma, matrix)
    free = embedding.values > 1 - FREE
    if count is None and np.count_nonzero(free) > EIGENVECTORS:
        return renumber(points.grid(_pieces(embedding.vectors[:, free])))
    return renumber(points.grid(choose_groups(embedding, tolerance, count)))


def _pieces(vectors: Floats) -> Labels:
    """For a graph in more pieces than there are eigenvectors. Rows of one piece all point the same way."""
    rows = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-20)
    labels = np.full(len(rows), ABSENT)
    while (left := np.flatnonzero(labels == ABSENT)).size:
        leaders = left[:LEADERS]
        alike = rows[left] @ rows[leaders].T > ALIKE
        np.fill_diagonal(alike, True)
        labels[left] = np.where(alike.any(axis=1), leaders[alike.argmax(axis=1)], ABSENT)
    return labels


def renumber(labels: Labels) -> Labels:
    """Number the groups from 0 in the order in which they first appear."""
    present = labels != ABSENT
    _, first, inverse = np.unique(labels[present], return_index=True, return_inverse=True)
    numbered = labels.copy()
    numbered[present] = np.argsort(np.argsort(first))[inverse]
    return numbered
