"""Low-level events. A coach sees attempts, so success is inferred from where the ball was and what it did next."""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

from ....models.frame import HEADING, VX, VY, X, Y
from ..pitch import (
    BALL_DECAY,
    BOX_HALF_WIDTH,
    BOX_LENGTH,
    GOAL_HALF_WIDTH,
    GOALIE,
    HALF_LENGTH,
    KICK,
    KICKABLE_MAX,
    PLAYERS,
    TACKLE,
)
from ..roles import on_pitch
from .physics import forward, length
from .state import CAUGHT, DASHED, EVERYBODY, KICKED, NOBODY, TACKLED, TURNED, UNTOUCHED

KICKABLE_MIN = 0.985
TACKLE_LENGTH = 2.0
TACKLE_WIDTH = 1.25
CATCH_REACH = 1.65
CONTACT = 0.385
"""The distance between the centres of a player and a ball that touch."""
BALL_NOISE = 0.05
PLAYER_NOISE = 0.1
ROUNDING = 0.002
JOLT = 0.3
"""A change of the ball's velocity that needs a cause, even where positions are coarse."""
STRIDE_MAX = 1.5
"""A player who moves further in a cycle was put there."""


@njit(cache=True)
def find_touches(state: np.record, players: NDArray, agents: NDArray, ball: NDArray, whistled: bool) -> None:
    """Mark who touched the ball since the frame before. After a whistle the referee may have moved it."""
    speed = length(state.ball_vx, state.ball_vy)
    jolt = length(ball[VX] / BALL_DECAY - state.ball_vx, ball[VY] / BALL_DECAY - state.ball_vy)
    moved = jolt > BALL_NOISE * speed + ROUNDING
    for number in range(EVERYBODY):
        player, now = players[number], agents[number]
        if not player.present:
            continue
        gap = length(player.x - state.ball.x, player.y - state.ball.y)
        if now[KICK]:
            state.flagged = True
            if gap <= max(player.reach, KICKABLE_MIN) or (moved and gap <= KICKABLE_MAX):
                _mark(state, player, KICKED)
        elif now[GOALIE] and gap <= CATCH_REACH and _has_caught(state, number, player, now):
            _mark(state, player, CAUGHT)
    for number in range(EVERYBODY):
        player = players[number]
        if moved and player.present and agents[number, TACKLE] and not player.tackling:
            chance = _tackle_chance(state, player)
            if chance > (0.5 if state.touchers or whistled else 0.0):
                _mark(state, player, TACKLED)
    if not state.touchers and jolt > JOLT + BALL_NOISE * speed:
        _explain_jolt(state, players, agents, ball, whistled)


@njit(cache=True)
def _mark(state: np.record, player: np.record, how: int) -> None:
    player.touched = how
    state.touchers += 1


@njit(cache=True)
def _has_caught(state: np.record, number: int, keeper: np.record, now: NDArray) -> bool:
    """A catch puts the goalkeeper at rest against the spot where the ball was."""
    return (
        forward(number) * state.ball.x <= BOX_LENGTH + 1 - HALF_LENGTH
        and abs(state.ball.y) <= BOX_HALF_WIDTH + 1
        and length(now[VX], now[VY]) < ROUNDING
        and abs(length(now[X] - state.ball.x, now[Y] - state.ball.y) - CONTACT) < ROUNDING
        and length(now[X] - keeper.x, now[Y] - keeper.y) > ROUNDING
        and state.holder != NOBODY
        and not state.waiting
    )


@njit(cache=True)
def _tackle_chance(state: np.record, player: np.record) -> float:
    cos, sin = math.cos(math.radians(player.heading)), math.sin(math.radians(player.heading))
    x, y = state.ball.x - player.x, state.ball.y - player.y
    ahead, aside = x * cos + y * sin, y * cos - x * sin
    return 1.0 - (ahead / TACKLE_LENGTH) ** 6 - (aside / TACKLE_WIDTH) ** 6 if ahead > -0.01 else 0.0


