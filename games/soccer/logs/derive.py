"""What some formats lack, worked out from what they have. Each frame uses only those before it."""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

from ....models.frame import HEADING, PRESENT, VX, VY, Floats, Match, X, Y
from ....models.runtime.kernels import compiled
from ..pitch import BALL_DECAY, BALL_SPEED_MAX, BOX_LENGTH, GOALIE, HALF_LENGTH, KICK, KICKABLE_MAX, PLAYERS, TACKLE
from .states import TACKLE_FRAMES

PLAYER_DECAY, DECAY_RANGE = 0.4, 0.16
"""A move that is further than the second from the usual share of the one before was no coasting."""
USUAL_WEIGHT = 0.1
"""The usual decay counts as much as coasting from this squared speed."""
STRIDE_MAX = 1.5
"""A player who moves further in a cycle was put there."""
BALL_NOISE, PLAYER_NOISE = 0.05, 0.1
BOUNCE = -0.1
"""What a collision does to a velocity."""
ROUNDING = 0.002
STILL = 0.02
"""The least push that counts as a dash."""
KICKABLE_MIN = 0.985
TACKLE_LENGTH, TACKLE_WIDTH = 2.0, 1.25
PLACED = ("kick_off", "kick_in", "free_kick_l", "free_kick_r", "corner_kick", "goal_kick", "indirect_", "before_")
"""The modes in which the ball waits where the referee put it."""


def derive_velocities(match: Match, step: float, ball: bool = True) -> None:
    """A velocity is the last displacement, decayed. `step` is the precision of the positions."""
    cycles = np.maximum(np.diff(match.times), 1).astype(np.float32)
    moves = np.diff(match.agents[..., :2], axis=0) / cycles[:, None, None, None]
    moves[np.hypot(moves[..., X], moves[..., Y]) > STRIDE_MAX] = 0
    decays = _decays(moves, np.diff(match.agents[..., HEADING], axis=0) != 0)
    match.agents[1:, ..., VX : VY + 1] = decays[..., None] * moves * match.agents[1:, ..., PRESENT, None]
    if ball:
        placed = np.array([mode.startswith(PLACED) for mode in match.modes])
        struck = match.agents[..., KICK].any(axis=(1, 2))
        _follow_ball(match.objects, cycles, placed, struck, step)


