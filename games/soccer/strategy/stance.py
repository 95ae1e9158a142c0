"""How a team stands at one instant, in its own view."""

import math
from typing import NamedTuple

from ....models.action import Scene
from ....models.frame import PRESENT, Point
from ..pitch import GOALIE, orient


class Stance(NamedTuple):
    players: dict[int, Point]
    """The outfield players, by number."""
    ball: Point
    attacking: bool
    setting: str
    line: float
    """The x of the deepest outfield player."""
    pressure: float
    """The mean distance to the ball of the two nearest."""


def stances(scene: Scene, owner: int | None) -> tuple[Stance, Stance]:
    """`owner` is the side in possession."""
    return _stance(scene, 0, owner == 0), _stance(scene, 1, owner == 1)


def _stance(scene: Scene, side: int, attacking: bool) -> Stance:
    rows = enumerate(scene.frame.agents[side].tolist(), 1)
    players = {number: orient(side, (row[0], row[1])) for number, row in rows if row[PRESENT] and not row[GOALIE]}
    x, y = scene.frame.objects[0, :2].tolist()
    ball = orient(side, (x, y))
    nearest = sorted([math.dist(place, ball) for place in players.values()])[:2] or [math.inf]
    line = min(players.values(), default=(0.0, 0.0))[0]
    return Stance(players, ball, attacking, scene.setting, line, sum(nearest) / len(nearest))
