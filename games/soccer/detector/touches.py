"""Low-level events. A coach sees attempts, so success is inferred from where the ball was and what it did next."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.frame import HEADING, VX, VY, X, Y
from ..inner import inner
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
from .modes import FOUL, FREE_KICK, PLAY_ON
from .physics import forward, length
from .state import CAUGHT, DASHED, EVERYBODY, KICKED, NOBODY, TACKLED, TURNED, UNTOUCHED

KICKABLE_MIN = 0.985
TACKLE_LENGTH = 2.0
TACKLE_WIDTH = 1.25
TACKLE_EXPONENT = 6.0
FOUL_EXPONENT = 10.0
LIKELY = 0.75
"""The chance of success that a tackle needs when another touch explains the ball's new course."""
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


@inner
def find_touches(state: np.record, players: NDArray, agents: NDArray, ball: NDArray, mode: int) -> None:
    """Mark who touched the ball since the frame before. After a whistle the referee may have moved it."""
    whistled = is_whistle(state, mode)
    speed = length(state.ball_vx, state.ball_vy)
    jolt = length(ball[VX] / BALL_DECAY - state.ball_vx, ball[VY] / BALL_DECAY - state.ball_vy)
    moved = jolt > BALL_NOISE * speed + ROUNDING
    called = is_catch_call(state, mode) and not (state.kicker != NOBODY and state.kind == CAUGHT)
    kicker, reach = NOBODY, 0.0
    for number in range(len(players)):
        player, now = players[number], agents[number]
        gap = player.gap = length(player.x - state.ball.x, player.y - state.ball.y) if player.present else np.inf
        state.flagged |= now[KICK] != 0
        if gap > TACKLE_LENGTH:
            continue
        if now[KICK]:
            if gap <= max(player.reach, KICKABLE_MIN) or (moved and gap <= KICKABLE_MAX):
                _mark(state, player, KICKED)
                kicker, reach = number, gap
        elif now[GOALIE] and ((called and number // PLAYERS == mode % 2) or _has_caught(state, number, player, now)):
            _mark(state, player, CAUGHT)
    needed = LIKELY if state.touchers else 0.5 if whistled else 0.0
    for number in range(len(players)):
        player = players[number]
        attempted = moved and player.present and agents[number, TACKLE] and not player.tackling
        if attempted and _tackle_chance(state, player, TACKLE_EXPONENT) > needed:
            _mark(state, player, TACKLED)
    jolted = jolt > JOLT + BALL_NOISE * speed
    if jolted and not state.touchers and not whistled:
        _explain_jolt(state, players, agents, ball)
    explained = state.off_post or state.deflector != NOBODY
    if state.flagged and (mode // 2 == FOUL or (jolted and not explained)):
        _find_foul(state, players, agents, mode)
    if kicker != NOBODY and state.touchers == 1 and not whistled:
        players[kicker].reach = max(players[kicker].reach, reach)


@inner
def is_whistle(state: np.record, mode: int) -> bool:
    return mode != state.mode and mode // 2 != PLAY_ON


@inner
def is_catch_call(state: np.record, mode: int) -> bool:
    """Whether the referee is answering a catch. Every other free kick comes after a stoppage."""
    return state.mode // 2 == PLAY_ON and mode // 2 == FREE_KICK


@inner
def _mark(state: np.record, player: np.record, how: int) -> None:
    player.touched = how
    state.touchers += 1


@inner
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


@inner
def _tackle_chance(state: np.record, player: np.record, exponent: float) -> float:
    cos, sin = math.cos(math.radians(player.heading)), math.sin(math.radians(player.heading))
    x, y = state.ball.x - player.x, state.ball.y - player.y
    ahead, aside = x * cos + y * sin, y * cos - x * sin
    if ahead < -0.02:
        return 0.0
    return 1.0 - (abs(ahead) / TACKLE_LENGTH) ** exponent - (abs(aside) / TACKLE_WIDTH) ** exponent


@inner
def _explain_jolt(state: np.record, players: NDArray, agents: NDArray, ball: NDArray) -> None:
    """The ball changed course with no attempt shown: a post, a body, a parry, or a kick in a source without flags."""
    speed, before = length(ball[VX], ball[VY]) / BALL_DECAY, length(state.ball_vx, state.ball_vy)
    reflected = abs(speed - before) <= 2 * BALL_NOISE * before
    if reflected and length(abs(state.ball.x) - HALF_LENGTH, abs(state.ball.y) - GOAL_HALF_WIDTH) < before + JOLT:
        state.off_post = True
        return
    kicker, nearest = NOBODY, KICKABLE_MAX + 0.1
    for number in range(len(players)):
        player, now = players[number], agents[number]
        bumped = length(now[X] - ball[X], now[Y] - ball[Y]) < CONTACT + 0.1 and speed < 0.12 * before + ROUNDING
        if player.present and (bumped or (now[GOALIE] and player.gap <= CATCH_REACH and reflected)):
            state.deflector = number
            return
        if player.gap < nearest:
            kicker, nearest = number, player.gap
    if kicker != NOBODY and not state.flagged:
        _mark(state, players[kicker], KICKED)


@inner
def _find_foul(state: np.record, players: NDArray, agents: NDArray, mode: int) -> None:
    """A deliberate foul that succeeds shows no flag. It needs an opponent with the ball in reach.

    If somebody else touched the ball and no foul was called, the only sign is a well-placed outfield player who
    was moving and now neither dashes nor turns.
    """
    called, whistled = mode // 2 == FOUL, is_whistle(state, mode)
    within_reach = 0
    for number in range(len(players)):
        if players[number].touched == TACKLED and (not called or number // PLAYERS == mode % 2):
            return
        if players[number].gap <= KICKABLE_MAX:
            within_reach |= 1 << number // PLAYERS
    tackler, best = NOBODY, 0.0 if called or not (state.touchers or whistled) else LIKELY
    for number in range(len(players)):
        player, now, side = players[number], agents[number], number // PLAYERS
        if player.gap > 2 * TACKLE_LENGTH or player.tackling or now[KICK] or player.touched != UNTOUCHED:
            continue
        if called:
            suspect = side == mode % 2
        elif state.touchers:
            stopped = length(player.vx, player.vy) > ROUNDING and not (
                _was_pushed(player, now) or _has_turned(player, now)
            )
            suspect = stopped and not (whistled or now[TACKLE] or now[GOALIE])
        else:
            suspect = not now[TACKLE]
        if suspect and within_reach & (2 >> side):
            chance = _tackle_chance(state, player, FOUL_EXPONENT)
            if chance > best:
                tackler, best = number, chance
    if tackler != NOBODY:
        _mark(state, players[tackler], TACKLED)


@inner
def find_lost_touch(state: np.record, players: NDArray, agents: NDArray, ball: NDArray, cycles: int) -> None:
    """Frames were lost. If the ball left its course meanwhile, find the player and the cycle that best explain it."""
    x, y, vx, vy = state.ball.x, state.ball.y, state.ball_vx, state.ball_vy
    decay = BALL_DECAY ** float(cycles)
    if length(ball[VX] - vx * decay, ball[VY] - vy * decay) <= cycles * BALL_NOISE * length(vx, vy) + 0.05:
        return
    toucher, least = NOBODY, 2 * KICKABLE_MAX
    for cycle in range(cycles):
        # Where the ball was then, if it has rolled freely since.
        back = (BALL_DECAY ** float(cycle - cycles) - 1) / (1 - BALL_DECAY)
        from_x, from_y, share = ball[X] - ball[VX] * back, ball[Y] - ball[VY] * back, cycle / cycles
        for number in range(len(players)):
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


@inner
def _was_pushed(player: np.record, now: NDArray) -> bool:
    """Whether a player's last step was more than a slide."""
    x, y = now[X] - player.x, now[Y] - player.y
    return length(x - player.vx, y - player.vy) > PLAYER_NOISE * length(x, y) + ROUNDING


@inner
def _has_turned(player: np.record, now: NDArray) -> bool:
    return abs((now[HEADING] - player.heading + 180) % 360 - 180) > 0.5


@inner
def list_events(state: np.record, players: NDArray, agents: NDArray, moves: bool, events: NDArray) -> None:
    """Write each event as EVERYBODY x its kind + its player. `moves` says whether dashes and turns can be told."""
    for number in range(len(players)):
        player, now = players[number], agents[number]
        kind, x, y = player.touched, now[X] - player.x, now[Y] - player.y
        if kind == UNTOUCHED and moves and player.present and on_pitch(now) and length(x, y) <= STRIDE_MAX:
            if _has_turned(player, now):
                kind = TURNED
            elif _was_pushed(player, now) and x * now[VX] + y * now[VY] > 0.25 * (x * x + y * y):
                kind = DASHED  # A collision also pushes a player, but reverses the velocity.
        if kind != UNTOUCHED:
            events[state.events] = EVERYBODY * kind + number
            state.events += 1
