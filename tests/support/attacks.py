"""Judging the attacks that `strategy` messages announce."""

from typing import NamedTuple

import numpy as np

from playtell.models.grouping import Phase
from playtell.models.message import SIDES


class Announcement(NamedTuple):
    """The first word of an attack, and how the attack ended."""

    probability: float
    arrived: bool
    lead: float
    time_error: float
    place_error: float
    """Across the pitch."""
    ball_error: float
    """The same for the ball's place when it was told."""


def announcements(game, match, messages, side):
    """Those about one side, and the number of its attacks that arrived."""
    attacks, scenes = game.strategist().attacks, list(game.detector().scenes(match))
    phases = np.array([attacks.phase(scene, side) for scene in scenes] + [Phase.NONE])
    ends, found = np.flatnonzero(phases != Phase.UNDER_WAY), {}
    for message in messages:
        if message["type"] == "strategy" and message["side"] == SIDES[side] and (attack := message["attack"]):
            index = message["frame"] - 1
            end = ends[np.searchsorted(ends, index)]
            now, then = scenes[index].frame, scenes[min(end, len(scenes) - 1)].frame
            across = (abs(then.objects[0, 1] - y) for y in (attack["at"][1], now.objects[0, 1]))
            timing = then.time - now.time, abs(then.time - attack["time"])
            found.setdefault(end, Announcement(attack["p"], phases[end] == Phase.ARRIVED, *timing, *across))
    return list(found.values()), int(((phases[:-1] == Phase.UNDER_WAY) & (phases[1:] == Phase.ARRIVED)).sum())
