"""The affinity between points: w = exp(-dx^2 / sigma^2) g(dt), plus the importance of events.

The paper's Eq. 10 as printed gives any two simultaneous points affinity 1, against its own Eq. 5. Here g(0) = 1.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.spatial.distance import cdist

from .points import ABSENT, DEPTH, Points, temporal


def event_affinity(points: Points) -> sparse.csr_array:
    """What events add. An event counts in each sample of its depth that has both of its agents."""
    index = np.pad(points.grid(np.arange(len(points))), ((1, 1), (0, 0)), constant_values=ABSENT)
    ties = np.array(points.ties, float).reshape(-1, 4)
    sample, agent, other = ties[:, :3].T.astype(int)
    rows = sample + 1 + np.array(DEPTH)[:, None]
    first, second = index[rows, agent], index[rows, other]
    both = (first != ABSENT) & (second != ABSENT)
    weights = np.broadcast_to(ties[:, 3], both.shape)[both]
    half = sparse.csr_array((weights, (first[both], second[both])), shape=(len(points), len(points)))
    return half + half.T


def affinity(points: Points, sigma: float) -> NDArray[np.float64]:
    """The whole matrix, exactly. It takes 8 n^2 bytes."""
    matrix = cdist(points.xy / sigma, points.xy / sigma, "sqeuclidean")
    np.exp(np.negative(matrix, out=matrix), out=matrix)
    samples = np.arange(len(points.positions))
    matrix *= temporal(samples[:, None] - points.sample)[points.sample]
    return _with_events(matrix, points)


def euclidean_affinity(points: Points, sigma: float, speed: float = 1.0) -> NDArray[np.float64]:
    """What the paper argues against: time as a third axis of Eq. 3, on which a sample is `speed` units of length."""
    places = np.column_stack([points.xy, speed * points.sample]) / sigma
    return _with_events(np.exp(-cdist(places, places, "sqeuclidean")), points)


def _with_events(matrix: NDArray[np.float64], points: Points) -> NDArray[np.float64]:
    events = event_affinity(points).tocoo()
    matrix[events.row, events.col] += events.data
    return matrix
