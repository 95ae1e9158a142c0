"""The tracking CSV of rcg2data and librcsc's rcg2csv: one row a frame, with no kick flags. Columns go by name."""

import re

import numpy as np
from numba import njit, types
from numpy.typing import NDArray

from ....models.errors import InputError
from ....models.frame import HEADING, Match
from ....models.runtime.kernels import compiled
from ..pitch import NECK, PLAYERS
from .derive import derive_goalies, derive_touches, derive_velocities
from .modes import MODES
from .scanning import NEWLINE, SPACE, TEXT, ZERO, find, number, peek
from .shows import MAX_LINE, MAX_RECORDS, MAX_SCORE, MAX_TIME, Shows, too_long, too_many
from .states import STANDS

WORDS = ("playmode", "l_name", "r_name")
GENERAL = ("cycle", "stopped", "l_score", "r_score", "b_x", "b_y", "b_vx", "b_vy")
PLAYER = ("x", "y", "vx", "vy", "body", "neck")
NUMBERS = (*GENERAL, *(f"{side}{row + 1}_{part}" for side in "lr" for row in range(PLAYERS) for part in PLAYER))
SLOTS = {column: slot for slot, column in enumerate((*WORDS, *NUMBERS))}
NEEDED = (*WORDS, "cycle", "l_score", "r_score", "b_x", "b_y")
FIRST_NUMBER = len(WORDS)
QUOTE = ord('"')
UNREADABLE = np.inf
"""Stands for a cell that holds digits but no number. An empty one, or one such as `NA`, is NaN."""

_HEADER = re.compile(rb"^.*\bb_x\b.*", re.IGNORECASE | re.MULTILINE)


def parse(data: bytes, name: str) -> Match:
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    columns, separator, start = _header(data, name)
    if separator != ",":
        data = data.replace(b",", b".")
    lines = data.count(b"\n", start)
    if lines > MAX_RECORDS:
        raise too_many(name)
    values = np.empty((lines, len(NUMBERS)), np.float32)
    spans = np.zeros((lines, len(WORDS), 2), np.int64)
    widths = np.zeros(lines, np.int64)
    slots = np.array([SLOTS.get(column, -1) for column in columns], np.int64)
    if not _read_rows(np.frombuffer(data, np.uint8), start + 1, ord(separator), slots, values, spans, widths):
        raise too_long(name)

    # Rows with no clock and no ball are blank lines, totals, notes and repeated headers.
    rows = np.flatnonzero(~np.isnan(values[:, [0, 4]]).all(axis=1))
    last_needed = np.flatnonzero(slots >= 0)[-1]
    cut = bool(lines and not data.endswith(b"\n") and np.isfinite(values[-1, 0]) and widths[-1] < len(columns))
    rows = rows[rows < lines - cut]
    shows = Shows.blank(name, len(rows))
    rows = _in_order(rows, values)
    values = values[rows]
    sound = (widths[rows] > last_needed) & ~np.isinf(values).any(axis=1)
    sound &= (np.abs(values[:, 0]) < MAX_TIME) & (np.abs(values[:, 2:4]) <= MAX_SCORE).all(axis=1)
    if len(rows) and np.isinf(values).any(axis=1).all():
        column = NUMBERS[np.isinf(values[0]).argmax()]
        raise InputError(name, f"has no row of plain numbers such as -1.5: see {column} in the first")
    shows.cut = cut
    shows.times[:] = np.where(sound, values[:, 0], -1)
    _fill(shows, values, spans[rows], data, name)
    has_velocities = "b_vx" in columns and "b_vy" in columns
    if not has_velocities:
        shows.balls[..., 2:] = 0
    match = shows.match()
    match.hidden = None
    if not has_velocities or not any(column.endswith("_vx") and column != "b_vx" for column in columns):
        derive_velocities(match, 0.0, ball=not has_velocities)
    derive_goalies(match)
    derive_touches(match)
    return match


