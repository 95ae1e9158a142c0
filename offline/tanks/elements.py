"""Scoring the segmentation of the paper's two scenarios against their scripts."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.vq import kmeans, vq

from ...games.tanks.simulator.battle import Battle
from ...games.tanks.simulator.recorder import play
from ...games.tanks.simulator.scenario import load_scenario
from ...live.spectral.affinity import euclidean_affinity
from ...models.runtime.registry import load_game
from ..segmentation.agreement import adjusted_rand, share_kept
from ..segmentation.whole import sample_tracks, segment_tracks

ELEMENTS = {"parallel": 3, "gorge": 2}
"""How many the paper finds."""
DELETED = (0.2, 0.4, 0.6, 0.8, 1.0)
"""Shares of the first scenario's events, for Figure 6."""


@dataclass(frozen=True)
class Elements:
    count: int
    ari: dict[str, float]
    """By method."""
    kept: dict[float, float]
    """The share of points that keep their group, by the share of events deleted."""


def score_elements(task: tuple[str, int]) -> Elements:
    """For a scenario and a seed. The baselines count a second as a metre, and k-means is told how many groups."""
    (name, seed), game = task, load_game("tanks")
    recording = play(Battle(load_scenario(name), seed))
    tracks = sample_tracks(game, game.detector().scenes(recording.match))
    points, grouping = tracks.points, game.grouping
    sides, numbers = np.transpose(tracks.members)
    truth = recording.truth.engagements[tracks.indices][:, sides, numbers - 1][points.present]
    found = segment_tracks(tracks, grouping)
    labels = found.labels[points.present]
    places = np.column_stack([points.xy, points.sample])
    euclidean = euclidean_affinity(points, grouping.sigma)
    labellings = {
        "paper": labels,
        "euclidean": segment_tracks(tracks, grouping, matrix=euclidean).labels[points.present],
        "kmeans": vq(places, kmeans(places, ELEMENTS[name], iter=10, seed=seed)[0])[0],
    }
    kept = {
        share: share_kept(labels, segment_tracks(tracks.without_events(share, seed), grouping).labels[points.present])
        for share in (DELETED if name == "parallel" else ())
    }
    return Elements(found.count, {method: adjusted_rand(truth, each) for method, each in labellings.items()}, kept)
