"""Products with the affinity matrix in linear time and memory, without ever forming it.

Space: a Gaussian is the overlap of two narrower ones, so each point spreads onto the nearby nodes of a grid, and two
points meet at the nodes that they share. Time: dt^-1/2 is close to a short sum of exponentials, each of which is a
running total. One pass forwards and one backwards over each node's visitors then does the work of every pair.
"""

import numpy as np
from numpy.typing import NDArray

from ...models.frame import Floats
from ...models.runtime.kernels import compiled
from .affinity import event_affinity
from .points import Points, temporal

SPACING = 0.62
"""Between grid nodes, in sigmas."""
REACH = 1.75
"""How far a point spreads, in sigmas."""
RATIO = 4.5
"""Between the rates of successive exponentials."""


class FactoredAffinity:
    """Multiplies blocks of vectors. Each entry of the matrix is within 0.01 of the exact one."""

    def __init__(self, points: Points, sigma: float) -> None:
        self._point, self._share, node = _spread(points.xy / sigma)
        sample = points.sample[self._point]
        new_node = np.diff(node, prepend=-1) != 0
        visits = np.flatnonzero(new_node | (np.diff(sample, prepend=-1) != 0))
        self._visits = np.append(visits, len(node))
        self._nodes = np.append(np.flatnonzero(new_node[visits]), len(visits))
        self._samples = sample[visits]
        self._weights, self._decay = _exponentials(len(points.positions))
        self._events = event_affinity(points).astype(np.float32)

    def __call__(self, block: Floats) -> Floats:
        block = np.ascontiguousarray(block, np.float32)
        out = self._events @ block
        _multiply(
            block, out, self._point, self._share, self._visits, self._nodes, self._samples, self._weights, self._decay
        )
        return out


def _spread(xy: NDArray[np.float64]) -> tuple[NDArray[np.int64], Floats, NDArray[np.int64]]:
    """Each point's share in each nearby node, ordered by node and then by point."""
    cell = np.rint(xy / SPACING)
    steps = np.arange(-round(REACH / SPACING), round(REACH / SPACING) + 1)
    gaps = (((cell * SPACING - xy)[:, :, None] + steps * SPACING) ** 2).astype(np.float32)
    squared = gaps[:, 0, :, None] + gaps[:, 1, None, :]
    near = squared < REACH**2
    point, across, down = np.nonzero(near)
    share = np.exp(-2 * squared[near]) * np.float32(2 * SPACING / np.sqrt(np.pi))
    # Numbering only the grid lines in use keeps the keys small however far apart the points are.
    x, y = (np.unique(cell[:, axis, None] + steps, return_inverse=True)[1].reshape(len(xy), -1) for axis in (0, 1))
    node = x[point, across] * (y.max() + 1) + y[point, down]
    order = np.argsort(node.astype(np.min_scalar_type(node.max())), kind="stable")
    return point[order], share[order], node[order]


def _exponentials(samples: int) -> tuple[Floats, Floats]:
    """Weights, and decays by gap, such that `decay[dt] @ weights` is g(dt) for every dt from 1."""
    gaps = np.arange(max(samples, 16))
    rates = 1.8 / RATIO ** np.arange(np.ceil(np.log(12 * len(gaps)) / np.log(RATIO)) + 1)
    decay = np.exp(-np.minimum(gaps[:, None] * rates, 30))
    # Relative errors, with each octave of gaps counting alike.
    emphasis = temporal(gaps[1:])
    weights = np.linalg.lstsq(decay[1:], emphasis, rcond=None)[0]
    return weights.astype(np.float32), decay.astype(np.float32)


@compiled(fastmath=True)
def _multiply(
    block: Floats,
    out: Floats,
    point: NDArray[np.int64],
    share: Floats,
    visits: NDArray[np.int64],
    nodes: NDArray[np.int64],
    samples: NDArray[np.int64],
    weights: Floats,
    decay: Floats,
) -> None:
    """A visit is all the entries of one node in one sample. `visits` and `nodes` hold where each begins."""
    width = block.shape[1]
    given = np.empty((len(decay), width), np.float32)
    taken = np.empty((len(decay), width), np.float32)
    totals = np.empty((len(weights), width), np.float32)
    for node in range(len(nodes) - 1):
        first, count = nodes[node], nodes[node + 1] - nodes[node]
        for visit in range(count):
            for k in range(width):
                given[visit, k] = 0
            for entry in range(visits[first + visit], visits[first + visit + 1]):
                row, part = np.uint64(point[entry]), share[entry]
                for k in range(width):
                    given[visit, k] += part * block[row, k]
            for k in range(width):
                taken[visit, k] = given[visit, k]
        for backwards in range(2):
            totals.fill(0)
            for step in range(1, count):
                visit = count - 1 - step if backwards else step
                last = visit + 1 if backwards else visit - 1
                gap = abs(samples[first + visit] - samples[first + last])
                for term in range(len(weights)):
                    fade, weight = decay[gap, term], weights[term]
                    for k in range(width):
                        total = fade * (totals[term, k] + given[last, k])
                        totals[term, k] = total
                        taken[visit, k] += weight * total
        for visit in range(count):
            for entry in range(visits[first + visit], visits[first + visit + 1]):
                row, part = np.uint64(point[entry]), share[entry]
                for k in range(width):
                    out[row, k] += part * taken[visit, k]
