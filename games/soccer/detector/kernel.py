"""The detector's loop over frames, compiled. A live frame is a run of one."""

import numpy as np
from numba import from_dtype, types
from numpy.typing import NDArray

from ....models.frame import HEADING, VX, VY, X, Y
from ....models.runtime.kernels import compiled
from ..inner import inner
from ..pitch import KICK, PLAYERS, TACKLE
from ..roles import PLACE, assign, observe, on_pitch
from .flight import length
from .modes import BREAK, GOAL, KICK_OFF, PLAY_ON
from .possession import close_chain, follow_flight, list_underway, on_touch, on_whistle
from .records import place
from .state import ACTION, ACTIONS_PER_FRAME, NOBODY, PLAYER, STATE, UNTOUCHED
from .support import follow_runs
from .touches import find_lost_touch, find_touches, is_whistle, list_events

REVIEW = 10
"""Cycles between two assignments of roles."""
MAX_GAP = 10
"""Cycles of lost frames after which nothing that was open is trusted. A frame that is late by less is ignored."""


@inner
def _step(
    state: np.record, players: NDArray, time: int, mode: int, agents: NDArray, ball: NDArray, out: NDArray
) -> None:
    """Settle what one new frame shows."""
    if time - state.ball.time > 1 and mode // 2 == PLAY_ON and state.mode // 2 != KICK_OFF:
        _restore_kick_off(state, players, time, agents, ball, out)
    phase, cycles, whistled = mode // 2, time - state.ball.time, is_whistle(state, mode)
    # A log leaves out the frame that ends a half, so a touch in it is ignored from every source.
    if state.mode // 2 < GOAL and phase != BREAK and not (whistled and phase == KICK_OFF) and 0 <= cycles <= MAX_GAP:
        place(state.touch, state.ball, state.ball.x, state.ball.y)
        if cycles <= 1:
            find_touches(state, players, agents, ball, mode)
        elif not whistled:
            find_lost_touch(state, players, agents, ball, cycles)
        if state.touchers:
            on_touch(state, players, ball, out)
    if whistled or not 0 <= cycles <= MAX_GAP:
        on_whistle(state, players, mode, ball, out)
        return
    if state.waiting and phase == PLAY_ON:  # The restart was not taken in time.
        close_chain(state, players, out)
    if state.kicker != NOBODY:
        state.rebounded |= state.off_post
        if state.deflector != NOBODY and state.deflected in (NOBODY, state.kicker):
            state.deflected = state.deflector
        follow_flight(state, agents, ball, time, out)
    if cycles:
        follow_runs(state, players, agents, time, out)


@inner
def _restore_kick_off(
    state: np.record, players: NDArray, time: int, agents: NDArray, ball: NDArray, out: NDArray
) -> None:
    """After a gap, a ball one step from the centre spot was kicked off. Logs hide this if a half begins at once."""
    physics = state.physics
    if length(ball[X] - ball[VX] / physics.ball_decay, ball[Y] - ball[VY] / physics.ball_decay) > 0.01:
        return
    for number in range(len(players)):
        if agents[number, KICK] and length(agents[number, X], agents[number, Y]) <= physics.kickable_max:
            mode = 2 * KICK_OFF + number // PLAYERS
            on_whistle(state, players, mode, ball, out)
            _remember(state, players, time - 1, mode, agents, ball)
            state.ball.index = max(state.frames - 1, 0)
            state.ball.x = state.ball.y = state.ball_vx = state.ball_vy = 0.0
            return


@inner
def _remember(state: np.record, players: NDArray, time: int, mode: int, agents: NDArray, ball: NDArray) -> None:
    state.ball.time, state.ball.index, state.ball.x, state.ball.y = time, state.frames, ball[X], ball[Y]
    state.ball_vx, state.ball_vy, state.mode = ball[VX], ball[VY], mode
    for number in range(len(players)):
        player, now = players[number], agents[number]
        player.present, player.tackling, player.heading = on_pitch(now), now[TACKLE] != 0, now[HEADING]
        player.x, player.y, player.vx, player.vy = now[X], now[Y], now[VX], now[VY]


def _input(dtype: types.Type, dimensions: int) -> types.Array:
    return types.Array(dtype, dimensions, "C", readonly=True)


@compiled(
    (
        from_dtype(STATE)[::1],
        from_dtype(PLAYER)[::1],
        from_dtype(PLACE)[:, ::1],
        _input(types.int64, 1),
        _input(types.int64, 1),
        _input(types.float32, 3),
        _input(types.float32, 2),
        from_dtype(ACTION)[::1],
        types.int64[::1],
    ),
    error_model="numpy",
    no_cfunc_wrapper=True,
)
def advance(
    states: NDArray,
    players: NDArray,
    places: NDArray,
    times: NDArray,
    modes: NDArray,
    agents: NDArray,
    balls: NDArray,
    out: NDArray,
    events: NDArray,
) -> tuple[int, ...]:
    """Take frames until they end or `out` is nearly full.

    `out` gets the actions that they settled, then those under way in the last frame, and `events` that frame's events.
    Returns how many frames, settled actions, actions under way and events there were, then the open chain, its side,
    the restart that is waiting, and the holder.
    """
    state, taken = states[0], 0
    state.settled = state.underway = 0
    while taken < len(times) and state.settled + ACTIONS_PER_FRAME <= len(out):
        time, mode, now, ball = times[taken], modes[taken], agents[taken], balls[taken]
        first, playing = state.settled, mode // 2 < GOAL
        state.events = state.touchers = 0
        state.deflector, state.off_post = NOBODY, False
        for number in range(len(players)):
            players[number].touched = UNTOUCHED
        # In play the clock runs, so a frame with the time and mode of the one before is a repeat.
        repeated = playing and time == state.ball.time and mode == state.mode
        if not repeated and not 0 < state.ball.time - time <= MAX_GAP:
            for side in range(2 if playing else 0):
                observe(places[side], now[side * PLAYERS : (side + 1) * PLAYERS], 1.0 - 2 * side)
                if time // REVIEW != state.review:
                    assign(places[side])
            if playing:
                state.review = time // REVIEW
            _step(state, players, time, mode, now, ball, out)
            if taken == len(times) - 1:
                list_events(state, players, now, playing and mode == state.mode and time == state.ball.time + 1, events)
            _remember(state, players, time, mode, now, ball)
        if taken == len(times) - 1:
            list_underway(state, players, ball, time, out)
        for at in range(first, state.settled + state.underway):
            out[at].role = places[out[at].player // PLAYERS, out[at].player % PLAYERS].role
        state.frames += 1
        taken += 1
    waiting = state.setting if state.waiting else PLAY_ON
    return taken, state.settled, state.underway, state.events, state.chain, state.side, waiting, state.holder
