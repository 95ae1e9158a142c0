"""What a tank is doing in one frame, and its place in its side."""

import math
from collections.abc import Mapping

from ....models.frame import VX, VY, X, Y
from ..layout import COVER
from .bearings import Bearings, Tank, centre

MOVING = 1.0
"""Metres a second."""
DUG_IN = 0.5
ADVANCING, WITHDRAWING = math.radians(35), math.radians(125)
"""A course between these angles from straight ahead is a flanking move."""
FIRING = 8
"""Seconds after a shot for which a tank is still firing. Reloading takes six."""
TOGETHER = 300.0
"""Tanks keep together when hops of up to this length join them."""
WING = 100.0
"""A tank further than this to one side of its side's centre is on that wing."""


def doing(tank: Tank, bearings: Bearings, firing: bool) -> str:
    """A leaf of the action taxonomy."""
    moving = math.hypot(tank[VX], tank[VY]) >= MOVING
    if firing:
        return "assault" if moving else "fire"
    if not moving:
        return "entrench" if tank[COVER] >= DUG_IN else "hold"
    course = math.atan2(*bearings.turn(tank[VX], tank[VY]))
    if abs(course) < ADVANCING:
        return "advance"
    return "withdraw" if abs(course) > WITHDRAWING else "flank_right" if course > 0 else "flank_left"


def roles(tanks: Mapping[int, Tank], bearings: Bearings, rows: int) -> list[str]:
    """By row. A tank that is level with its side's centre, or not in the frame, counts as leading."""
    x, y = centre(list(tanks.values()))
    named = ["Centre-lead"] * rows
    for number, tank in tanks.items():
        right, ahead = bearings.turn(tank[X] - x, tank[Y] - y)
        wing = "Left" if right < -WING else "Right" if right > WING else "Centre"
        named[number - 1] = f"{wing}-rear" if ahead < -WING / 2 else f"{wing}-lead"
    return named


def party(number: int, friends: Mapping[int, Tank]) -> list[int]:
    """The tanks that keep together with this one, itself included."""
    members = [number]
    for member in members:
        place = friends[member][:2]
        members += [n for n, tank in friends.items() if n not in members and math.dist(place, tank[:2]) <= TOGETHER]
    return members
