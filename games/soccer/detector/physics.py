"""Where a loose ball is going, and who gets there first."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.frame import VX, VY, X, Y
from ..inner import inner
from ..pitch import BALL_DECAY, GOAL_HALF_WIDTH, HALF_LENGTH, HALF_WIDTH, PLAYERS, TACKLE
from ..roles import on_pitch
from .state import NOBODY

SHOT_RANGE = 27.5
SHOT_SPEED = 1.4
SHOT_MARGIN = 1.0

HORIZON = 50
"""Cycles for which a race is followed."""
RUN_SPEED = 0.95
START_UP = 1.5
"""Cycles that turning and getting up to speed cost a player."""
CONTROL = 1.1
COASTING = 1.67
"""How many times their velocity players slide if they do nothing."""


@inner
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@inner
def forward(player: int) -> float:
    """The sign of the direction in which a player attacks."""
    return 1.0 if player < PLAYERS else -1.0


@inner
def is_aimed(kicker: int, ball: NDArray) -> bool:
    """Whether a ball that has just been struck has the place, speed and direction of a shot."""
    remaining, closing = HALF_LENGTH - forward(kicker) * ball[X], forward(kicker) * ball[VX]
    return (
        remaining <= min(SHOT_RANGE, closing / (1 - BALL_DECAY))
        and closing > 0
        and length(ball[VX], ball[VY]) >= SHOT_SPEED
        and abs(ball[Y] + ball[VY] * remaining / closing) <= GOAL_HALF_WIDTH + SHOT_MARGIN
    )


@inner
def race(kicker: int, agents: NDArray, ball: NDArray) -> tuple[int, int, float, float, bool]:
    """Who of the kicker's side reaches the ball first, in how many cycles, where, and whether the kicker is far off.

    If the ball goes out first, the winner is the team-mate who comes closest, or NOBODY if it is bound for the goal.
    """
    x, y, vx, vy = np.float64(ball[X]), np.float64(ball[Y]), np.float64(ball[VX]), np.float64(ball[VY])
    first = kicker // PLAYERS * PLAYERS
    winner, least, cycles, at_x, at_y, parted = kicker, np.inf, 0, x, y, False
    for cycle in range(1, HORIZON + 1):
        x, y, vx, vy = x + vx, y + vy, vx * BALL_DECAY, vy * BALL_DECAY
        if abs(x) > HALF_LENGTH and abs(y) <= GOAL_HALF_WIDTH + SHOT_MARGIN and forward(kicker) * x > 0:
            return NOBODY, cycle, x, y, True
        if cycle > 1 and (abs(x) > HALF_LENGTH or abs(y) > HALF_WIDTH):
            break
        own = _shortfall(agents[kicker], x, y, cycle)
        for player in range(first, first + PLAYERS):
            if on_pitch(agents[player]):
                short = own - 0.5 if player == kicker else _shortfall(agents[player], x, y, cycle)
                if short < least:
                    winner, least, cycles, at_x, at_y, parted = player, short, cycle, x, y, own - short > 2.0
        if least <= 0:
            break
    return winner, cycles, at_x, at_y, parted


@inner
def _shortfall(player: NDArray, x: float, y: float, cycles: int) -> float:
    """The metres by which a player fails to reach a point in time."""
    running = 0.0 if player[TACKLE] and cycles < 6 else max(cycles - START_UP, 0.0)
    gap = length(x - player[X] - COASTING * player[VX], y - player[Y] - COASTING * player[VY])
    return gap - CONTROL - RUN_SPEED * running
