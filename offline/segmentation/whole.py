"""Segmenting a whole match, or a stretch of it, at once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ...live.spectral.clustering import cluster, renumber
from ...live.spectral.points import Labels, Points, Tie
from ...live.spectral.sampling import Sampler
from ...live.spectral.smoothing import smooth
from ...models.action import Scene
from ...models.game import Game
from ...models.grouping import Grouping


@dataclass(frozen=True)
class SampledMatch:
    """A match as the segmentation sees it."""

    points: Points
    """In the source's coordinates."""
    members: list[tuple[int, int]]
    """The side and number of each agent of `points`."""
    times: list[int]
    """The game's clock in each sample."""
    indices: list[int]
    """The index of each sample's frame."""

    def without_events(self, share: float, seed: int = 0) -> SampledMatch:
        return replace(self, points=self.points.without_events(share, seed))


@dataclass(frozen=True)
class Segmentation:
    tracks: SampledMatch
    labels: Labels
    """[sample, agent]: groups from 0, and -1 where the agent is absent."""
    raw: Labels
    """The same before smoothing, with numbers of its own."""

    @property
    def count(self) -> int:
        return int(self.labels.max(initial=-1)) + 1


def sample_tracks(game: Game, scenes: Iterable[Scene], grouping: Grouping | None = None) -> SampledMatch:
    sampler = Sampler(game, grouping or game.grouping)
    taken = [(scene.frame.time, scene.index, sample) for scene in scenes if (sample := sampler.update(scene))]
    agents = max((len(sample.positions) for *_, sample in taken), default=0)
    positions = np.full((len(taken), agents, 2), np.nan)
    ties = []
    for row, (*_, sample) in enumerate(taken):
        positions[row, : len(sample.positions)] = sample.positions
        ties += [Tie(row, *tie) for tie in sample.ties]
    members = [sampler.member(agent) for agent in range(agents)]
    return SampledMatch(
        Points(positions, ties), members, [time for time, *_ in taken], [index for _, index, _ in taken]
    )


def segment_tracks(
    tracks: SampledMatch, grouping: Grouping, count: int | None = None, matrix: NDArray[np.float64] | None = None
) -> Segmentation:
    """`count` fixes the number of groups, which the rotation cost otherwise chooses. `matrix` is an affinity between
    the points to use in place of the paper's, such as `euclidean_affinity`."""
    raw = cluster(tracks.points, grouping.sigma, grouping.tolerance, count=count, matrix=matrix)
    return Segmentation(tracks, renumber(smooth(raw, grouping.hold)), raw)
