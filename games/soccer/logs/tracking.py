"""The tracking CSV of rcg2data and librcsc's rcg2csv: one row a frame, with no kick flags. Columns go by name."""

import numpy as np
from numpy.typing import NDArray

from ....models.errors import InputError
from ....models.frame import HEADING, VX, VY, Doubles, Match
from ....models.io.tables import Table, read_table
from ..pitch import NECK, PLAYERS
from . import repairs
from .derive import derive_goalies, derive_touches, derive_velocities
from .modes import MODES
from .shows import MAX_RECORDS, MAX_SCORE, MAX_TIME, Shows, too_many
from .states import STANDS

GENERAL = ("cycle", "stopped", "l_score", "r_score", "b_x", "b_y", "b_vx", "b_vy")
CYCLE, CLOCK, SCORE, BALL_X, BALL = 0, slice(0, 2), slice(2, 4), 4, slice(4, 8)
PLAYER = ("x", "y", "vx", "vy", "body", "neck")
NUMBERS = (*GENERAL, *(f"{side}{row + 1}_{part}" for side in "lr" for row in range(PLAYERS) for part in PLAYER))
WORDS = ("playmode", "l_name", "r_name")
NEEDED = ("cycle", *WORDS, "l_score", "r_score", "b_x", "b_y")


def parse(data: bytes, name: str) -> Match:
    table = read_table(data, name, lambda names: "b_x" in map(str.lower, names))
    at = _columns(table, name)
    if len(table.lines) > MAX_RECORDS:
        raise too_many(name)
    given = [column for column in NUMBERS if column in at]
    values = np.full((len(table.lines), len(NUMBERS)), np.nan)
    values[:, [NUMBERS.index(column) for column in given]] = table.numbers([at[column] for column in given]).T

    # Rows with no clock and no ball are blank lines, totals, notes and repeated headers.
    rows = _in_order(np.flatnonzero(~np.isnan(values[:, [CYCLE, BALL_X]]).all(axis=1)), values)
    values, widths = values[rows], table.widths[rows]
    unreadable = np.abs(values) >= MAX_TIME
    if len(rows) and unreadable.any(axis=1).all():
        column = NUMBERS[unreadable[0].argmax()]
        cell, place = table.cell(at[column], rows[0]), table.place(rows[0])
        raise InputError(name, f"has no row of plain numbers such as -1.5: see {column} in {place}, which is {cell}")
    values[unreadable] = np.nan
    sound = (max(at.values()) < widths) & (widths <= len(table.names)) & ~unreadable.any(axis=1)
    sound &= (values[:, CYCLE] >= 0) & (np.abs(values[:, SCORE]) <= MAX_SCORE).all(axis=1)
    if (fractional := sound & (values[:, CYCLE] % 1 > 0)).sum() > len(rows) / 2:
        row = rows[fractional.argmax()]
        raise InputError(name, f"{table.place(row)} has {table.cell(at['cycle'], row)} as its cycle: count in cycles")

    shows = Shows.blank(name, len(rows))
    shows.cut, shows.times[:] = table.cut, np.where(sound, values[:, CYCLE], -1)
    modes = _read_words(shows, table, at, rows, values)
    players = values[:, len(GENERAL) :].reshape(len(values), 2, PLAYERS, len(PLAYER))
    notes = repairs.mend_positions(shows.times, modes, values[:, BALL], players, name)
    has_velocities = repairs.velocities_fit(shows.times, values[:, BALL])
    notes += repairs.bridge(shows.times, modes, values[:, BALL]) if has_velocities else []
    _fill(shows, values[:, BALL], players, has_velocities)
    match = shows.match()
    match.hidden = None
    if not has_velocities or np.isnan(players[..., VX]).all():
        derive_velocities(match, 0.0, ball=not has_velocities)
        notes.append(repairs.NO_VELOCITIES)
    derive_goalies(match)
    derive_touches(match)
    return repairs.with_goals(match).warned(notes)


def _columns(table: Table, name: str) -> dict[str, int]:
    names = [column.lower() for column in table.names]
    if missing := [column for column in NEEDED if column not in names]:
        raise InputError(name, f"is a tracking CSV without the column {missing[0]}: it needs {', '.join(NEEDED)}")
    if twice := [column for column in (*WORDS, *NUMBERS) if names.count(column) > 1]:
        raise InputError(name, f"has the column {twice[0]} twice")
    return {column: names.index(column) for column in (*WORDS, *NUMBERS) if column in names}


def _in_order(rows: NDArray[np.intp], values: Doubles) -> NDArray[np.intp]:
    """Undo a spreadsheet's sorting, if the clock and the stoppage counter, or else a falling clock, tell the order."""
    clocks, first = np.unique(np.nan_to_num(values[rows, CLOCK]), axis=0, return_index=True)
    if len(clocks) == len(rows):
        return rows[first]
    cycles = np.nan_to_num(values[rows, CYCLE])
    return rows[::-1] if cycles[0] > cycles[-1] and (np.diff(cycles) <= 0).all() else rows


def _read_words(shows: Shows, table: Table, at: dict[str, int], rows: NDArray[np.intp], values: Doubles) -> NDArray:
    """Note each change of mode, teams or score, and give each row's mode."""
    (modes, mode), (lefts, left), (rights, right) = (table.labels(at[column]) for column in WORDS)
    modes, sound = [str(word).lower() for word in modes], np.flatnonzero(shows.times >= 0)
    states = np.column_stack([mode[rows], left[rows], right[rows], values[:, SCORE]])[sound].astype(int)
    for change in np.flatnonzero(np.diff(states, axis=0, prepend=-1).any(axis=1)).tolist():
        index, (code, left_code, right_code, left_score, right_score) = int(sound[change]), states[change].tolist()
        if modes[code] not in MODES.values():
            cause = f"has {modes[code][:40]!r} at cycle {shows.times[index]}, which is not a play mode such as play_on"
            raise InputError(shows.name, cause)
        shows.modes[index] = modes[code]
        shows.note_teams(index, str(lefts[left_code]), str(rights[right_code]), (left_score, right_score))
    return np.array(modes, str)[mode[rows]]


def _fill(shows: Shows, balls: Doubles, players: Doubles, has_velocities: bool) -> None:
    shows.states[~np.isnan(players[..., :2]).any(axis=-1)] = STANDS
    players = np.nan_to_num(players)
    shows.agents[..., : HEADING + 1], shows.agents[..., NECK] = players[..., :-1], players[..., -1]
    shows.balls[:, 0] = balls
    if not has_velocities:
        shows.balls[..., VX : VY + 1] = 0
