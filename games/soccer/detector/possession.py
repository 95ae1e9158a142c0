"""From touches and whistles to actions on the ball, and to the possessions that chain them."""

import numpy as np
from numpy.typing import NDArray

from ....models.frame import X, Y
from ..inner import inner
from ..pitch import PLAYERS
from .flight import forward, is_aimed, length, race
from .modes import CORNER_KICK, GOAL, GOAL_KICK, GOALIE_CATCH, KICK_IN, PLAY_ON
from .records import place, settle
from .state import (
    CAUGHT,
    CONTROL_DRIBBLE,
    INTERCEPT,
    KICKED,
    LONG_DRIBBLE,
    MISS_CORNER,
    MISS_GOAL_LINE,
    MISS_INTERCEPTED,
    MISS_SIDELINE,
    NOBODY,
    OWN_GOAL,
    PASS_TO_PLAYER,
    PASS_TO_SPACE,
    SET_UP,
    SPEED_DRIBBLE,
    SUCCESSFUL_SHOT,
    UNSUCCESSFUL_SHOT,
    UNTOUCHED,
)
from .support import end_run
from .touches import is_catch_call

CARRY = 3.0
"""Metres that the ball must be taken for a dribble. A player who prepares a pass moves it less."""
LONG = 15.0
BRISK = 0.6
"""A dribble of LONG metres is a long dribble. A shorter one at BRISK metres a cycle is a speed dribble."""
SPACE = 4.0
"""A pass is to space if it is received this far from where the receiver stood."""
LEFT_SIDE = (1 << PLAYERS) - 1
"""The bits of the left side's players."""


@inner
def on_touch(state: np.record, players: NDArray, ball: NDArray, out: NDArray) -> None:
    toucher, touchers = NOBODY, 0
    for number in range(len(players)):
        if players[number].touched != UNTOUCHED:
            toucher, touchers = number, touchers | 1 << number
    side = NOBODY if touchers & LEFT_SIDE and touchers >> PLAYERS else toucher // PLAYERS
    state.sharers = 0
    if state.touchers > 1:
        toucher, state.sharers = NOBODY, touchers
        place(state.shared, state.touch, state.touch.x, state.touch.y)
    carrying = toucher != NOBODY and toucher == state.kicker and not state.released and not _is_diverted(state)
    if state.kicker != NOBODY and not carrying:
        _end_flight(state, players, toucher, side, out)
    state.waiting = False
    if side != state.side:
        close_chain(state, players, out)
        if side != NOBODY:
            _open_chain(state, side, PLAY_ON)
    if toucher != NOBODY:
        if state.holder != NOBODY and state.holder // PLAYERS != side and state.setting == PLAY_ON:
            settle(state, out, toucher, INTERCEPT, players[toucher].stood, state.touch)
        if not carrying:
            place(state.carry, state.touch, state.touch.x, state.touch.y)
        place(state.kick, state.touch, state.touch.x, state.touch.y)
        state.holder, state.kind = toucher, players[toucher].touched
        state.aimed = state.kind != CAUGHT and is_aimed(state.physics, toucher, ball)
        state.released = state.rebounded = False
        state.deflected = NOBODY
    state.kicker = toucher
    for number in range(len(players)):
        place(players[number].stood, state.touch, players[number].x, players[number].y)


@inner
def _is_diverted(state: np.record) -> bool:
    """Whether the ball has come off a post or another player since the last touch."""
    return state.rebounded or state.deflected not in (NOBODY, state.kicker)


@inner
def _end_flight(state: np.record, players: NDArray, toucher: int, side: int, out: NDArray) -> None:
    """Settle the last touch, now that `side` has made the next. `toucher` is NOBODY if several players did.

    A ball that reaches a team-mate and is contested there is neither a pass nor intercepted.
    """
    kicker, kick, touch = state.kicker, state.kick, state.touch
    kept = side == kicker // PLAYERS
    diverted = state.rebounded or (_is_diverted(state) and state.deflected != toucher)
    chased = players[kicker].touched != UNTOUCHED and not diverted
    _end_dribble(state, touch if chased else kick, out)
    if state.aimed and (diverted or not kept):
        settle(state, out, kicker, UNSUCCESSFUL_SHOT, kick, touch)
    elif state.kind != KICKED or chased:
        return
    elif kept and toucher not in (NOBODY, kicker) and not diverted:
        settle(state, out, kicker, _pass_name(players[toucher], touch), kick, touch)
        out[state.settled - 1].target = toucher
    elif not kept and side != NOBODY and (state.released or length(touch.x - kick.x, touch.y - kick.y) >= CARRY):
        settle(state, out, kicker, MISS_INTERCEPTED, kick, touch)


@inner
def _pass_name(receiver: np.record, arrival: np.record) -> int:
    run = length(arrival.x - receiver.stood.x, arrival.y - receiver.stood.y)
    return PASS_TO_SPACE if run > SPACE else PASS_TO_PLAYER


@inner
def _end_dribble(state: np.record, end: np.record, out: NDArray) -> None:
    """Settle the kicker's run of touches as a dribble, if it was one and is not settled yet."""
    distance = length(end.x - state.carry.x, end.y - state.carry.y)
    if distance >= CARRY and not state.released:
        brisk = distance >= BRISK * (end.time - state.carry.time)
        name = LONG_DRIBBLE if distance >= LONG else SPEED_DRIBBLE if brisk else CONTROL_DRIBBLE
        settle(state, out, state.kicker, name, state.carry, end)


