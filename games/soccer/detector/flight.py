"""Where a loose ball is going, and who gets there first."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.frame import VX, VY, X, Y
from ..inner import inner
from ..pitch import PLAYERS, TACKLE
from ..roles import on_pitch
from .state import NOBODY

SHOT_RANGE = 27.5
SHOT_SPEED = 1.4
SHOT_MARGIN = 1.0

HORIZON = 50
"""Cycles for which a race is followed."""
START_UP = 1.5
"""Cycles that turning and getting up to speed cost a player."""
CONTROL = 1.1


@inner
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@inner
def forward(player: int) -> float:
    """The sign of the direction in which a player attacks."""
    return 1.0 if player < PLAYERS else -1.0


@inner
def is_aimed(physics: np.record, kicker: int, ball: NDArray) -> bool:
    """Whether a ball that has just been struck has the place, speed and direction of a shot."""
    remaining, closing = physics.half_length - forward(kicker) * ball[X], forward(kicker) * ball[VX]
    return (
        remaining <= min(SHOT_RANGE, closing / (1 - physics.ball_decay))
        and closing > 0
        and length(ball[VX], ball[VY]) >= SHOT_SPEED
        and abs(ball[Y] + ball[VY] * remaining / closing) <= physics.goal_half_width + SHOT_MARGIN
    )


@inner
def race(physics: np.record, kicker: int, agents: NDArray, ball: NDArray) -> tuple[int, int, float, float, bool]:
    """Who of the kicker's side reaches the ball first, in how many cycles, where, and whether the kicker is far off.

    If the ball goes out first, the winner is the team-mate who comes closest, or NOBODY if it is bound for the goal.
    """
    x, y, vx, vy = np.float64(ball[X]), np.float64(ball[Y]), np.float64(ball[VX]), np.float64(ball[VY])
    first = kicker // PLAYERS * PLAYERS
    winner, least, cycles, at_x, at_y, parted = kicker, np.inf, 0, x, y, False
    for cycle in range(1, HORIZON + 1):
        x, y, vx, vy = x + vx, y + vy, vx * physics.ball_decay, vy * physics.ball_decay
        if abs(x) > physics.half_length and abs(y) <= physics.goal_half_width + SHOT_MARGIN and forward(kicker) * x > 0:
            return NOBODY, cycle, x, y, True
        if cycle > 1 and (abs(x) > physics.half_length or abs(y) > physics.half_width):
            break
        own = _shortfall(physics, agents[kicker], x, y, cycle)
        for player in range(first, first + PLAYERS):
            if on_pitch(agents[player]):
                short = own - 0.5 if player == kicker else _shortfall(physics, agents[player], x, y, cycle)
                if short < least:
                    winner, least, cycles, at_x, at_y, parted = player, short, cycle, x, y, own - short > 2.0
        if least <= 0:
            break
    return winner, cycles, at_x, at_y, parted


@inner
def _shortfall(physics: np.record, player: NDArray, x: float, y: float, cycles: int) -> float:
    """The metres by which a player fails to reach a point in time."""
    running = 0.0 if player[TACKLE] and cycles < 6 else max(cycles - START_UP, 0.0)
    gap = length(x - player[X] - physics.coasting * player[VX], y - player[Y] - physics.coasting * player[VY])
    return gap - CONTROL - physics.run_speed * running
