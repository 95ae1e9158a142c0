"""What a few team-mates are doing, in football words. Left and right are the team's own."""

import math
from collections.abc import Sequence

from ..pitch import BOX_HALF_WIDTH, BOX_LENGTH, HALF_LENGTH
from .stance import Stance

INVOLVED = 10.0
"""A group with a member within this many metres of the ball is at the ball."""
WING = 14.0
"""Metres from the middle at which the wings begin."""
BACK = 7.0
"""A group centred within this many metres of the deepest player is the back line."""
BOX = HALF_LENGTH - BOX_LENGTH
BLOCK = 7
"""This many players are the team, and no group within it."""


def activity(stance: Stance, numbers: Sequence[int], opponents: int) -> str | None:
    """`opponents` counts the other side's members of the group. A lone player is no group."""
    places = [stance.players[number] for number in numbers if number in stance.players]
    if len(places) < 2:
        return None
    if len(places) >= BLOCK:
        return "attacking as a unit" if stance.attacking else "defending as a block"
    x, y = (sum(axis) / len(places) for axis in zip(*places, strict=True))
    at_ball = min([math.dist(place, stance.ball) for place in places]) < INVOLVED
    wing = "" if abs(y) < WING else "the left wing" if y < 0 else "the right wing"
    lane = f"on {wing}" if wing else "through the middle"
    central = abs(y) < BOX_HALF_WIDTH
    if stance.attacking:
        if at_ball and stance.setting:
            restart = "restart" if stance.setting == "goalie_catch" else stance.setting.replace("_", " ")
            return f"setting up the {restart}"
        if x > BOX - 3 and central:
            return "attacking the box"
        if at_ball and x < -HALF_LENGTH / 3:
            return "building from the back"
        if at_ball:
            return f"overloading {wing or 'the middle'}" if len(places) > max(opponents, 1) else f"combining {lane}"
        if x < stance.line + BACK:
            return "covering at the back"
        return (
            f"offering width on {wing}" if wing else "pushing ahead of the ball" if x > stance.ball[0] else "supporting"
        )
    if x < 3 - BOX and central:
        return "defending the box"
    if at_ball:
        return f"{'pressing' if stance.ball[0] > 0 else 'closing down'} {lane}"
    if x < stance.line + BACK:
        return "holding the back line"
    if x > stance.ball[0] + INVOLVED:
        return "staying up for the counter"
    return f"{'marking' if opponents >= len(places) else 'screening'} {lane if wing else 'in midfield'}"