@inner
def follow_flight(state: np.record, agents: NDArray, ball: NDArray, time: int, out: NDArray) -> None:
    """Foresee where the last touch ends. Once the ball has plainly left the kicker, the dribble before it is over."""
    receiver, cycles, x, y, parted = race(state.physics, state.kicker, agents, ball)
    state.receiver = receiver
    state.arrival.time, state.arrival.x, state.arrival.y = time + cycles, x, y
    if parted and state.kind != CAUGHT:
        _end_dribble(state, state.kick, out)
        state.released = True


@inner
def list_underway(state: np.record, players: NDArray, ball: NDArray, time: int, out: NDArray) -> None:
    """Write what is in progress after what is settled."""
    kicker, settled, arrival = state.kicker, state.settled, state.arrival
    if state.waiting:
        _set_up(state, players, out)
    elif kicker == NOBODY or state.kind == CAUGHT or _is_diverted(state):
        return
    elif state.released and state.aimed and state.receiver == NOBODY:
        settle(state, out, kicker, SUCCESSFUL_SHOT, state.kick, arrival)
    elif state.released and state.kind == KICKED and state.receiver not in (NOBODY, kicker):
        settle(state, out, kicker, _pass_name(players[state.receiver], arrival), state.kick, arrival)
        out[settled].target = state.receiver
    else:
        _end_dribble(state, arrival, out)
    state.underway, state.settled = state.settled - settled, settled


@inner
def _set_up(state: np.record, players: NDArray, out: NDArray) -> None:
    """The wait for a restart, put down to the side's nearest player. It is never settled: the kick follows it."""
    taker, least = NOBODY, np.inf
    for number in range(state.side * PLAYERS, (state.side + 1) * PLAYERS):
        gap = length(players[number].x - state.ball.x, players[number].y - state.ball.y)
        if players[number].present and gap < least:
            taker, least = number, gap
    if taker != NOBODY:
        settle(state, out, taker, SET_UP, state.ball, state.ball)
        out[state.settled - 1].index -= 1


@inner
def on_whistle(state: np.record, players: NDArray, mode: int, ball: NDArray, out: NDArray) -> None:
    """End all that is open, and open the chain of a restart."""
    physics = state.physics
    phase, side = mode // 2, mode % 2
    if phase == GOAL and state.sharers:
        _credit_shared_touch(state, players, side)
    if state.kicker != NOBODY:
        _end_dribble(state, state.kick, out)
        name, end = _stopped_name(state, phase, side), state.touch
        place(end, state.ball, state.ball.x, state.ball.y)
        if phase == GOAL:
            end.x, end.y = ball[X], ball[Y]
        elif phase in (KICK_IN, CORNER_KICK, GOAL_KICK):
            end.x = min(max(end.x + state.ball_vx, -physics.half_length), physics.half_length)
            end.y = min(max(end.y + state.ball_vy, -physics.half_width), physics.half_width)
        if name != NOBODY:
            settle(state, out, state.kicker, name, state.kick, end)
    close_chain(state, players, out)
    state.kicker, state.holder, state.sharers = NOBODY, NOBODY, 0
    if PLAY_ON < phase < GOAL:
        _open_chain(state, side, GOALIE_CATCH if is_catch_call(state, mode) else phase)
        state.waiting = True


@inner
def _credit_shared_touch(state: np.record, players: NDArray, scorers: int) -> None:
    """Several players touched the ball last before a goal. It goes to the nearest, of the scoring side if any was."""
    best = np.inf
    for number in range(len(players)):
        stood = players[number].stood
        rank = length(stood.x - state.shared.x, stood.y - state.shared.y) + LONG * (number // PLAYERS != scorers)
        if state.sharers >> number & 1 and rank < best:
            state.kicker, best = number, rank
    if state.attacker != state.kicker // PLAYERS:
        _open_chain(state, state.kicker // PLAYERS, PLAY_ON)
    place(state.kick, state.shared, state.shared.x, state.shared.y)
    state.released = True


@inner
def _stopped_name(state: np.record, phase: int, side: int) -> int:
    """What the last touch was, given the whistle that ended it. A pass that an offence cuts short is nothing."""
    if phase == GOAL:
        return SUCCESSFUL_SHOT if side == state.kicker // PLAYERS else OWN_GOAL
    if state.aimed:
        return UNSUCCESSFUL_SHOT
    if phase == KICK_IN:
        return MISS_SIDELINE
    if phase in (GOAL_KICK, CORNER_KICK):
        return MISS_GOAL_LINE if forward(state.kicker) * state.ball.x > 0 else MISS_CORNER
    return NOBODY


@inner
def _open_chain(state: np.record, side: int, setting: int) -> None:
    state.chain += 1
    state.side, state.attacker, state.setting = side, side, setting


@inner
def close_chain(state: np.record, players: NDArray, out: NDArray) -> None:
    for number in range(len(players)):
        end_run(state, players, number, out)
    state.side, state.waiting = NOBODY, False
