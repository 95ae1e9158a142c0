"""A side's own view of the map: ahead is where the enemy stood when the battle began."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ....models.frame import PRESENT, Frame, Point, X, Y

Tank = Sequence[float]
"""A row of a frame."""


def living(frame: Frame) -> list[dict[int, Tank]]:
    """Each side's tanks that are in the frame, by number."""
    return [{row + 1: tank for row, tank in enumerate(side) if tank[PRESENT]} for side in frame.agents.tolist()]


def centre(tanks: Sequence[Tank]) -> Point:
    count = max(len(tanks), 1)
    return sum([tank[X] for tank in tanks]) / count, sum([tank[Y] for tank in tanks]) / count


class Bearings(NamedTuple):
    home: Point
    forward: Point
    """A unit vector."""

    @classmethod
    def of(cls, frame: Frame, side: int) -> "Bearings":
        """From a battle's first frame."""
        centres = [centre(list(tanks.values())) for tanks in living(frame)]
        (x, y), (enemy_x, enemy_y) = centres[side], centres[1 - side]
        angle = math.atan2(enemy_y - y, enemy_x - x)
        return cls((x, y), (math.cos(angle), math.sin(angle)))

    def turn(self, dx: float, dy: float) -> Point:
        """A displacement as how far to the right, and how far ahead."""
        x, y = self.forward
        return dy * x - dx * y, dx * x + dy * y