def _header(data: bytes, name: str) -> tuple[list[str], str, int]:
    """The columns' names, what separates them, and where their line ends."""
    found = _HEADER.search(data)
    if found is None or len(found[0]) > MAX_LINE:
        raise too_long(name)
    line = found[0].decode(errors="replace").strip("\r")
    separator = max(",;\t|", key=line.count)
    columns = [cell.strip(' "').lower() for cell in line.split(separator)]
    if missing := [column for column in NEEDED if column not in columns]:
        raise InputError(name, f"is a tracking CSV without the column {missing[0]}")
    if twice := [column for column in SLOTS if columns.count(column) > 1]:
        raise InputError(name, f"has the column {twice[0]} twice")
    return columns, separator, found.end()


def _in_order(rows: NDArray[np.intp], values: NDArray[np.float32]) -> NDArray[np.intp]:
    """Undo a spreadsheet's sorting, if the clock and the stoppage counter tell every row apart."""
    clocks, first = np.unique(np.nan_to_num(values[rows, :2]), axis=0, return_index=True)
    return rows[first] if len(clocks) == len(rows) else rows


def _fill(shows: Shows, values: NDArray[np.float32], spans: NDArray[np.int64], data: bytes, name: str) -> None:
    players = values[:, len(GENERAL) :].reshape(len(values), 2, PLAYERS, len(PLAYER))
    shows.states[~np.isnan(players[..., :2]).any(axis=-1)] = STANDS
    players = np.nan_to_num(players, posinf=0)
    shows.agents[..., : HEADING + 1], shows.agents[..., NECK] = players[..., :-1], players[..., -1]
    shows.balls[:, 0] = values[:, 4:8]
    known, last = set(MODES.values()), None
    for index in np.flatnonzero(shows.times >= 0).tolist():
        row = (*(data[start:end] for start, end in spans[index].tolist()), *values[index, 2:4].tolist())
        if row != last:
            mode, left, right = (cell.decode(errors="replace") for cell in row[:3])
            if mode.lower() not in known:
                raise InputError(name, f"has {mode[:40]!r} at cycle {shows.times[index]}, which is not a play mode")
            shows.modes[index], last = mode.lower(), row
            shows.note_teams(index, left, right, (int(row[3]), int(row[4])))


@njit(forceinline=True)
def _cell(at: int, end: int, separator: int) -> tuple[int, int, int]:
    """Where a cell's text starts and ends, without spaces or quotes around it, and where the next cell starts."""
    stop, quoted = at, False
    while stop < end and (quoted or peek(stop, end) != separator):
        quoted ^= peek(stop, end) == QUOTE
        stop += 1
    last = stop
    while at < last and (peek(at, end) <= SPACE or peek(at, end) == QUOTE):
        at += 1
    while at < last and (peek(last - 1, end) <= SPACE or peek(last - 1, end) == QUOTE):
        last -= 1
    return at, last, stop + 1


@njit(forceinline=True)
def _value(at: int, end: int) -> float:
    value, stop = number(at, end)
    if stop == end and not np.isnan(value):
        return value
    for position in range(at, end):
        if ZERO <= peek(position, end) <= ZERO + 9:
            return UNREADABLE
    return np.nan


@compiled(
    types.boolean(
        TEXT,
        types.int64,
        types.int64,
        types.int64[::1],
        types.float32[:, ::1],
        types.int64[:, :, ::1],
        types.int64[::1],
    ),
)
def _read_rows(
    text: NDArray[np.uint8],
    start: int,
    separator: int,
    slots: NDArray,
    values: NDArray,
    spans: NDArray,
    widths: NDArray,
) -> bool:
    """Fill each line's numbers, the spans of its words and its count of cells. False if a line is too long."""
    base = np.intp(text.ctypes.data)
    at, end = base + start, base + len(text)
    for row in range(len(values)):
        stop = find(NEWLINE, at, end)
        if stop - at > MAX_LINE:
            return False
        for slot in range(values.shape[1]):
            values[row, slot] = np.nan
        column = 0
        while at <= stop and column < len(slots):
            first, last, at = _cell(at, stop, separator)
            slot, column = slots[column], column + 1
            if slot >= FIRST_NUMBER:
                values[row, slot - FIRST_NUMBER] = _value(first, last)
            elif slot >= 0:
                spans[row, slot, 0], spans[row, slot, 1] = first - base, last - base
        widths[row], at = column, stop + 1
    return True
