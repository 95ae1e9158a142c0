"""The rows of one instant as a frame. Files and live feeds both come this way."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from ....models.frame import COLUMNS, HEADING, VX, VY, Doubles, Frame, Id, Time

MAX_UNITS = 16_384
"""The most units that one side may have at a time."""
FIRST_ROWS = 8
FORGOTTEN = 1000
"""After so many frames out of sight, a unit gives up its row when another needs one."""
CROWD, MISSED = 256, 20
"""Where a side has more rows than CROWD and half of them are empty, MISSED frames are enough, the longest gone first.
Otherwise an army whose units keep dying would be followed mostly by its dead."""
BYSTANDERS = ("ball", "neutral", "gaia")
"""Rows of these teams are passed over."""
MODE = "play_on"
NO_OBJECTS = np.zeros((0, 4), np.float32)

Unit = tuple[str, Id]
"""A team and an id."""


def plays(team: str, teams: Sequence[str]) -> bool:
    """Whether a team's rows count, given the teams that the settings name."""
    return team in teams or (len(teams) < 2 and team.lower() not in BYSTANDERS)


def third_team(teams: Sequence[str]) -> str:
    return (
        f"has a third team, {teams[2]!r}, beside {teams[0]!r} and {teams[1]!r}: "
        'correct it, or name the two that play in tracks.toml, as teams = ["A", "B"]'
    )


class Roster:
    """Gives each team a side and each unit a row, in the order of their coming, and by name within an instant."""

    def __init__(self, teams: Sequence[str] = (), context: Mapping[str, Any] | None = None) -> None:
        self._teams = list(teams)
        self._context = context or {}
        self._slots: dict[Unit, int] = {}
        """Twice the row, plus the side."""
        self._ids: tuple[list[Id], list[Id]] = [], []
        self._agents = np.zeros((2, FIRST_ROWS, COLUMNS), np.float32)
        self._seen = np.zeros((2, FIRST_ROWS), np.int64)
        """The number of the frame that a row was last in, or 0."""
        self._count = 0

    def frame(self, time: Time, units: Sequence[Unit], places: Doubles) -> Frame:
        """Raises ValueError for a third team or too many units."""
        try:
            slots = np.array(list(map(self._slots.__getitem__, units)), np.int64)
        except KeyError:
            self._admit(set(units))
            return self.frame(time, units, places)
        self._count += 1
        at = slots & 1, slots >> 1
        agents, seen = self._agents.copy(), self._seen[at][:, None]
        agents[..., VX:] = 0
        rows = np.ones((len(slots), COLUMNS), np.float32)
        rows[:, :2] = places
        rows[:, VX : VY + 1] = (rows[:, :2] - agents[at][:, :2]) * ((seen > 0) / (self._count - seen))
        rows[:, HEADING] = np.degrees(np.arctan2(rows[:, VY], rows[:, VX]))
        agents[at], self._seen[at], self._agents = rows, self._count, agents
        left, right, *_ = *self._teams, "", ""
        return Frame(time, MODE, (left, right), (0, 0), agents, NO_OBJECTS, (), self._context, self._ids)

    def _admit(self, units: set[Unit]) -> None:
        new = sorted(units.difference(self._slots), key=lambda unit: (isinstance(unit[1], str), unit[1]))
        teams = list(dict.fromkeys([*self._teams, *sorted({team for team, _ in new})]))
        if len(teams) > 2:
            raise ValueError(f"it {third_team(teams)}")
        comers = [[unit for unit in new if unit[0] == team] for team in teams]
        spares = [self._spare(side, units, len(come)) for side, come in enumerate(comers)]
        needed = max(len(ids) + len(come) - len(spare) for ids, come, spare in zip(self._ids, comers, spares))  # noqa: B905
        if needed > MAX_UNITS:
            raise ValueError(f"it has more than {MAX_UNITS:,} units on one side")
        self._teams, self._ids = teams, (self._ids[0].copy(), self._ids[1].copy())
        self._grow(needed)
        for side, (team, spare) in enumerate(zip(teams, spares, strict=True)):
            ids = self._ids[side]
            for unit in comers[side]:
                if spare:
                    row = spare.pop()
                    del self._slots[team, ids[row]]
                    ids[row], self._seen[side, row] = unit[1], 0
                else:
                    row = len(ids)
                    ids.append(unit[1])
                self._slots[unit] = 2 * row + side

    def _spare(self, side: int, units: set[Unit], wanted: int) -> list[int]:
        ids = self._ids[side]
        absences = self._count - self._seen[side, : len(ids)]
        crowded = len(ids) > max(CROWD, 2 * int((absences == 0).sum()))
        gone = np.flatnonzero(absences > (MISSED if crowded else FORGOTTEN))
        longest_first = gone[np.argsort(-absences[gone], kind="stable")].tolist()
        return list(islice((row for row in longest_first if (self._teams[side], ids[row]) not in units), wanted))

    def _grow(self, needed: int) -> None:
        """By half at least, so that what follows the rows seldom has to."""
        if needed > (rows := self._seen.shape[1]):
            more = min(max(needed, rows + rows // 2), MAX_UNITS) - rows
            self._agents = np.pad(self._agents, ((0, 0), (0, more), (0, 0)))
            self._seen = np.pad(self._seen, ((0, 0), (0, more)))
