"""Soccer's settings and events for segmentation."""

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
    agents = scene.frame.agents
    places = np.where(agents[..., PRESENT] > 0, agents[..., 0] + 1j * agents[..., 1], np.nan)
    gaps = np.fmin(np.abs(places[0, :, None] - places[1]), np.inf)
    to_ball = np.abs(places - complex(*scene.frame.objects[0, :2])).tolist()
    rights, lefts = gaps.argmin(axis=1).tolist(), gaps.argmin(axis=0).tolist()
    goalie, tackle = agents[..., GOALIE].tolist(), agents[..., TACKLE].tolist()
    events = []
    for left, right in np.argwhere(gaps < 2 * DUEL).tolist():
        gap, lefts_nearest, rights_nearest = gaps[left, right], rights[left] == right, lefts[right] == left
        holds = {
            "tackling": gap < TACKLING
            and ((tackle[0][left] and lefts_nearest) or (tackle[1][right] and rights_nearest)),
            "duel": to_ball[0][left] < DUEL and to_ball[1][right] < DUEL,
            "marking": gap < MARKING and lefts_nearest and rights_nearest and not (goalie[0][left] or goalie[1][right]),
        }
        events += [Event(name, 0, left + 1, 1, right + 1) for name, true in holds.items() if true]
    return events
