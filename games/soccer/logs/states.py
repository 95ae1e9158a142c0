"""From the server's state bits to what an online coach sees of each player."""

import numpy as np
from numpy.typing import NDArray

from ....models.frame import HEADING, PRESENT, Floats
from ....models.runtime.kernels import compiled
from ..pitch import CARD, GOALIE, KICK, NECK, PLAYERS, TACKLE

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


@compiled("boolean(float32[:, :, ::1], float32[:, ::1], int32[:, ::1], int32[:, :, ::1], int64)")
def apply_states(agents: Floats, ball: Floats, states: Ints, memory: Ints, elapsed: int) -> bool:
    """Finish one frame in place, `elapsed` cycles after the last. False if one of its numbers cannot be right."""
    sound = True
    for column in range(4):
        sound &= abs(ball[0, column]) < LARGEST
    fallen = 0
    for side in range(2):
        for row in range(PLAYERS):
            if states[side, row] & ~memory[0, side, row] & FOULED:
                fallen |= 1 << side
    for side in range(2):
        for row in range(PLAYERS):
            state, age = states[side, row], memory[1, side, row]
            if not state & (TACKLES | MISSES_TACKLE):
                age = 0
            elif 0 < age < TACKLE_FRAMES:
                age = min(age + max(elapsed, 1), TACKLE_FRAMES)
            else:
                # A deliberate foul that wins the ball is over at once, so the coach never sees it.
                age = TACKLE_FRAMES if fallen & (2 >> side) and not state & MISSES_TACKLE else 1
            memory[0, side, row], memory[1, side, row] = state, age
            if not state & STANDS:
                for column in range(agents.shape[2]):
                    agents[side, row, column] = 0
                continue
            for column in (0, 1, 2, 3, HEADING, NECK):
                sound &= abs(agents[side, row, column]) < LARGEST
            tackling = 0 < age < TACKLE_FRAMES
            agents[side, row, HEADING] = np.rint(agents[side, row, HEADING])
            agents[side, row, NECK] = np.rint(agents[side, row, NECK])
            agents[side, row, PRESENT] = 1
            agents[side, row, GOALIE] = state & KEEPS_GOAL != 0
            agents[side, row, KICK] = state & KICKS != 0 and not tackling
            agents[side, row, TACKLE] = tackling
            agents[side, row, CARD] = 2 if state & RED else 1 if state & YELLOW else 0
    return sound


@compiled(
    "boolean[::1](int32[::1], float32[:, :, :, ::1], float32[:, :, ::1], int32[:, :, ::1], int32[:, :, ::1])",
)
def apply_all_states(times: Ints, agents: Floats, balls: Floats, states: Ints, memory: Ints) -> NDArray[np.bool_]:
    """Finish every frame, and say which are sound."""
    sound = np.empty(len(times), np.bool_)
    for index in range(len(times)):
        elapsed = times[index] - times[max(index - 1, 0)]
        sound[index] = apply_states(agents[index], balls[index], states[index], memory, elapsed) and times[index] >= 0
    return sound
