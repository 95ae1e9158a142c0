"""From the server's state bits to what an online coach sees of each player."""

import numpy as np
from numpy.typing import NDArray

from ....models.frame import HEADING, PRESENT, Floats
from ....models.runtime.kernels import compiled
from ..pitch import CARD, COLUMNS, GOALIE, KICK, NECK, PLAYERS, TACKLE

STANDS, KICKS, KEEPS_GOAL, TACKLES, MISSES_TACKLE = 0x1, 0x2, 0x8, 0x1000, 0x2000
FOULED, YELLOW, RED = 0x20000, 0x40000, 0x80000
TACKLE_FRAMES = 10
"""A tackle's bits last this many frames. The coach sees it in all but the last."""
LARGEST = 1e4
"""No position, velocity or angle comes near this."""

Ints = NDArray[np.int32]


def new_memory() -> Ints:
    """What `apply_states` carries from frame to frame: each player's last state, and the age of its tackle."""
    return np.zeros((2, 2, PLAYERS), np.int32)


@compiled("void(int32[::1], float32[:, :, :, ::1], float32[:, :, ::1], int32[:, :, ::1], int32[:, :, ::1], int64)")
def apply_states(times: Ints, agents: Floats, balls: Floats, states: Ints, memory: Ints, last: int) -> None:
    """Finish frames in place. `last` is the time of the frame before them.

    A frame with a number that cannot be right gets the time -1.
    """
    for at in range(len(times)):
        elapsed, last = max(times[at] - last, 1), times[at]
        for column in range(4):
            if not abs(balls[at, 0, column]) < LARGEST:
                times[at] = -1
        fallen = 0
        for side in range(2):
            for row in range(PLAYERS):
                if states[at, side, row] & ~memory[0, side, row] & FOULED:
                    fallen |= 1 << side
        for side in range(2):
            for row in range(PLAYERS):
                state, age = states[at, side, row], memory[1, side, row]
                if not state & (TACKLES | MISSES_TACKLE):
                    age = 0
                elif 0 < age < TACKLE_FRAMES:
                    age = min(age + elapsed, TACKLE_FRAMES)
                else:
                    # A deliberate foul that wins the ball is over at once, so the coach never sees it.
                    age = TACKLE_FRAMES if fallen & (2 >> side) and not state & MISSES_TACKLE else 1
                memory[0, side, row], memory[1, side, row] = state, age
                if not state & STANDS:
                    for column in range(COLUMNS):
                        agents[at, side, row, column] = 0
                    continue
                for column in range(NECK + 1):
                    if not abs(agents[at, side, row, column]) < LARGEST:
                        times[at] = -1
                tackling = 0 < age < TACKLE_FRAMES
                agents[at, side, row, HEADING] = np.rint(agents[at, side, row, HEADING])
                agents[at, side, row, NECK] = np.rint(agents[at, side, row, NECK])
                agents[at, side, row, PRESENT] = 1
                agents[at, side, row, GOALIE] = state & KEEPS_GOAL != 0
                agents[at, side, row, KICK] = state & KICKS != 0 and not tackling
                agents[at, side, row, TACKLE] = tackling
                agents[at, side, row, CARD] = 2 if state & RED else 1 if state & YELLOW else 0
