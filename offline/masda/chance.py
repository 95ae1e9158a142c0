"""How often a path would occur if the team had no plays."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammainc

from ...models.distance import Doubles
from .abstraction import AbstractGraph
from .actiongraph import Indices

SAMPLE = 200
BANDS = 8


def lifts(abstract: AbstractGraph) -> Doubles:
    """For each action, how much likelier the node after it is than a node drawn from anywhere, by nearness alone.

    In this null model a chain goes on to any action that begins about as far away as next actions usually do.
    """
    graph, node = abstract.graph, abstract.node
    centres = (np.bincount(node, graph.origin.real) + 1j * np.bincount(node, graph.origin.imag)) / abstract.sizes
    linked = np.flatnonzero(graph.ahead > 0)
    hops = np.abs(centres[node[linked]] - centres[node[linked + 1]])
    edges = np.unique(np.sort(hops)[np.arange(1, BANDS) * len(hops) // BANDS])
    bands = np.searchsorted(edges, hops)
    sample = centres[np.sort(node)[:: len(node) // SAMPLE + 1]]
    around = np.searchsorted(edges, np.abs(centres[:, None] - sample))
    offered = np.bincount(around.ravel(), np.repeat(abstract.sizes, len(sample)), BANDS) / len(sample)
    appeal = np.bincount(bands, minlength=BANDS) / np.maximum(offered, 1)
    usual = (appeal[around].sum(axis=1) + appeal.max()) / (len(sample) + 1)
    result = np.zeros(len(node))
    result[linked] = appeal[bands] / usual[node[linked]] * len(linked) / len(node)
    return result


def tail(seen: Indices, expected: Doubles) -> Doubles:
    """The Poisson probability of at least so many."""
    return gammainc(seen, expected)


def surprising(seen: Indices, expected: Doubles, paths: int, tolerated: float) -> NDArray[np.bool_]:
    """Which counts to believe, so that about `tolerated` pass by chance among all the paths that might have occurred.

    It is Bonferroni's correction, with each possible path's share of the error in proportion to its expected count.
    """
    return tail(seen, expected) <= tolerated * expected / paths
