"""The last few frames as one side sees them, and who will be first to the ball."""

import math
from typing import NamedTuple

import numpy as np

from ....models import frame
from ....models.frame import Floats
from ....models.runtime.kernels import compiled
from .. import pitch
from .races import (
    AHEAD_X,
    AHEAD_Y,
    BODY,
    COLUMNS,
    DRIFT,
    FACE,
    GOALIE,
    KICK,
    NECK,
    PRESENT,
    ROLLED,
    TACKLE,
    VX,
    VY,
    Table,
    X,
    Y,
    chase,
    clip,
    turn,
)

PAST = 8
"""The frames that are remembered."""


class Situation(NamedTuple):
    """The side attacks towards +x, and the pitch is mirrored if need be, so that the ball is bound for +y."""

    mirror: float
    players: Table
    """[age, own or opposing, row, column]."""
    ball: Table
    """[age, column]."""
    own_chase: Table
    opposing_chase: Table
    first: int
    """The row of the side's first player to the ball, who gets there in `wait` cycles, at `x`, `y`."""
    wait: float
    x: float
    y: float
    own: Table
    opponents: Table
    """The teams as they should stand by then."""
    offside: float


@compiled()
def situation(agents: Floats, balls: Floats, newest: int, side: int) -> Situation:
    """`agents` and `balls` are rings of PAST frames."""
    forward = 1.0 - 2.0 * side
    mirror = -1.0 if forward * (balls[newest, Y] + 5.0 * balls[newest, VY]) < 0 else 1.0
    players, ball = np.zeros((PAST, 2, pitch.PLAYERS, COLUMNS)), np.zeros((PAST, 4))
    for age in range(PAST):
        slot = (newest - age) % PAST
        for column in range(4):  # Adding zero makes a negative zero positive, so that both sides get the same angles.
            sign = forward * mirror if column % 2 else forward
            ball[age, column] = sign * balls[slot, column] + 0.0
            for team in range(2):
                for row in range(pitch.PLAYERS):
                    players[age, team, row, column] = sign * agents[slot, team ^ side, row, column] + 0.0
        for team in range(2):
            for row in range(pitch.PLAYERS):
                seen, player = agents[slot, team ^ side, row], players[age, team, row]
                if seen[frame.PRESENT]:
                    player[BODY] = turn(0.0, mirror * (seen[frame.HEADING] + 180.0 * side))
                    player[NECK] = mirror * seen[pitch.NECK]
                    player[FACE], player[PRESENT] = player[BODY] + player[NECK], 1.0
                    player[GOALIE], player[KICK] = seen[pitch.GOALIE], seen[pitch.KICK]
                    player[TACKLE] = seen[pitch.TACKLE]
                    if age == 0:
                        player[AHEAD_X] = math.cos(math.radians(player[BODY]))
                        player[AHEAD_Y] = math.sin(math.radians(player[BODY]))
    own_chase, opposing_chase = chase(players[0, 0], ball[0]), chase(players[0, 1], ball[0])
    first = winner(own_chase)
    wait = own_chase[first, 0]
    x = clip(ball[0, X] + ball[0, VX] * ROLLED[int(wait)], -pitch.HALF_LENGTH, pitch.HALF_LENGTH)
    y = clip(ball[0, Y] + ball[0, VY] * ROLLED[int(wait)], -pitch.HALF_WIDTH, pitch.HALF_WIDTH)
    own, opponents = _moved_on(players[0, 0], wait), _moved_on(players[0, 1], wait)
    offside = max(offside_line(opponents), x)
    return Situation(mirror, players, ball, own_chase, opposing_chase, first, wait, x, y, own, opponents, offside)


@compiled()
def winner(chased: Table) -> int:
    best = 0
    for row in range(len(chased)):
        if chased[row, 0] - 0.1 * chased[row, 1] < chased[best, 0] - 0.1 * chased[best, 1]:
            best = row
    return best


@compiled()
def offside_line(opponents: Table) -> float:
    last = second = 0.0
    for row in range(len(opponents)):
        second = max(second, min(last, opponents[row, X]))
        last = max(last, opponents[row, X])
    return second


@compiled()
def _moved_on(team: Table, wait: float) -> Table:
    moved = team.copy()
    for row in range(len(team)):
        moved[row, X] += team[row, VX] * (DRIFT + 1.8 * min(wait, 5.0))
        moved[row, Y] += team[row, VY] * (DRIFT + 1.8 * min(wait, 5.0))
    return moved
