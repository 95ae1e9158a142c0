"""The number of groups and their members.

One less an eigenvalue is about the cost of the cut that its eigenvector stands for. So there are at least as many
groups as there are eigenvalues before the steepest rise in that cost.

There are more if the rotation cost of Zelnik-Manor and Perona (2004) allows. If the first c eigenvectors describe c
clean groups, some rotation of them leaves one non-zero entry in each row. The cost J of a rotation Z is the sum of
Z_ij^2 / max_j Z_ij^2. Here it is given as J / n - 1, which is 0 for clean groups. The least J would not do by itself:
it is 0 for the pieces of a disconnected graph, however clearly one of them is in two parts.
"""

import numpy as np

from ...models.frame import Floats
from ...models.runtime.kernels import compiled
from .embedding import EIGENVECTORS, FLOOR, Embedding
from .points import Labels

FREE = 0.006
"""Cuts that cost less than this are all about as good as free."""
STEPS = 12
FINEST = 1e-4
"""A step that lowers the rotation cost by less than this, or than a twentieth of the tolerance, is the last."""
HOPELESS = 1.8
"""A rotation that starts at this many times the tolerance is not refined."""
TINY = np.float32(1e-18)


def choose_groups(embedding: Embedding, tolerance: float, count: int | None = None) -> Labels:
    """A label for each point: of `count` groups, or else of the most whose rotation cost is within `tolerance`."""
    values, vectors = embedding
    most = min(count, len(values)) if count else np.count_nonzero(values[:EIGENVECTORS] > FLOOR)
    labels = np.zeros(len(vectors), np.int64)
    if most > 1:
        cuts = [1 - value + FREE for value in (*values[: most + 1].tolist(), 0.0)]
        least = most if count else max(range(2, most + 1), key=lambda groups: cuts[groups] / cuts[groups - 1])
        columns, enough = np.ascontiguousarray(vectors.T[:most]), max(FINEST, tolerance / 20)
        for groups in range(most, least - 1, -1):
            wanted = tolerance if groups > least else float(groups)
            if _align(columns[:groups], labels, enough, wanted) <= wanted:
                break
    return labels


@compiled(fastmath=True, error_model="numpy")
def _align(columns: Floats, labels: Labels, enough: float, wanted: float) -> float:
    """Lower the cost for these [eigenvector, point], fill in the labels and return the cost.

    The start is a pivoted QR decomposition, which depends on neither the signs nor the basis of the eigenvectors.
    Each step then turns every pair of axes by its own Newton step, until one gains less than `enough`, or it is plain
    that the cost will stay above what is `wanted`.
    """
    count, size = columns.shape
    z = np.zeros((count, size), np.float32)
    length, top, axis = np.zeros(size, np.float32), np.zeros(size, np.float32), np.zeros(size, np.float32)
    for a in range(count):
        for i in range(size):
            z[a, i] = columns[a, i]
            length[i] += columns[a, i] * columns[a, i]
            top[i] = length[i]
    for a in range(count - 1):
        pivot, most = 0, top[0]
        for i in range(size):
            if top[i] > most:
                pivot, most = i, top[i]
        for b in range(a + 1, count):
            _turn(z, a, b, z[a, pivot], z[b, pivot])
        for i in range(size):
            top[i] -= z[a, i] * z[a, i]
    best = 0.0
    for step in range(STEPS):
        for i in range(size):
            top[i] = TINY
        for a in range(count):
            for i in range(size):
                square = z[a, i] * z[a, i]
                axis[i] = np.float32(a) if square > top[i] else axis[i]
                top[i] = square if square > top[i] else top[i]
        cost = 0.0
        for i in range(size):
            cost += (length[i] / top[i] - 1 if top[i] > TINY else count - 1) / size
        gain = best - cost if step else np.inf
        if gain > 0:
            best = cost
            for i in range(size):
                labels[i] = axis[i]
        if gain < enough or best - gain > wanted or not enough < best < HOPELESS * wanted:
            break
        slope, curve = np.zeros((count, count), np.float32), np.zeros((count, count), np.float32)
        for i in range(size):
            if top[i] > TINY:
                a = labels[i]
                inverse, ratio = np.float32(1) / z[a, i], length[i] / top[i]
                for b in range(count):
                    tangent = z[b, i] * inverse
                    slope[a, b] += ratio * tangent
                    curve[a, b] += ratio * (np.float32(1) + np.float32(3) * tangent * tangent)
        for a in range(count):
            for b in range(a + 1, count):
                _turn(z, a, b, curve[a, b] + curve[b, a], slope[a, b] - slope[b, a])
    return best


@compiled(fastmath=True, error_model="numpy")
def _turn(z: Floats, a: int, b: int, along: np.float32, across: np.float32) -> None:
    """A Givens rotation that lays axis `a` in the direction (along, across) of the plane of `a` and `b`."""
    norm = (along * along + across * across) ** np.float32(0.5)
    if norm > TINY:
        cos, sin = along / norm, across / norm
        for i in range(z.shape[1]):
            z[a, i], z[b, i] = cos * z[a, i] + sin * z[b, i], cos * z[b, i] - sin * z[a, i]