def _decays(moves: Floats, turned: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Each player type has its own. Whoever turns cannot dash, so that move is the one before it, decayed."""
    before = np.concatenate([np.zeros_like(moves[:1]), moves[:-1]])
    along, weights = (moves * before).sum(axis=-1), (before**2).sum(axis=-1)
    telling = turned & (np.abs(along - PLAYER_DECAY * weights) < DECAY_RANGE * weights)
    along, weights = (np.cumsum(values * telling, axis=0, dtype=float) for values in (along, weights))
    return (along + USUAL_WEIGHT * PLAYER_DECAY) / (weights + USUAL_WEIGHT)


@compiled("void(float32[:, :, ::1], float32[::1], boolean[::1], boolean[::1], float64)")
def _follow_ball(balls: Floats, cycles: Floats, placed: NDArray, struck: NDArray, step: float) -> None:
    """While the ball rolls as expected, average the rounding of its positions away."""
    rolled = 0
    for index in range(1, len(balls)):
        last, now = balls[index - 1, 0], balls[index, 0]
        x, y = (now[X] - last[X]) / cycles[index - 1], (now[Y] - last[Y]) / cycles[index - 1]
        if placed[index] or math.hypot(x, y) > BALL_SPEED_MAX * (1 + BALL_NOISE) + 2 * step:
            x, y, rolled = 0.0, 0.0, 0
        elif not struck[index] and math.hypot(x - last[VX], y - last[VY]) < 2 * step:
            rolled = min(rolled + 1, 2)
            x, y = last[VX] + (x - last[VX]) / (rolled + 1), last[VY] + (y - last[VY]) / (rolled + 1)
        else:
            rolled = 0
        now[VX], now[VY] = BALL_DECAY * x, BALL_DECAY * y


def derive_goalies(match: Match) -> None:
    """The goalkeeper is the deepest player of the first frame, if that one is in the box, and otherwise number 1."""
    for side, forward in enumerate((1, -1)):
        depths = forward * match.agents[0, side, :, X]
        row = depths.argmin() if depths.min() < BOX_LENGTH - HALF_LENGTH else 0
        match.agents[:, side, row, GOALIE] = match.agents[:, side, row, PRESENT]


def derive_touches(match: Match) -> None:
    """A player has one body command a cycle, so whoever changed the ball's course neither dashed nor turned."""
    _find_touches(match.agents.reshape(len(match), 2 * PLAYERS, -1), match.objects)


@njit
def _was_struck(last: Floats, now: Floats) -> bool:
    """Whether the ball's velocity changed by more than noise, with or without a collision."""
    noise = BALL_NOISE * math.hypot(last[VX], last[VY]) + ROUNDING
    x, y = now[VX] / BALL_DECAY, now[VY] / BALL_DECAY
    rolled = math.hypot(x - last[VX], y - last[VY])
    return min(rolled, math.hypot(x / BOUNCE - last[VX], y / BOUNCE - last[VY])) > noise


@njit
def _was_idle(last: Floats, now: Floats) -> bool:
    speed = math.hypot(last[VX], last[VY])
    coasted = math.hypot(now[X] - last[X] - last[VX], now[Y] - last[Y] - last[VY]) <= PLAYER_NOISE * speed + STILL
    bounced = math.hypot(now[VX], now[VY]) <= 0.6 * -BOUNCE * speed + ROUNDING
    return now[HEADING] == last[HEADING] and (coasted or bounced)


@njit
def _could_tackle(player: Floats, x: float, y: float) -> bool:
    cos, sin = math.cos(math.radians(player[HEADING])), math.sin(math.radians(player[HEADING]))
    return 0 < x * cos + y * sin < TACKLE_LENGTH and abs(y * cos - x * sin) < TACKLE_WIDTH


@compiled("void(float32[:, :, ::1], float32[:, :, ::1])")
def _find_touches(agents: Floats, balls: Floats) -> None:
    resting = np.zeros(2 * PLAYERS, np.int64)
    """For how many frames each player has done nothing at all, as after a tackle or a foul."""
    tackling = np.zeros(2 * PLAYERS, np.int64)
    for index in range(1, len(agents)):
        ball = balls[index - 1, 0]
        struck = _was_struck(ball, balls[index, 0])
        best, least, kicked = -1, np.inf, False
        for number in range(2 * PLAYERS):
            last, now = agents[index - 1, number], agents[index, number]
            idle = last[PRESENT] > 0 and now[PRESENT] > 0 and _was_idle(last, now)
            rested, resting[number] = resting[number], (resting[number] + 1) * idle
            tackling[number] = max(tackling[number] - 1, 0) * idle
            now[TACKLE] = tackling[number] > 1
            if not (struck and idle) or tackling[number]:
                continue
            x, y = ball[X] - last[X], ball[Y] - last[Y]
            gap = math.hypot(x, y)
            if gap <= KICKABLE_MIN and not rested:
                now[KICK], resting[number], kicked = 1, 0, True
            elif (gap <= KICKABLE_MAX or _could_tackle(last, x, y)) and gap + (rested > 0) < least:
                best, least = number, gap + (rested > 0)
        if best >= 0 and not kicked:
            last, resting[best] = agents[index - 1, best], 0
            if math.hypot(ball[X] - last[X], ball[Y] - last[Y]) <= KICKABLE_MAX:
                agents[index, best, KICK] = 1
            else:
                agents[index, best, TACKLE], tackling[best] = 1, TACKLE_FRAMES
