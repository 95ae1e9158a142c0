"""How safe a ball is from the opponents along a lane, for hundreds of lanes at once."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.frame import Floats
from ..pitch import BALL_DECAY, PLAYERS
from .races import FACING, GET_UP, GOALIE_REACH, MAX_STEPS, REACH, ROLLED, START, TURN, WIDE
from .records import inner, kernel

MOST_LANES = 512
FROM_X, FROM_Y, ALONG_X, ALONG_Y, LENGTH, STEPS, SPEED, MARGIN, ROW, RUN = range(10)
"""The rows of a table of lanes: the start, the unit vector, the length, the ball's cycles and first speed, the metres
by which the best-placed opponent misses it, and for which player and which of that player's runs it is."""
CUT_OFF = 0.6
"""An opponent meets the ball best about this far further on for each metre off the lane."""
LOG_DECAY = math.log(BALL_DECAY)

single = np.float32
"""Single precision lets the processor weigh twice as many lanes at a time."""


def new_lanes() -> Floats:
    return np.zeros((RUN + 1, MOST_LANES), single)


@inner
def add_lane(lanes: Floats, lane: int, x: float, y: float, dx: float, dy: float, steps: int, row: int) -> int:
    """Returns the number of the next lane."""
    distance = max(math.sqrt(dx * dx + dy * dy), 0.01)
    lanes[FROM_X, lane], lanes[FROM_Y, lane], lanes[LENGTH, lane], lanes[ROW, lane] = x, y, distance, row
    lanes[ALONG_X, lane], lanes[ALONG_Y, lane], lanes[MARGIN, lane] = dx / distance, dy / distance, WIDE
    lanes[STEPS, lane], lanes[SPEED, lane] = steps, distance / ROLLED[min(steps, MAX_STEPS)]
    return lane + 1


@kernel
def weigh_lanes(lanes: Floats, count: int, opponents: NDArray) -> None:
    """Each opponent tries for the nearest point of the lane, for one further on, and for its end."""
    for row in range(PLAYERS):
        opponent = opponents[row]
        x, y = single(opponent.soon_x), single(opponent.soon_y)
        body_x, body_y = single(opponent.body_x), single(opponent.body_y)
        reach, delay = single(REACH + GOALIE_REACH * opponent.goalie), single(START + GET_UP * opponent.tackle)
        for attempt in range(3 * (opponent.present > 0)):
            further, to_end = single(CUT_OFF * attempt), single(1000.0 * (attempt == 2))
            for lane in range(count):
                ux, uy, speed = lanes[ALONG_X, lane], lanes[ALONG_Y, lane], lanes[SPEED, lane]
                dx, dy = x - lanes[FROM_X, lane], y - lanes[FROM_Y, lane]
                rolled = dx * ux + dy * uy + further * abs(dy * ux - dx * uy) + to_end
                rolled = min(max(rolled, speed), lanes[LENGTH, lane])
                # The cycles that it takes are log(1 - spent) / log(BALL_DECAY), here by a Padé approximant.
                spent = rolled * single(1 - BALL_DECAY) / speed
                cycles = spent * (single(6) - spent) / (single(6) - single(4) * spent) * single(-1 / LOG_DECAY)
                cycles = lanes[STEPS, lane] if to_end else cycles
                dx, dy = ux * rolled - dx, uy * rolled - dy
                distance = math.sqrt(dx * dx + dy * dy)
                turn = single(TURN) if dx * body_x + dy * body_y <= single(FACING) * distance else single(0)
                short = distance - reach - max(single(0), cycles - delay - turn)
                lanes[MARGIN, lane] = min(lanes[MARGIN, lane], max(short, single(-WIDE)))
