"""The number of groups and their members, by the rotation cost of Zelnik-Manor and Perona (2004).

If the first c eigenvectors describe c clean groups, some rotation of them leaves one non-zero entry in each row. The
cost J of a rotation Z is the sum of Z_ij^2 / max_j Z_ij^2. Here it is given as J / n - 1, which is 0 for clean groups.
"""

import numpy as np
from numpy.typing import NDArray

from ...models.frame import Floats
from ...models.runtime.kernels import compiled
from .embedding import EIGENVECTORS, FLOOR, Embedding
from .points import ABSENT, Labels

TIED = 1e-5
"""Eigenvalues this close cannot be told apart, so no count may fall between them."""
STEPS = 12
FINEST = 1e-4


def choose_groups(embedding: Embedding, tolerance: float, count: int | None = None) -> Labels:
    """A label for each point: of `count` groups, or else of the most whose cost is within `tolerance` of the least."""
    values, vectors = embedding
    if count is None and len(values) > EIGENVECTORS and values[EIGENVECTORS] > 1 - 10 * TIED:
        return _pieces(vectors[:, values > 1 - 10 * TIED])
    counts = [count] if count else _counts(values)
    if not counts:
        return np.zeros(len(vectors), np.int64)
    columns = np.ascontiguousarray(vectors[:, : counts[-1]].T)
    labels = np.empty((len(counts), len(vectors)), np.int64)
    enough = max(FINEST, tolerance / 20)
    cost = np.array([_align(columns[:count], row, enough) for count, row in zip(counts, labels, strict=True)])
    return labels[np.flatnonzero(cost <= cost.min() + tolerance)[-1]]


def _counts(values: NDArray[np.float64]) -> list[int]:
    value = [*values.tolist(), 0.0]
    return [
        count
        for count in range(2, min(EIGENVECTORS, len(values)) + 1)
        if value[count - 1] > FLOOR and value[count - 1] - value[count] > TIED
    ]


def _pieces(vectors: Floats) -> Labels:
    """For a graph in more pieces than there are eigenvectors. Rows of one piece all point the same way."""
    rows = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-20)
    labels = np.full(len(rows), ABSENT)
    while (left := np.flatnonzero(labels == ABSENT)).size:
        alike = np.linalg.norm(rows[left] - rows[left[0]], axis=1) < 0.2
        labels[left[alike]] = labels.max() + 1
    return labels


@compiled(fastmath=True, error_model="numpy")
def _align(columns: Floats, labels: Labels, enough: float) -> float:
    """Minimise the cost for these [eigenvector, point], fill in the labels and return the cost.

    The start is a pivoted QR decomposition, which depends on neither the signs nor the basis of the eigenvectors.
    Each step then turns every pair of axes by its own Newton step, until one gains less than `enough`.
    """
    count, size = columns.shape
    z = columns.copy()
    length = np.zeros(size, np.float32)
    for a in range(count):
        for i in range(size):
            length[i] += z[a, i] * z[a, i]
    left = length.copy()
    for a in range(count - 1):
        pivot = np.argmax(left)
        for b in range(a + 1, count):
            _turn(z, a, b, z[a, pivot], z[b, pivot])
        for i in range(size):
            left[i] -= z[a, i] * z[a, i]
    top = np.empty(size, np.float32)
    label = np.empty(size, np.int32)
    slope = np.empty((count, count), np.float32)
    curve = np.empty((count, count), np.float32)
    best = np.inf
    for _ in range(STEPS):
        top.fill(1e-30)
        label.fill(0)
        for a in range(count):
            for i in range(size):
                square = z[a, i] * z[a, i]
                label[i] = a if square > top[i] else label[i]
                top[i] = max(top[i], square)
        cost = 0.0
        for i in range(size):
            cost += length[i] / top[i] if length[i] > 1e-20 else count
        gain = (best - cost) / size
        if cost < best:
            best = cost
            for i in range(size):
                labels[i] = label[i]
        if gain < enough:
            break
        slope.fill(0)
        curve.fill(0)
        for i in range(size):
            if length[i] > 1e-20:
                m = label[i]
                inverse, ratio = np.float32(1) / z[m, i], length[i] / top[i]
                for b in range(count):
                    tangent = z[b, i] * inverse
                    slope[m, b] += ratio * tangent
                    curve[m, b] += ratio * (np.float32(1) + np.float32(3) * tangent * tangent)
        for a in range(count):
            for b in range(a + 1, count):
                _turn(z, a, b, curve[a, b] + curve[b, a], slope[a, b] - slope[b, a])
    return best / size - 1


@compiled(fastmath=True, error_model="numpy")
def _turn(z: Floats, a: int, b: int, along: np.float32, across: np.float32) -> None:
    """A Givens rotation that lays axis `a` in the direction (along, across) of the plane of `a` and `b`."""
    norm = np.sqrt(along * along + across * across)
    if norm > 1e-15:
        cos, sin = along / norm, across / norm
        first, second = z[a], z[b]
        for i in range(len(first)):
            first[i], second[i] = cos * first[i] + sin * second[i], cos * second[i] - sin * first[i]
