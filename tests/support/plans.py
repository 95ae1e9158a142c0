"""Small games in which Red runs a plan, and what is learned from them."""

from functools import cache

import numpy as np

from playtell.games.tracks import Tracks
from playtell.live.recognizer import Recognizer
from playtell.live.stages.order import PLAN_STAGES
from playtell.models.game import as_played
from playtell.offline.lesson import take_lesson
from playtell.offline.training.labels import Label
from playtell.offline.training.plans.topic import PlansTopic
from playtell.offline.training.trainer import train
from tests.support.tracks import as_table

SIZE = 100
LEFT, RIGHT = ([0.2, 0.4 + side * 0.25j, 0.8 + side * 0.25j, 1] for side in (-1, 1))
PLANS = {
    "hook": [LEFT],
    "pincer": [LEFT, RIGHT],
    "rush": [[0.2, 1]],
    "weave": [[0.2, 0.35 + 0.25j, 0.5, 0.8 - 0.25j, 1]],
}
STRANGER = [[0.2, 0.2 + 0.5j, 1.1 + 0.55j, 1]]
PACE = 0.012
"""Of the way from Red's home to Blue's, in a tick."""


def march(seed, roads, pace=PACE, units=8):
    """[tick, unit] as x + iy. Red's home is 0 and Blue's is `SIZE`."""
    random, paths = np.random.default_rng(seed), []
    pace *= random.uniform(0.85, 1.15)
    for road in roads:
        stops = np.append(0, road + random.normal(0, 0.015, (len(road), 2)) @ (1, 1j))
        along = np.append(0, np.abs(np.diff(stops)).cumsum())
        paths.append(np.interp(np.arange(0, along[-1], pace), along, stops))
    paths = [np.pad(path, (0, max(map(len, paths)) - len(path)), "edge") for path in paths]
    places = np.column_stack([paths[unit % len(paths)] for unit in range(units)])
    return SIZE * (places + random.normal(0, 0.015, (units, 2)) @ (1, 1j))


def table(places):
    """A unit is out of sight where its place is NaN."""
    rows = []
    for tick, now in enumerate(places.round(2).tolist()):
        rows += [(tick, "Red", f"r{unit}", at.real, at.imag) for unit, at in enumerate(now) if not np.isnan(at)]
        rows += [(tick, "Blue", f"b{unit}", SIZE, 3 * unit) for unit in (-1, 0, 1)]
    return as_table(rows)


def match_of(places, name="game.csv"):
    return Tracks().parse(table(places).encode(), name)


def lessons_of(games):
    matches = [match_of(places, f"game-{number}.csv") for number, places in enumerate(games)]
    game, lessons = Tracks().surveyed(matches), []
    for number, match in enumerate(matches):
        played = as_played(game, match.frames())
        scenes = list(played.detector().scenes(match))
        lessons.append(take_lesson(played, f"game-{number}.csv", scenes, match.teams.index("Red"), [PlansTopic()]))
    return lessons


LABELS = [Label(f"game-{number}.csv", "Red", plan) for number, plan in enumerate([*PLANS] * 5)]


@cache
def lessons():
    """Those that `LABELS` are of."""
    return lessons_of([march(seed, PLANS[label.plan]) for seed, label in enumerate(LABELS)])


def learned(labels=LABELS, some=None):
    return train(Tracks(), some or lessons(), [PlansTopic(labels)])


playbook = cache(learned)
"""Shared between tests, so leave it unchanged."""


def said(places, kind, book=None):
    """The messages of one type about Red."""
    match = match_of(places)
    recognizer = Recognizer(Tracks(), [book or playbook()], sides="lr"[match.teams.index("Red")], stages=PLAN_STAGES)
    return [message for frame in match.frames() for message in recognizer.update(frame) if message["type"] == kind]


def standing(messages, time):
    return [message for message in messages if message["time"] <= time][-1]
