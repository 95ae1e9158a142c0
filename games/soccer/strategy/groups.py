"""Soccer's settings and events for segmentation."""

import math

import numpy as np

from ....models.action import Scene
from ....models.frame import PRESENT, Event
from ....models.grouping import Grouping
from ..pitch import GOALIE, TACKLE

GROUPING = Grouping(
    sigma=7.0,
    every=5,
    window=12,
    weights={"pass_to_player": 4, "pass_to_space": 4, "tackling": 2, "duel": 2, "marking": 1},
    tolerance=0.1,
)
MARKING = 3.0
"""Two opponents within this many metres, each the other's nearest, are marker and marked."""
DUEL = 2.5
"""Two opponents both within this many metres of the ball contest it."""
TACKLING = 4.0
"""A tackle is aimed at the nearest opponent within this many metres."""


def interactions(scene: Scene) -> list[Event]:
    """A tackle lasts longer than the time between samples, so none is missed."""
    agents, ball = scene.frame.agents, scene.frame.objects[0, :2].tolist()
    places = agents[..., :2].copy().view(np.complex64)
    gaps = np.abs(places[0] - places[1].T)
    lefts, rights = ((gaps < 2 * DUEL) & (agents[0, :, PRESENT, None] * agents[1, :, PRESENT] > 0)).nonzero()
    events, met = [], set()
    for gap, left, right in sorted(zip(gaps[lefts, rights].tolist(), lefts.tolist(), rights.tolist(), strict=True)):
        one, other = agents[0, left].tolist(), agents[1, right].tolist()
        lefts_nearest, rights_nearest = (0, left) not in met, (1, right) not in met
        met |= {(0, left), (1, right)}
        pair = 0, left + 1, 1, right + 1
        if gap < TACKLING and ((one[TACKLE] and lefts_nearest) or (other[TACKLE] and rights_nearest)):
            events.append(Event("tackling", *pair))
        if math.dist(one[:2], ball) < DUEL and math.dist(other[:2], ball) < DUEL:
            events.append(Event("duel", *pair))
        if gap < MARKING and lefts_nearest and rights_nearest and not (one[GOALIE] or other[GOALIE]):
            events.append(Event("marking", *pair))
    return events
