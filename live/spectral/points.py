"""What is clustered: one point for each agent and sample, and the events that tie agents together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.int64]
ABSENT = -1
"""The label of an agent in a sample from which it is missing."""
DEPTH = (-1, 0, 1)
"""An event also ties its agents in the previous and the next sample."""


def temporal(gap: NDArray[np.int64]) -> NDArray[np.float64]:
    """g(dt): how the affinity of two points fades with the samples between them."""
    return 1 / np.sqrt(np.maximum(np.abs(gap), 1))


class Tie(NamedTuple):
    """An event between two agents, with its importance."""

    sample: int
    agent: int
    other: int
    weight: float


@dataclass(frozen=True)
class Points:
    positions: NDArray[np.float64]
    """[sample, agent, 2], NaN where the agent is absent."""
    ties: Sequence[Tie] = ()

    @cached_property
    def present(self) -> NDArray[np.bool_]:
        """[sample, agent]. Points are numbered in this order, so `grid[present]` has one entry a point."""
        return np.asarray(np.isfinite(self.positions).all(axis=2))

    @cached_property
    def xy(self) -> NDArray[np.float64]:
        return self.positions[self.present]

    @cached_property
    def sample(self) -> NDArray[np.int64]:
        return np.nonzero(self.present)[0]

    def __len__(self) -> int:
        return len(self.sample)

    def grid(self, values: Labels) -> Labels:
        """From one value a point to [sample, agent]."""
        grid = np.full(self.present.shape, ABSENT)
        grid[self.present] = values
        return grid

    def without_events(self, share: float, seed: int = 0) -> Points:
        """The same points with a random share of the events deleted, as in the paper's Figure 6."""
        order = np.random.default_rng(seed).permutation(len(self.ties))
        return replace(self, ties=[self.ties[index] for index in sorted(order[round(share * len(order)) :])])
