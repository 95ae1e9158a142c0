"""What an attack is in soccer, and the words for one."""

from collections.abc import Mapping

from ....models.action import Scene
from ....models.frame import Point
from ....models.grouping import Attacks, Phase
from ..pitch import BOX_HALF_WIDTH, HALF_LENGTH, orient
from .activities import BOX, WING

DEEP = -10.0
"""An attack that begins behind this x comes from deep."""
USUAL_LANE = 0.25
"""How much the lane in which an attack's kind usually arrives counts, beside that which the ball is bound for."""
ADVANCE = 0.78
"""Metres a cycle. The median speed up the pitch of an attack that is about to arrive."""
ARRIVING = ("wing_attack", "central_attack", "counter", "set_piece")
"""The plans in which the possession gets level with the box."""


class SoccerAttacks(Attacks):
    """An attack is a possession's way to the level of the other side's box."""

    longest = 70

    def phase(self, scene: Scene, side: int) -> Phase:
        if scene.setting or side not in scene.chains.values():
            return Phase.NONE
        x, y = scene.frame.objects[0, :2].tolist()
        return Phase.ARRIVED if orient(side, (x, y))[0] >= BOX else Phase.UNDER_WAY

    def arrival(self, plans: Mapping[str, float]) -> float:
        return sum(plans.get(plan, 0.0) for plan in ARRIVING)

    def aim(self, usual: Point, lead: Point) -> Point:
        return usual[0], lead[1] + USUAL_LANE * (usual[1] - lead[1])

    def time_left(self, usual: float, lead: Point) -> float:
        return (usual + (BOX - lead[0]) / ADVANCE) / 2

    def describe(self, start: Point, end: Point) -> str:
        first, last = _lane(start), _lane(end)
        if first != last:
            way = f"from the {first} {'into' if last == 'middle' else 'out to'} the {last}"
        else:
            way = "through the middle" if last == "middle" else f"down the {last}"
        return way + (", from deep" if start[0] < DEEP else "")

    def where(self, point: Point) -> str:
        x, y = point
        if x < BOX:
            third = (
                "their own third" if x < -HALF_LENGTH / 3 else "midfield" if x < HALF_LENGTH / 3 else "the last third"
            )
            return f"{'in' if _lane(point) == 'middle' else 'on'} the {_lane(point)} of {third}"
        side = "left" if y < 0 else "right"
        if abs(y) > BOX_HALF_WIDTH:
            return f"on their {side} wing, level with the box"
        return "in the middle of the box" if abs(y) < WING / 2 else f"in the box, on their {side}"


def _lane(point: Point) -> str:
    return "middle" if abs(point[1]) < WING else "left" if point[1] < 0 else "right"
