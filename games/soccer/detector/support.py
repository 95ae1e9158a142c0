"""Attack support: forward runs off the ball by the side that has it."""

import numpy as np
from numpy.typing import NDArray

from ....models.frame import X, Y
from ..inner import inner
from ..pitch import PLAYERS
from ..roles import on_pitch
from .flight import forward, length
from .records import place, settle
from .state import ATTACK_SUPPORT, NOBODY

PACE = 0.45
"""Metres gained in a cycle that count as running."""
PAUSE = 4
"""Cycles without such a step that end a run."""
GAIN = 10.0
BEHIND = 5.0
RANGE = 25.0
"""A supporting run gains GAIN metres, and ends past halfway, at most BEHIND the ball and within RANGE of it."""


@inner
def follow_runs(state: np.record, players: NDArray, agents: NDArray, time: int, out: NDArray) -> None:
    if state.side == NOBODY or state.waiting:
        return
    for number in range(state.side * PLAYERS, (state.side + 1) * PLAYERS):
        player, now = players[number], agents[number]
        pace = forward(number) * (now[X] - player.x) / (time - state.ball.time)
        off_ball = player.present and on_pitch(now) and number != state.holder
        if off_ball and PACE <= pace <= state.physics.stride_max:
            if not player.running:
                player.running = True
                place(player.run, state.ball, player.x, player.y)
            player.stride.time, player.stride.x, player.stride.y = time, now[X], now[Y]
        elif player.running and (not off_ball or time - player.stride.time >= PAUSE):
            end_run(state, players, number, out)


@inner
def end_run(state: np.record, players: NDArray, number: int, out: NDArray) -> None:
    player, sign = players[number], forward(number)
    end = player.stride
    if (
        player.running
        and sign * (end.x - player.run.x) >= GAIN
        and sign * end.x > max(0.0, sign * state.ball.x - BEHIND)
        and length(end.x - state.ball.x, end.y - state.ball.y) <= RANGE
    ):
        settle(state, out, number, ATTACK_SUPPORT, player.run, end)
    player.running = False
