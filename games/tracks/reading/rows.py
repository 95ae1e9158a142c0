"""A table's rows, checked and put in order. Whatever is wrong is told with its line."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ....models.errors import InputError
from ....models.frame import Doubles, Id
from ....models.io.tables import Table
from ....models.io.wire import MAX_VALUE
from ....models.text import counted
from .feed import MAX_TIME
from .roster import Unit, plays

ONLY_TEAM = "units"
"""The team of a table that has no such column."""
_WHOLE = re.compile(r"(0|-?[1-9]\d{0,17})([.,]0+)?")
_DATE = r"^\d{4}-\d\d-\d\d"
_CLOCK = re.compile(r"(\d+:){1,2}\d\d([.,]\d+)?")


@dataclass
class Rows:
    """In the order of time. Each array has an entry a row."""

    times: NDArray[Any]
    units: NDArray[np.intp]
    """Indices into `names`."""
    places: Doubles
    lines: NDArray[np.intp]
    """Indices into the table."""
    names: list[Unit]
    in_seconds: bool
    warnings: list[str]


def read_rows(table: Table, at: dict[str, int], teams: list[str], name: str) -> Rows:
    """`at` is where each column is. `teams` are those that the settings name."""

    def refuse(bad: NDArray[np.bool_], cause: Callable[[int], str]) -> None:
        if bad.any():
            raise InputError(name, f"{table.place(row := int(bad.argmax()))} {cause(row)}")

    def refuse_cell(bad: NDArray[np.bool_], part: str, cause: str) -> None:
        refuse(bad, lambda row: f"has {table.cell(at[part], row)} as its {table.names[at[part]]}, {cause}")

    seconds = _seconds(table, at["time"])
    *clock, x, y = table.numbers([at[part] for part in ("time", "x", "y")[seconds is not None :]])
    times = clock[0] if seconds is None else seconds
    sides, side = _labels(table, at["team"]) if "team" in at else ([ONLY_TEAM], np.zeros(len(x), np.int32))
    ids, unit = _labels(table, at["id"])
    named = np.array([label != "" for label in ids], bool)[unit]
    # Blank lines, notes, totals and repeated headers have no time, and no id beside a position.
    wanted = np.isfinite(times) | (named & np.isfinite(x))
    bystanders = wanted & ~np.array([plays(str(label), teams) for label in sides], bool)[side]
    wanted &= ~bystanders
    refuse(wanted & (table.widths > len(table.names)), lambda _: "has more cells than the header")
    refuse_cell(wanted & ~(np.abs(times) < MAX_TIME), "time", "which is not a time")
    placed = wanted & ~np.isnan(x) & ~np.isnan(y)
    for part, values in (("x", x), ("y", y)):
        refuse_cell(placed & (np.abs(values) >= MAX_VALUE), part, f"which is not a number below {MAX_VALUE:g}")
    for part, labels, codes in (("team", sides, side), ("id", ids, unit)):
        refuse(placed & np.array([label == "" for label in labels], bool)[codes], lambda _: f"has no {part}")  # noqa: B023
        garbled = np.array(["\ufffd" in str(label) for label in labels], bool)[codes]
        refuse_cell(placed & garbled, part, "which is not UTF-8 text: save the file as UTF-8")
    if not placed.any():
        raise InputError(name, f"has no row with a time and a position{f' for {teams}' if len(teams) == 2 else ''}")

    lines = np.flatnonzero(placed)
    pairs, units = np.unique(side[lines].astype(np.int64) * len(ids) + unit[lines], return_inverse=True)
    order = np.lexsort((units, times[lines]))
    lines, units = lines[order], units[order]
    times, places = times[lines], np.column_stack([x[lines], y[lines]])
    again = np.append(False, (np.diff(times) == 0) & (np.diff(units) == 0))
    if (clashes := np.flatnonzero(again[1:] & np.diff(places, axis=0).any(axis=1))).size:
        first, second = lines[clashes[0] : clashes[0] + 2]
        raise InputError(
            name,
            f"{table.place(second)} puts the unit {table.cell(at['id'], second)} elsewhere than {table.place(first)} "
            "does at the same time: a file holds one match, and ids are unique in a team",
        )
    warnings = []
    if bystanders.any() and len(teams) < 2:
        warnings.append(f"has rows of {table.cell(at['team'], bystanders.argmax())}, which is no team: passed over")
    if (unplaced := wanted & ~placed).any():
        count, place = counted(int(unplaced.sum()), "row"), table.place(int(unplaced.argmax()))
        warnings.append(f"has {count} with no position, from {place} on: taken as out of sight")
    names = [(str(sides[pair // len(ids)]), ids[pair % len(ids)]) for pair in pairs.tolist()]
    times = times if (times % 1).any() else times.astype(np.int64)
    return Rows(times[~again], units[~again], places[~again], lines[~again], names, seconds is not None, warnings)


def _labels(table: Table, column: int) -> tuple[list[Id], NDArray[np.int32]]:
    """Whole numbers are ints, however they were saved. Text in Parquet was meant as text, and so was `007`."""

    def label(value: Any) -> Id:
        whole = _WHOLE.fullmatch(str(value)) if table.separator or not isinstance(value, str) else None
        return int(whole[1]) if whole else str(value)

    values, codes = table.labels(column)
    index: dict[Id, int] = {}
    merged = np.array([index.setdefault(label(value), len(index)) for value in values], np.int32)
    return list(index), merged[codes]


def _seconds(table: Table, column: int) -> Doubles | None:
    """A column of dates as seconds since 1970, or one such as `1:02.5` as seconds. None for any other."""

    def seconds(value: Any) -> float:
        if _CLOCK.fullmatch(text := str(value)):
            return sum(float(part) * 60**power for power, part in enumerate(text.replace(",", ".").split(":")[::-1]))
        try:
            moment = datetime.fromisoformat(text if re.match(_DATE, text) else "")
        except ValueError:
            return np.nan
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

    cells = table.columns[column]
    if pa.types.is_temporal(cells.type) or (cells.drop_null()[:1] and ":" in str(cells.drop_null()[0])):
        values, codes = table.labels(column)
        if np.isfinite(times := np.array([seconds(value) for value in values])).any():
            return times[codes]
    return None
