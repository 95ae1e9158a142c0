"""Standing in for a crowd: agents that are close together become one point, which weighs as much as they all do."""

from typing import NamedTuple

import numpy as np

from ...models.frame import Doubles
from .points import Labels

FINEST = 0.5
"""The side of a clump's square, in sigmas, unless there would be too many."""
COARSER = 1.25


class Clumps(NamedTuple):
    places: Doubles
    """[clump, 2]: the mean of its agents."""
    masses: Labels
    """How many agents each has."""
    of_agents: Labels


def clump(places: Doubles, most: int) -> Clumps:
    """Gather [agent, 2], in sigmas, by the squares of the finest grid that leaves at most `most` clumps.

    >>> clump(np.array([[0.1, 0], [9, 0], [0.3, 0]]), most=5).places.tolist()
    [[0.2, 0.0], [9.0, 0.0]]
    """
    x, y = places.T
    across, down, side = x - x.min(), y - y.min(), FINEST
    while True:
        rows = np.floor(down / side)
        squares = np.floor(across / side) * (rows.max() + 1) + rows
        _, of_agents, masses = np.unique(squares, return_inverse=True, return_counts=True)
        if len(masses) <= most:
            sums = np.column_stack([np.bincount(of_agents, x), np.bincount(of_agents, y)])
            return Clumps(sums / masses[:, None], masses, of_agents)
        side *= max(COARSER, (len(masses) / most) ** 0.5)
