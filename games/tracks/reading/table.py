"""A table of tracks as a match."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import msgspec
import numpy as np
from numpy.typing import NDArray

from ....models.errors import InputError
from ....models.frame import COLUMNS, Doubles, Frame, Match
from ....models.io.compression import CUT_OFF
from ....models.io.tables import Table, read_table
from ..settings import FILE_NAME, Settings
from .columns import RATES, SPELLINGS, find_columns, is_header, plain
from .roster import MODE, Roster
from .rows import Rows

MAX_POSITIONS = 40_000_000
"""The most frames times units that a match may have."""
GAP = 20
"""A step of the clock this many times the usual one is a missing stretch."""
STAGGERED = 3
"""Units that report once in so many of the table's times, or more seldom, keep clocks of their own."""
COARSE = 0.005
"""Positions that are kept to no better than this share of the field are worth a warning."""
NO_BALL = (
    "was read as plain tracks, without its ball. For passes and shots, give one row a cycle with the columns cycle, "
    "playmode, l_name, l_score, r_name, r_score, b_x, b_y, l1_x, l1_y and so on"
)


@dataclass(slots=True)
class TrackMatch(Match):
    """Its frames are those of the same rows sent live: none shows a team or a row before it has come."""

    taken: Sequence[Frame] = field(default_factory=list)

    def frames(self) -> Iterator[Frame]:
        for frame, agents in zip(self.taken, self.agents, strict=True):
            yield replace(frame, agents=np.ascontiguousarray(agents[:, : frame.agents.shape[1]]))


def parse(data: bytes, name: str, settings: Settings) -> Match:
    table = read_table(data, name, lambda names: is_header(names, settings.columns))
    at = _columns(table, settings, name)
    rows = Rows(table, at, settings.teams, name)
    rate = settings.rate or (1.0 if rows.in_seconds else RATES.get(plain(table.names[at["time"]])))
    roster = Roster(settings.teams, msgspec.structs.replace(settings, rate=rate).context())
    ends, frames = _instants(rows), []
    units, times = rows.units.tolist(), rows.times[ends - 1]
    for start, end, time in zip([0, *ends.tolist()], ends.tolist(), times.tolist(), strict=False):
        try:
            frames.append(roster.frame(time, [rows.names[unit] for unit in units[start:end]], rows.places[start:end]))
        except ValueError as error:
            place = table.place(int(rows.lines[start:end].min()))
            raise InputError(name, f"at time {time}, from {place} on, {error}") from error
        if 2 * frames[-1].agents.shape[1] * len(ends) > MAX_POSITIONS:
            raise InputError(name, f"has more than {MAX_POSITIONS:,} times by units, which is too much for a log")
    ball = any(plain(column) == "ballx" for column in table.names)
    warnings = [*[CUT_OFF] * table.cut, *[NO_BALL] * ball, *rows.warnings, *_gaps(times), *_coarse(rows.places)]
    return _gathered(name, frames, warnings)


def _columns(table: Table, settings: Settings, name: str) -> dict[str, int]:
    at = find_columns(table.names, settings.columns)
    if missing := [part for part in ("time", "id", "x", "y", *settings.columns) if part not in at]:
        raise InputError(
            name,
            f"has no column for the {missing[0]} among {', '.join(table.names)[:200]}: "
            f"a table of tracks has time, team, id, x and y. Rename it, or name it under [columns] in {FILE_NAME}",
        )
    names = [plain(column) for column in table.names]
    if twice := [
        table.names[column] for part, column in at.items() if part in SPELLINGS and names.count(names[column]) > 1
    ]:
        raise InputError(name, f"has the column {twice[0]} twice")
    return at


def _instants(rows: Rows) -> NDArray[np.intp]:
    """Where each frame's rows end. If every unit has times of its own, a frame lasts until one of them comes again."""
    instant = np.append(0, np.cumsum(np.diff(rows.times) > 0))
    by_unit = np.argsort(rows.units, kind="stable")
    waits = np.diff(instant[by_unit])[np.diff(rows.units[by_unit]) == 0]
    if not len(waits) or np.median(waits) < STAGGERED:
        return np.append(np.flatnonzero(np.diff(instant)) + 1, len(instant))
    rows.warnings.append("gives its units times of their own: each frame gathers one row of each")
    firsts, ends, gathered = np.searchsorted(instant, instant).tolist(), [], set[int]()
    for row, unit in enumerate(units := rows.units.tolist()):
        if unit in gathered:
            ends.append(firsts[row])
            gathered = set(units[firsts[row] : row])
        gathered.add(unit)
    return np.array([*ends, len(instant)])


def _gaps(times: NDArray) -> list[str]:
    steps = np.diff(times)
    gaps = np.flatnonzero(steps > GAP * np.median(steps)).tolist() if len(steps) else []
    more = f", or in {len(gaps) - 1} more such stretches" * (len(gaps) > 1)
    return [f"has no row between the times {times[gap]} and {times[gap + 1]}{more}" for gap in gaps[:1]]


def _coarse(places: Doubles) -> list[str]:
    """Frames hold positions as 32-bit floats."""
    grain, extent = np.spacing(np.abs(places).max().astype(np.float32)), np.ptp(places, axis=0).max()
    cause = f"lies so far from 0, 0 that positions are kept only to {grain:.2g}: measure them from a nearer point"
    return [cause] * bool(grain > COARSE * extent > 0)


def _gathered(name: str, frames: list[Frame], warnings: list[str]) -> TrackMatch:
    last, count = frames[-1], len(frames)
    agents = np.zeros((count, 2, last.agents.shape[1], COLUMNS), np.float32)
    for frame, rows in zip(frames, agents, strict=True):
        shown = rows[:, : frame.agents.shape[1]]
        shown[:], frame.agents = frame.agents, shown
    times, scores = np.array([frame.time for frame in frames]), np.zeros((count, 2), np.int32)
    objects = np.zeros((count, 0, 4), np.float32)
    columns = times, [MODE] * count, scores, agents, objects
    return TrackMatch(name, last.teams, *columns, context=last.context, warnings=warnings, taken=frames)
