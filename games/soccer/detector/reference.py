"""Reference events: passes and shots by rule, from the server's own record of which kicks and tackles succeeded.

A log has that record and a coach does not, so it is a check on the detector as well as on calls and forecasts.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....models.action import Action
from ....models.frame import Match, Point
from ....models.prediction.reference import Reference, Turn
from ..logs.states import KICKS, MISSES_TACKLE, TACKLE_FRAMES, TACKLES
from ..physics import Physics
from ..pitch import PLAYERS
from .flight import is_aimed
from .modes import GOAL, mode_code

MISSES_KICK, CATCHES, MISSES_CATCH = 0x4, 0x10, 0x20


class Moment(NamedTuple):
    """The touches that show in one frame, or a whistle."""

    frame: int
    players: list[int]
    """Empty for a whistle."""


def reference(match: Match) -> Reference | None:
    """None for a log that has no record of success, such as a tracking CSV."""
    if match.hidden is None or not (match.hidden & KICKS).any():
        return None
    kicks, tackles, catches = _successes(match.hidden.reshape(len(match), -1))
    touched, modes, times = kicks | tackles | catches, match.modes, match.times.tolist()
    moments = [Moment(int(frame), np.flatnonzero(touched[frame]).tolist()) for frame in np.flatnonzero(touched.any(1))]
    moments += [Moment(at, []) for at in range(1, len(match)) if modes[at] not in (modes[at - 1], "play_on")]
    moments.sort(key=lambda moment: (moment.frame, not moment.players))
    physics, actions = Physics.of(match.context), []
    for (frame, players), following in zip(moments, [*moments[1:], Moment(len(match) - 1, [])], strict=True):
        if len(players) != 1 or catches[frame, player := players[0]]:
            continue
        side, takers = player // PLAYERS, following.players
        kept = any(taker // PLAYERS == side for taker in takers)
        target = None
        if not takers and mode_code(modes[following.frame]) == 2 * GOAL + side:
            name = "successful_shot"
        elif not kept and is_aimed(physics, player, match.objects[frame, 0]):
            name = "unsuccessful_shot"
        elif kept and kicks[frame, player] and len(takers) == 1 and takers != players:
            name, target = "pass_to_player", takers[0] % PLAYERS + 1
        else:
            continue
        start, end = frame - 1, following.frame - bool(takers)
        where = times[start], times[end], _ball(match, start), _ball(match, end)
        actions.append(Action(side, player % PLAYERS + 1, "", name, *where, target, 0, start))
    turns = []
    for frame, players in moments:
        turns += [Turn(times[frame - 1], player // PLAYERS) for player in players] or [Turn(times[frame], None)]
    return Reference(actions, turns)


def _successes(states: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """[frame, player] for kicks, tackles and catches. A tackle's bits stay on while the player lies there."""
    lying = states & (TACKLES | MISSES_TACKLE) != 0
    frames = np.arange(len(states))[:, None]
    age = frames - np.maximum.accumulate(np.where(lying, -1, frames), axis=0) - 1
    kicks = states & (KICKS | MISSES_KICK) == KICKS
    tackles = (states & (TACKLES | MISSES_TACKLE) == TACKLES) & (age % TACKLE_FRAMES == 0)
    catches = states & (CATCHES | MISSES_CATCH) == CATCHES
    catches[1:] &= ~catches[:-1]
    kicks[0] = tackles[0] = catches[0] = False
    return kicks, tackles, catches


def _ball(match: Match, frame: int) -> Point:
    return float(match.objects[frame, 0, 0]), float(match.objects[frame, 0, 1])
