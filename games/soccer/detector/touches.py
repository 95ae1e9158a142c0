"""Low-level events. A coach sees attempts, so success is inferred from where the ball was and what it did next."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.frame import HEADING, VX, VY, X, Y
from ..inner import inner
from ..pitch import (
    GOALIE,
    KICK,
    PLAYERS,
    TACKLE,
)
from ..roles import on_pitch
from .flight import forward, length
from .modes import FOUL, FREE_KICK, PLAY_ON
from .state import CAUGHT, DASHED, EVERYBODY, KICKED, NOBODY, TACKLED, TURNED, UNTOUCHED

FOUL_EXPONENT = 10.0
LIKELY = 0.75
"""The chance of success that a tackle needs when another touch explains the ball's new course."""
CATCH_REACH = 1.65
ROUNDING = 0.002
JOLT = 0.3
"""A change of the ball's velocity that needs a cause, even where positions are coarse."""


@inner
def find_touches(state: np.record, players: NDArray, agents: NDArray, ball: NDArray, mode: int) -> None:
    """Mark who touched the ball since the frame before. After a whistle the referee may have moved it."""
    physics = state.physics
    whistled = is_whistle(state, mode)
    speed = length(state.ball_vx, state.ball_vy)
    jolt = length(ball[VX] / physics.ball_decay - state.ball_vx, ball[VY] / physics.ball_decay - state.ball_vy)
    moved = jolt > physics.ball_rand * speed + ROUNDING
    called = is_catch_call(state, mode) and not (state.kicker != NOBODY and state.kind == CAUGHT)
    kicker, reach = NOBODY, 0.0
    for number in range(len(players)):
        player, now = players[number], agents[number]
        gap = player.gap = length(player.x - state.ball.x, player.y - state.ball.y) if player.present else np.inf
        state.flagged |= now[KICK] != 0
        if gap > physics.tackle_dist:
            continue
        if now[KICK]:
            if gap <= max(player.reach, physics.kickable_min) or (moved and gap <= physics.kickable_max):
                _mark(state, player, KICKED)
                kicker, reach = number, gap
        elif now[GOALIE] and ((called and number // PLAYERS == mode % 2) or _has_caught(state, number, player, now)):
            _mark(state, player, CAUGHT)
    needed = LIKELY if state.touchers else 0.5 if whistled else 0.0
    for number in range(len(players)):
        player = players[number]
        attempted = moved and player.present and agents[number, TACKLE] and not player.tackling
        if attempted and _tackle_chance(state, player, physics.tackle_exponent) > needed:
            _mark(state, player, TACKLED)
    jolted = jolt > JOLT + physics.ball_rand * speed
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
    physics = state.physics
    return (
        forward(number) * state.ball.x <= physics.penalty_area_length + 1 - physics.half_length
        and abs(state.ball.y) <= physics.penalty_area_width / 2 + 1
        and length(now[VX], now[VY]) < ROUNDING
        and abs(length(now[X] - state.ball.x, now[Y] - state.ball.y) - physics.contact) < ROUNDING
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
    return (
        1.0
        - (abs(ahead) / state.physics.tackle_dist) ** exponent
        - (abs(aside) / state.physics.tackle_width) ** exponent
    )


@inner
def _explain_jolt(state: np.record, players: NDArray, agents: NDArray, ball: NDArray) -> None:
    """The ball changed course with no attempt shown: a post, a body, a parry, or a kick in a source without flags."""
    physics = state.physics
    speed, before = length(ball[VX], ball[VY]) / physics.ball_decay, length(state.ball_vx, state.ball_vy)
    reflected = abs(speed - before) <= 2 * physics.ball_rand * before
    if (
        reflected
        and length(abs(state.ball.x) - physics.half_length, abs(state.ball.y) - physics.goal_half_width) < before + JOLT
    ):
        state.off_post = True
        return
    kicker, nearest = NOBODY, physics.kickable_max + 0.1
    for number in range(len(players)):
        player, now = players[number], agents[number]
        bumped = length(now[X] - ball[X], now[Y] - ball[Y]) < physics.contact + 0.1 and speed < 0.12 * before + ROUNDING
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
    physics = state.physics
    called, whistled = mode // 2 == FOUL, is_whistle(state, mode)
    within_reach = 0
    for number in range(len(players)):
        if players[number].touched == TACKLED and (not called or number // PLAYERS == mode % 2):
            return
        if players[number].gap <= physics.kickable_max:
            within_reach |= 1 << number // PLAYERS
    tackler, best = NOBODY, 0.0 if called or not (state.touchers or whistled) else LIKELY
    for number in range(len(players)):
        player, now, side = players[number], agents[number], number // PLAYERS
        if player.gap > 2 * physics.tackle_dist or player.tackling or now[KICK] or player.touched != UNTOUCHED:
            continue
        if called:
            suspect = side == mode % 2
        elif state.touchers:
            stopped = length(player.vx, player.vy) > ROUNDING and not (
                _was_pushed(physics, player, now) or _has_turned(player, now)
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
    physics = state.physics
    x, y, vx, vy = state.ball.x, state.ball.y, state.ball_vx, state.ball_vy
    decay = physics.ball_decay ** float(cycles)
    if length(ball[VX] - vx * decay, ball[VY] - vy * decay) <= cycles * physics.ball_rand * length(vx, vy) + 0.05:
        return
    toucher, least = NOBODY, 2 * physics.kickable_max
    for cycle in range(cycles):
        # Where the ball was then, if it has rolled freely since.
        back = (physics.ball_decay ** float(cycle - cycles) - 1) / (1 - physics.ball_decay)
        from_x, from_y, share = ball[X] - ball[VX] * back, ball[Y] - ball[VY] * back, cycle / cycles
        for number in range(len(players)):
            player, now = players[number], agents[number]
            if player.present and on_pitch(now):
                at_x, at_y = player.x + share * (now[X] - player.x), player.y + share * (now[Y] - player.y)
                error = length(at_x - from_x, at_y - from_y) + length(x - from_x, y - from_y) / 2
                if error < least:
                    toucher, least = number, error
                    state.touch.time, state.touch.x, state.touch.y = state.ball.time + cycle, from_x, from_y
        x, y, vx, vy = x + vx, y + vy, vx * physics.ball_decay, vy * physics.ball_decay
    if toucher != NOBODY:
        player = players[toucher]
        _mark(state, player, TACKLED if agents[toucher, TACKLE] and not player.tackling else KICKED)


@inner
def _was_pushed(physics: np.record, player: np.record, now: NDArray) -> bool:
    """Whether a player's last step was more than a slide."""
    x, y = now[X] - player.x, now[Y] - player.y
    return length(x - player.vx, y - player.vy) > physics.player_rand * length(x, y) + ROUNDING


@inner
def _has_turned(player: np.record, now: NDArray) -> bool:
    return abs((now[HEADING] - player.heading + 180) % 360 - 180) > 0.5


@inner
def list_events(state: np.record, players: NDArray, agents: NDArray, moves: bool, events: NDArray) -> None:
    """Write each event as EVERYBODY x its kind + its player. `moves` says whether dashes and turns can be told."""
    for number in range(len(players)):
        player, now = players[number], agents[number]
        kind, x, y = player.touched, now[X] - player.x, now[Y] - player.y
        if (
            kind == UNTOUCHED
            and moves
            and player.present
            and on_pitch(now)
            and length(x, y) <= state.physics.stride_max
        ):
            if _has_turned(player, now):
                kind = TURNED
            elif _was_pushed(state.physics, player, now) and x * now[VX] + y * now[VY] > 0.25 * (x * x + y * y):
                kind = DASHED  # A collision also pushes a player, but reverses the velocity.
        if kind != UNTOUCHED:
            events[state.events] = EVERYBODY * kind + number
            state.events += 1
