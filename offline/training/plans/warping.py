"""Dynamic time warping: comparing sequences that go through the same moments at different paces."""

import numpy as np

from ....models.learned.plan_lens import Array


def squared_distances(first: Array, second: Array) -> Array:
    """[..., i, j] between the rows of [..., i, feature] and of [..., j, feature]."""
    lengths = (first**2).sum(axis=-1)[..., :, None] + (second**2).sum(axis=-1)[..., None, :]
    return np.maximum(lengths - 2 * first @ second.swapaxes(-1, -2), 0)


def align(first: Array, second: Array) -> Array:
    """[..., i]: for each moment of the first, one of the second, never going back, at the least total distance."""
    totals = _totals(squared_distances(first, second))
    moments = np.arange(second.shape[-2])
    chosen = [totals.pop().argmin(axis=-1)]
    for total in reversed(totals):
        chosen.append(np.where(moments <= chosen[-1][..., None], total, np.inf).argmin(axis=-1))
    return np.stack(chosen[::-1], axis=-1)


def separations(firsts: Array, seconds: Array) -> Array:
    """[first, second]: the root mean square distance between sequences once aligned, taken both ways."""
    rows = []
    for first in firsts:
        costs = squared_distances(seconds.reshape(-1, first.shape[-1]), first).reshape(len(seconds), -1, len(first))
        rows.append(sum(_totals(way)[-1].min(axis=-1) / way.shape[1] for way in (costs, costs.swapaxes(1, 2))) / 2)
    return np.sqrt(rows)


def _totals(costs: Array) -> list[Array]:
    totals = [costs[..., 0, :]]
    for moment in range(1, costs.shape[-2]):
        totals.append(costs[..., moment, :] + np.minimum.accumulate(totals[-1], axis=-1))
    return totals
