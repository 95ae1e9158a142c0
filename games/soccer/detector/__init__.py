"""The soccer detector: from frames to events, actions, possessions and roles."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ....models.action import Action, Detector, Scene
from ....models.frame import Event, Frame, Match
from ..physics import Physics
from ..pitch import COLUMNS, PLAYERS
from ..roles import ROLES, new_places
from .modes import GOAL, SETTINGS, mode_code
from .state import (
    ACTION,
    ACTIONS_PER_FRAME,
    ATTACK_SUPPORT,
    EVENTS,
    EVERYBODY,
    NAMES,
    NOBODY,
    PLAYER,
    new_state,
    set_physics,
)
lazy from .kernel import advance  # Importing it compiles, which those who want only `modes` need not wait for.

_PLAYERS = [(side, number) for side in (0, 1) for number in range(1, PLAYERS + 1)]
_EVENTS = [Event(name, *player) for name in EVENTS for player in _PLAYERS]


class SoccerDetector(Detector):
    """Follows one match, and sees only what an online coach sees.

    >>> from playtell.launch.commands.following.demo import MATCH
    >>> from playtell.games.soccer import Soccer
    >>> first = SoccerDetector().actions(Soccer().read(MATCH))[0]
    >>> first.agent, first.name, first.target
    (11, 'pass_to_player', 6)
    """

    def __init__(self) -> None:
        self._advance = advance
        self._places = new_places()
        self._memory = (new_state(), np.zeros(EVERYBODY, PLAYER), self._places)
        self._time, self._mode = np.zeros(1, np.int64), np.zeros(1, np.int64)
        self._agents = np.zeros((2, PLAYERS, COLUMNS), np.float32)
        self._ball = np.zeros((1, 4), np.float32)
        self._frame = (self._time, self._mode, self._agents.reshape(1, EVERYBODY, COLUMNS), self._ball)
        self._out = np.zeros(8 * ACTIONS_PER_FRAME, ACTION)
        self._events = np.zeros(EVERYBODY, np.int64)
        self._role_codes = self._places["role"]
        self._roles_key = b""
        self._roles: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
        self._index = 0
        self._take_context({})
        advance(*self._memory, *(column[:0] for column in self._frame), self._out, self._events)

    def update(self, frame: Frame) -> Scene:
        if frame.context != self._context:
            self._take_context(frame.context)
        self._time[0] = frame.time
        self._mode[0] = mode = mode_code(frame.mode)
        self._agents[...] = frame.agents
        self._ball[...] = frame.objects
        _, settled, underway, events, chain, side, waiting, holder = self._advance(
            *self._memory, *self._frame, self._out, self._events
        )
        if (key := self._role_codes.tobytes()) != self._roles_key:
            left, right = (tuple(ROLES[role] for role in team) for team in self._role_codes.tolist())
            self._roles_key, self._roles = key, (left, right)
        actions = self._read(settled + underway) if settled or underway else []
        self._index += 1
        return Scene(
            self._index - 1,
            frame,
            mode // 2 < GOAL,
            self._roles,
            actions[:settled],
            actions[settled:],
            {} if side == NOBODY else {chain: side},
            [_EVENTS[code] for code in self._events[:events].tolist()],
            SETTINGS[waiting],
            None if holder == NOBODY else _PLAYERS[holder],
        )

    def actions(self, match: Match) -> list[Action]:
        self._take_context(match.context)
        columns = (
            np.ascontiguousarray(match.times, np.int64),
            np.fromiter(map(mode_code, match.modes), np.int64, len(match)),
            np.ascontiguousarray(match.agents, np.float32).reshape(len(match), EVERYBODY, COLUMNS),
            np.ascontiguousarray(match.objects, np.float32).reshape(len(match), 4),
        )
        actions, done = [], 0
        while done < len(match):
            rest = (column[done:] for column in columns)
            taken, settled, *_ = self._advance(*self._memory, *rest, self._out, self._events)
            actions += self._read(settled)
            done += taken
        self._index += done
        return actions

    def _take_context(self, context: Mapping[str, Any]) -> None:
        self._context = context
        set_physics(self._memory[0], Physics.of(context))

    def _read(self, count: int) -> list[Action]:
        return [_action(*row) for row in self._out[:count].tolist()]


def _action(
    player: int,
    role: int,
    name: int,
    start: int,
    end: int,
    from_x: float,
    from_y: float,
    to_x: float,
    to_y: float,
    target: int,
    chain: int,
    index: int,
    setting: int,
) -> Action:
    return Action(
        *_PLAYERS[player],
        ROLES[role],
        NAMES[name],
        start,
        end,
        (from_x, from_y),
        (to_x, to_y),
        None if target == NOBODY else _PLAYERS[target][1],
        chain,
        index,
        SETTINGS[setting],
        name == ATTACK_SUPPORT,
    )
