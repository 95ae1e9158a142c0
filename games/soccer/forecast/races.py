"""Geometry, and races for the ball under the server's physics. Teams are arrays of `records.PLAYER`."""

import math

import numpy as np
from numpy.typing import NDArray

from ..pitch import BALL_DECAY, HALF_LENGTH, HALF_WIDTH
from .records import inner

MAX_STEPS = 50
ROLLED = (1 - BALL_DECAY ** np.arange(MAX_STEPS + 1)) / (1 - BALL_DECAY)
"""How far a ball of speed 1 has rolled after each number of cycles."""
PLAYER_DECAY = 0.4
DRIFT = 1.67
"""How far a player of speed 1 slides without dashing."""
REACH, GOALIE_REACH = 1.1, 0.2
"""How far off a player can play the ball, and how much further a goalkeeper can."""
START, TURN, GET_UP = 0.65, 1.0, 5.0
"""The cycles that a standing start, a turn and a tackle cost a player, who then runs a metre a cycle."""
FACING = 0.92
"""A player need not turn for a point whose direction has this cosine to the body's."""
WIDE = 6.0
"""Margins are cut off at this many metres either way."""
GOAL_PULL = 40.0
"""Within this distance of the goal, each metre nearer is worth a metre of ground."""


@inner
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@inner
def angle_to(direction: float, dx: float, dy: float) -> float:
    """The size of the angle from a direction to a vector."""
    return apart(direction, math.degrees(math.atan2(dy, dx)))


@inner
def apart(first: float, second: float) -> float:
    """The size of the angle between two directions."""
    return abs(second - first - 360.0 * math.floor((second - first + 180.0) / 360.0))


@inner
def clip(value: float, low: float, high: float) -> float:
    """What is not a number becomes `low`."""
    return high if value > high else value if value > low else low


@inner
def worth(x: float, y: float) -> float:
    """How much a team gains by having the ball at a point: ground, and nearness to the goal."""
    return x + max(0.0, GOAL_PULL - length(HALF_LENGTH - x, y))


@inner
def on_pitch(x: float, y: float) -> float:
    """The distance to the nearest line, negative outside."""
    return min(HALF_LENGTH - abs(x), HALF_WIDTH - abs(y))


@inner
def crowding(player: np.record, x: float, y: float, radius: float) -> float:
    """What a player adds to a soft count of those around a point."""
    dx, dy = player.soon_x - x, player.soon_y - y
    return player.present * max(0.0, 1.0 - (dx * dx + dy * dy) / (radius * radius))


@inner
def nearest(team: NDArray, x: float, y: float) -> tuple[int, float]:
    """The row of the player nearest to a point, and the distance, up to 60 m."""
    best, least = 0, 3600.0
    for row in range(len(team)):
        player = team[row]
        dx, dy = player.soon_x - x, player.soon_y - y
        if player.present and dx * dx + dy * dy < least:
            best, least = row, dx * dx + dy * dy
    return best, math.sqrt(least)
