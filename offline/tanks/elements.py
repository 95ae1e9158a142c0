"""Scoring the segmentation of the paper's two scenarios against their scripts."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from scipy.cluster.vq import kmeans, vq

from ...games.tanks.simulator.battle import Battle
from ...games.tanks.simulator.recorder import play
from ...games.tanks.simulator.scenario import Instruction, Place, Scenario, Squad, load_scenario
from ...live.spectral.affinity import euclidean_affinity
from ...models.runtime.registry import load_game
from ..segmentation.agreement import adjusted_rand, share_kept
from ..segmentation.whole import sample_tracks, segment_tracks

PAPERS = {"parallel": 3, "gorge": 2}
"""How many elements the paper finds."""
SPREAD_OUT = "spread out"
SPACINGS = (1.0, 1.25, 1.5, 1.75, 2.0)
"""Of the fights of `parallel`, when it is spread out. Seeds take them in turn."""
ELEMENTS = PAPERS | {SPREAD_OUT: PAPERS["parallel"]}
FIGHTS = {"north": 385 - 700j, "south-east": 935 + 700j, "duel": -935 + 700j}
"""Where the fights of `parallel` are from their middle, as x + iy."""
WEST_OF_CENTRE = 235.0
"""How far that middle is from the map's."""
DELETED = (0.2, 0.4, 0.6, 0.8, 1.0)
"""Shares of the first scenario's events, for Figure 6."""


@dataclass(frozen=True)
class Elements:
    count: int
    ari: dict[str, float]
    """By method."""
    kept: dict[float, float]
    """The share of points that keep their group, by the share of events deleted."""


def spread_out(spacing: float) -> Scenario:
    """`parallel`, with its fights `spacing` times as far apart. It is on the plain, so no hill parts the duellists."""

    def moved(place: Place, *fights: str) -> Place:
        shift = (spacing - 1) * (sum(FIGHTS[name] for name in fights) / len(fights) + WEST_OF_CENTRE)
        return place[0] + shift.real, place[1] + shift.imag

    def placed(squad: Squad) -> Squad:
        fights = [squad.engagement]
        for step in (*squad.steps, Instruction()):
            fights.append(step.engagement or fights[-1])
        steps = (
            replace(step, to=step.to and moved(step.to, *fights[index : index + 2]))
            for index, step in enumerate(squad.steps, 1)
        )
        return replace(squad, at=moved(squad.at, squad.engagement), steps=tuple(steps))

    scenario = load_scenario("parallel")
    return replace(scenario, squads=tuple(map(placed, scenario.squads)), map="plain")


def score_elements(task: tuple[str, int]) -> Elements:
    """For a scenario and a seed. The baselines count a second as a metre, and k-means is told how many groups."""
    (name, seed), game = task, load_game("tanks")
    scenario = spread_out(SPACINGS[seed % len(SPACINGS)]) if name == SPREAD_OUT else load_scenario(name)
    recording = play(Battle(scenario, seed))
    tracks = sample_tracks(game, game.detector().scenes(recording.match))
    points, grouping = tracks.points, game.grouping
    sides, numbers = np.transpose(tracks.members)
    truth = recording.truth.engagements[tracks.indices][:, sides, numbers - 1][points.present]
    found = segment_tracks(tracks, grouping)
    labels = found.labels[points.present]
    places = np.column_stack([points.xy, points.sample])
    labellings = {"paper": labels, "kmeans": vq(places, kmeans(places, ELEMENTS[name], iter=10, seed=seed)[0])[0]}
    if name in PAPERS:
        euclidean = euclidean_affinity(points, grouping.sigma)
        labellings["euclidean"] = segment_tracks(tracks, grouping, matrix=euclidean).labels[points.present]
    kept = {
        share: share_kept(labels, segment_tracks(tracks.without_events(share, seed), grouping).labels[points.present])
        for share in (DELETED if name == "parallel" else ())
    }
    return Elements(found.count, {method: adjusted_rand(truth, each) for method, each in labellings.items()}, kept)
