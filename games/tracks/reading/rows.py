"""A table's rows, checked and put in order. Whatever is wrong is told with its line."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ....models.errors import InputError
from ....models.frame import Doubles
from ....models.io.tables import Table
from ....models.io.wire import MAX_VALUE
from ....models.text import counted
from .cells import falses_in, labels_in, placeholders, seconds_in
from .feed import MAX_TIME
from .roster import Unit, plays, third_team

ONLY_TEAM = "units"
"""The team of a table that has no such column."""
FLAT = 0.2
"""Beside a z, a y that varies less than this share as much is a height."""

Flags = NDArray[np.bool_]


class Rows:
    """In the order of time. `at` is where each column is, and `teams` are those that the settings name."""

    times: NDArray[Any]
    units: NDArray[np.intp]
    """Indices into `names`."""
    places: Doubles
    lines: NDArray[np.intp]
    """Indices into the table."""
    names: list[Unit]
    _sides: list[Any]

    def __init__(self, table: Table, at: dict[str, int], teams: list[str], name: str) -> None:
        self._table, self._at, self._name = table, dict(at), name
        self.warnings: list[str] = []
        times, x, y = self._numbers()
        self._sides, self._side = labels_in(table, at["team"]) if "team" in at else self._one_team()
        self._ids, self._id = labels_in(table, at["id"])
        # Blank lines, notes, totals and repeated headers have no time, and no id beside a position.
        wanted = np.isfinite(times) | (np.array([label != "" for label in self._ids], bool)[self._id] & np.isfinite(x))
        wanted = self._playing(wanted, teams)
        if (wide := wanted & (table.widths > len(table.names))).any():
            self._refuse(int(wide.argmax()), "has more cells than the header")
        self._check(wanted & ~(np.abs(times) < MAX_TIME), "time", "which is not a time")
        if "seen" in at:
            wanted &= ~falses_in(table, at["seen"])
        placed = self._placed(wanted, x, y)
        if not placed.any():
            raise InputError(name, f"has no row with a time and a position{f' for {teams}' * (len(teams) == 2)}")
        self._check_labels(placed, teams)
        self._order(np.flatnonzero(placed), times, np.column_stack([x, y]))

    def _numbers(self) -> tuple[Doubles, Doubles, Doubles]:
        table, at = self._table, self._at
        seconds = seconds_in(table, at["time"])
        self.in_seconds = seconds is not None
        parts = [part for part in ("time", "x", "y", "z")[self.in_seconds :] if part in at]
        columns = dict(zip(parts, table.numbers([at[part] for part in parts]), strict=True))
        if "z" in at and _extent(columns["y"]) < FLAT * _extent(columns["z"]):
            self.warnings.append(f"has heights in {table.names[at['y']]}: took {table.names[at['z']]} in its place")
            at["y"], columns["y"] = at["z"], columns["z"]
        return columns["time"] if seconds is None else seconds, columns["x"], columns["y"]

    def _one_team(self) -> tuple[list[Any], NDArray[np.int32]]:
        self.warnings.append(f"has no column for the team: all its units were taken as one team, {ONLY_TEAM!r}")
        return [ONLY_TEAM], np.zeros(len(self._table.lines), np.int32)

    def _playing(self, wanted: Flags, teams: list[str]) -> Flags:
        others = wanted & ~np.array([plays(str(label), teams) for label in self._sides], bool)[self._side]
        if others.any() and len(teams) < 2:
            team = self._sides[self._side[others.argmax()]]
            self.warnings.append(f"has rows of {team!r}, which is no team: passed over")
        return wanted & ~others

    def _placed(self, wanted: Flags, x: Doubles, y: Doubles) -> Flags:
        placed = wanted & ~np.isnan(x) & ~np.isnan(y) & ~placeholders(x, y)
        for part, values in (("x", x), ("y", y)):
            self._check(placed & (np.abs(values) >= MAX_VALUE), part, f"which is no plain number below {MAX_VALUE:g}")
        if (unplaced := wanted & ~placed).any():
            count, place = counted(int(unplaced.sum()), "row"), self._table.place(int(unplaced.argmax()))
            self.warnings.append(f"has {count} with no position, from {place} on: taken as out of sight")
        return placed

    def _check_labels(self, placed: Flags, teams: list[str]) -> None:
        for part, labels, codes in (("team", self._sides, self._side), ("id", self._ids, self._id)):
            if (empty := placed & np.array([label == "" for label in labels], bool)[codes]).any():
                self._refuse(int(empty.argmax()), f"has no {part}")
            garbled = np.array(["\N{REPLACEMENT CHARACTER}" in str(label) for label in labels], bool)[codes]
            self._check(placed & garbled, part, "which is not UTF-8 text: save the file as UTF-8")
        counts = np.bincount(self._side[placed])
        commonest = [str(self._sides[code]) for code in np.argsort(-counts, kind="stable") if counts[code]]
        if len(found := list(dict.fromkeys([*teams, *commonest]))) > 2:
            third = [str(label) for label in self._sides].index(found[2])
            self._refuse(int((placed & (self._side == third)).argmax()), third_team(found))

    def _order(self, lines: NDArray[np.intp], times: Doubles, places: Doubles) -> None:
        """A row that is there twice counts once."""
        ids = len(self._ids)
        pairs, units = np.unique(self._side[lines].astype(np.int64) * ids + self._id[lines], return_inverse=True)
        order = np.lexsort((units, times[lines]))
        lines, units = lines[order], units[order]
        again = (np.diff(times[lines]) == 0) & (np.diff(units) == 0)
        for clash in np.flatnonzero(again & np.diff(places[lines], axis=0).any(axis=1))[:1]:
            unit, first = self._table.cell(self._at["id"], lines[clash]), self._table.place(lines[clash])
            cause = "at the same time: a file holds one match, and ids are unique in a team"
            self._refuse(lines[clash + 1], f"puts the unit {unit} elsewhere than {first} does {cause}")
        self.lines, self.units = lines[np.append(True, ~again)], units[np.append(True, ~again)]
        self.times, self.places = times[self.lines], places[self.lines]
        self.times = self.times if (self.times % 1).any() else self.times.astype(np.int64)
        self.names = [(str(self._sides[pair // ids]), self._ids[pair % ids]) for pair in pairs.tolist()]

    def _check(self, bad: Flags, part: str, cause: str) -> None:
        if bad.any():
            row, column = int(bad.argmax()), self._at[part]
            self._refuse(row, f"has {self._table.cell(column, row)} as its {self._table.names[column]}, {cause}")

    def _refuse(self, row: int, cause: str) -> NoReturn:
        raise InputError(self._name, f"{self._table.place(row)} {cause}")


def _extent(values: Doubles) -> float:
    values = values[np.isfinite(values)]
    return float(values.std()) if len(values) else 0.0