@njit(cache=True)
def _explain_jolt(state: np.record, players: NDArray, agents: NDArray, ball: NDArray, whistled: bool) -> None:
    """The ball changed course with no attempt shown: a body, a post, a parry, or a touch that the source hides."""
    speed, before = length(ball[VX], ball[VY]), length(state.ball_vx, state.ball_vy)
    if length(abs(state.ball.x) - HALF_LENGTH, abs(state.ball.y) - GOAL_HALF_WIDTH) < before + JOLT and not whistled:
        state.off_post = abs(speed / BALL_DECAY - before) <= 2 * BALL_NOISE * before
    toucher, nearest = NOBODY, np.inf
    for number in range(EVERYBODY):
        player, now = players[number], agents[number]
        if not player.present or state.off_post:
            continue
        gap = length(player.x - state.ball.x, player.y - state.ball.y)
        bumped = length(now[X] - ball[X], now[Y] - ball[Y]) < CONTACT + 0.1 and speed < 0.11 * before + ROUNDING
        parried = now[GOALIE] and gap <= CATCH_REACH and abs(speed / BALL_DECAY - before) <= 2 * BALL_NOISE * before
        if not whistled and (bumped or parried):
            state.deflector = number
            return
        if state.flagged:
            able = not now[TACKLE] and _tackle_chance(state, player) > 0 and _is_challenging(state, players, number)
        else:
            able = not whistled and gap <= KICKABLE_MAX + 0.1
        if able and gap < nearest:
            toucher, nearest = number, gap
    if toucher != NOBODY:
        _mark(state, players[toucher], TACKLED if state.flagged else KICKED)


@njit(cache=True)
def _is_challenging(state: np.record, players: NDArray, number: int) -> bool:
    """Whether an opponent had the ball within reach. Only then can a tackle be a foul, which shows no flag."""
    first = PLAYERS if number < PLAYERS else 0
    for other in range(first, first + PLAYERS):
        player = players[other]
        if player.present and length(player.x - state.ball.x, player.y - state.ball.y) <= KICKABLE_MAX:
            return True
    return False


@njit(cache=True)
def find_lost_touch(state: np.record, players: NDArray, agents: NDArray, ball: NDArray, cycles: int) -> None:
    """Frames were lost. If the ball left its course meanwhile, find the player and the cycle that best explain it."""
    x, y, vx, vy = state.ball.x, state.ball.y, state.ball_vx, state.ball_vy
    decay = BALL_DECAY**cycles
    if length(ball[VX] - vx * decay, ball[VY] - vy * decay) <= cycles * BALL_NOISE * length(vx, vy) + 0.05:
        return
    toucher, least = NOBODY, 2 * KICKABLE_MAX
    for cycle in range(cycles):
        # Where the ball was then, if it has rolled freely since.
        back = (BALL_DECAY ** (cycle - cycles) - 1) / (1 - BALL_DECAY)
        from_x, from_y, share = ball[X] - ball[VX] * back, ball[Y] - ball[VY] * back, cycle / cycles
        for number in range(EVERYBODY):
            player, now = players[number], agents[number]
            if player.present and on_pitch(now):
                at_x, at_y = player.x + share * (now[X] - player.x), player.y + share * (now[Y] - player.y)
                error = length(at_x - from_x, at_y - from_y) + length(x - from_x, y - from_y) / 2
                if error < least:
                    toucher, least = number, error
                    state.touch.time, state.touch.x, state.touch.y = state.ball.time + cycle, from_x, from_y
        x, y, vx, vy = x + vx, y + vy, vx * BALL_DECAY, vy * BALL_DECAY
    if toucher != NOBODY:
        player = players[toucher]
        _mark(state, player, TACKLED if agents[toucher, TACKLE] and not player.tackling else KICKED)


@njit(cache=True)
def list_events(state: np.record, players: NDArray, agents: NDArray, moves: bool, events: NDArray) -> None:
    """Write each event as EVERYBODY x its kind + its player. `moves` says whether dashes and turns can be told."""
    for number in range(EVERYBODY):
        player, now = players[number], agents[number]
        kind = player.touched
        if kind == UNTOUCHED and moves and player.present and on_pitch(now):
            x, y = now[X] - player.x, now[Y] - player.y
            stride, push = length(x, y), length(x - player.vx, y - player.vy)
            if stride > STRIDE_MAX:
                continue
            if abs((now[HEADING] - player.heading + 180) % 360 - 180) > 1.5:
                kind = TURNED
            elif push > PLAYER_NOISE * stride + 0.05 and x * now[VX] + y * now[VY] > 0.25 * stride * stride:
                kind = DASHED  # A collision also moves a player, but reverses the velocity.
        if kind != UNTOUCHED:
            events[state.events] = EVERYBODY * kind + number
            state.events += 1
