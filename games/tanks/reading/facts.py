"""A tank battle's situation, in the concepts of its taxonomies."""

import math
from collections.abc import Iterator

from ....models.action import Scene
from ....models.frame import VX, VY, X, Y
from ....models.taxonomy import Fact
from ..layout import COVER, GUN_RANGE, TOP_SPEED
from ..wording import sector
from .bearings import Tank, living
from .motion import DUG_IN, MOVING

RELATIONS = (
    (GUN_RANGE / 2, "At-close-range"),
    (GUN_RANGE, "At-long-range"),
    (2 * GUN_RANGE, "Near-the-enemy"),
    (math.inf, "Far-from-the-enemy"),
)
"""By the distance to the nearest enemy."""


def facts(scene: Scene, side: int) -> list[Fact]:
    return list(dict.fromkeys(_facts(scene, side)))


def _facts(scene: Scene, viewer: int) -> Iterator[Fact]:
    tanks = living(scene.frame)
    for side, party in ((viewer, "own"), (1 - viewer, "opponent")):
        enemies = [enemy[:2] for enemy in tanks[1 - side].values()]
        for number, tank in tanks[side].items():
            role, place = scene.roles[side][number - 1], (tank[X], tank[Y])
            nearest = min([math.dist(place, enemy) for enemy in enemies], default=math.inf)
            yield Fact(party, role, "position", sector(place))
            yield Fact(party, role, "speed", _speed(tank))
            yield Fact(party, role, "relation", next(name for limit, name in RELATIONS if nearest <= limit))


def _speed(tank: Tank) -> str:
    speed = math.hypot(tank[VX], tank[VY])
    if speed < MOVING:
        return "Dug-in" if tank[COVER] >= DUG_IN else "Halted"
    return "Fast" if speed > 0.75 * TOP_SPEED else "Slow"
