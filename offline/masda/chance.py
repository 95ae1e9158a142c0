"""Telling plays from paths that are frequent only by chance.

In the null model a team has no plays: a chain goes on to any action that begins about as far away as next actions do.
"""

import numpy as np
from scipy.special import gammainc

from ...models.learned.distance import Doubles
from .actiongraph import ActionGraph, Flags, Indices
from .paths import Paths

SAMPLE = 100
BANDS = 6
EXTENSION = 0.1
"""The significance that a path needs over the path one step shorter, at either end."""
PLAIN_RUNS, PLAIN_SHARE = 3, 0.7
"""A path needs no test if it was run so often, and by this share of all that took its first two steps. Where a side
does little else, the null model is made of that path, and so expects it."""


def lifts(graph: ActionGraph) -> Doubles:
    """For each action, how much likelier the null model makes its successor than an action drawn from anywhere."""
    linked = np.flatnonzero(graph.ahead > 0)
    hops = np.abs(graph.origin[linked] - graph.origin[linked + 1])
    edges = np.unique(np.sort(hops)[np.arange(1, BANDS) * len(hops) // BANDS])
    bands, sample = np.searchsorted(edges, hops), graph.origin[:: len(graph) // SAMPLE + 1]
    around = np.searchsorted(edges, np.abs(graph.origin[linked, None] - sample))
    appeal = np.bincount(bands, minlength=BANDS) / (np.bincount(around.ravel(), minlength=BANDS) / len(sample) + 1)
    usual = (appeal[around].sum(axis=1) + appeal.max()) / (len(sample) + 1)
    result = np.zeros(len(graph))
    result[linked] = appeal[bands] / usual * len(linked) / len(graph)
    return result


def believable(paths: Paths, lift: Doubles, near: Indices, begun: Indices, later: Indices, rate: float) -> Flags:
    """Which paths to keep, so that about `rate` of those kept are due to chance. The counts are `Paths.matches`.

    Counts are taken as Poisson. The test is Benjamini and Hochberg's over all the paths that might have occurred, each
    weighted by its expected count.
    """
    graph, seen = paths.graph, begun[:, -1]
    hops = [np.bincount(paths.labels, lift[paths.firsts + step]) / paths.strong for step in range(paths.length - 1)]
    onward = np.transpose(hops) * np.maximum(near[:, 1:], 1) / len(graph)
    expected = begun[:, 0] * onward.prod(axis=1)
    after_head, before_tail = begun[:, -2] * onward[:, -1], later * hops[0] * begun[:, 0] / len(graph)
    adds = gammainc(seen, np.maximum(after_head, before_tail)) <= EXTENSION
    adjusted = gammainc(seen, expected) / expected * np.count_nonzero(graph.ahead >= paths.length - 1)
    ranked = np.sort(adjusted[adds])
    passing = ranked[ranked <= rate * np.arange(1, len(ranked) + 1)]
    plain = (paths.strong >= PLAIN_RUNS) & (seen >= PLAIN_SHARE * begun[:, 1])
    return plain | adds & (adjusted <= passing.max(initial=-1))
