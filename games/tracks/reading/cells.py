"""A table's columns as times, labels and positions."""

import re
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ....models.frame import Doubles, Id
from ....models.io.tables import Table

PLACEHOLDERS = (-1, -999, -9999, -99999, -999999, 9999, 99999, 999999)
FALSE = ("0", "false", "no", "n", "f")
_WHOLE = re.compile(r"(0|-?[1-9]\d{0,17})([.,]0+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_STOPWATCH = re.compile(r"(\d+:){1,2}\d\d([.,]\d+)?")


def labels_in(table: Table, column: int) -> tuple[list[Id], NDArray[np.int32]]:
    """The distinct labels, and each row's index into them.

    Whole numbers are ints, however they were saved. Text in Parquet was meant as text, and so was `007`.
    """

    def label(value: Any) -> Id:
        whole = _WHOLE.fullmatch(str(value)) if table.separator or not isinstance(value, str) else None
        return int(whole[1]) if whole else str(value)

    values, codes = table.labels(column)
    index: dict[Id, int] = {}
    merged = np.array([index.setdefault(label(value), len(index)) for value in values], np.int32)
    return list(index), merged[codes]


def falses_in(table: Table, column: int) -> NDArray[np.bool_]:
    labels, codes = labels_in(table, column)
    return np.array([str(label).lower() in FALSE for label in labels], bool)[codes]


def seconds_in(table: Table, column: int) -> Doubles | None:
    """A column of dates as seconds since 1970, or one such as `1:02.5` as seconds. None for any other."""
    cells = table.columns[column]
    if pa.types.is_temporal(cells.type) or any(":" in str(cell) for cell in cells.drop_null()[:1]):
        values, codes = table.labels(column)
        if np.isfinite(times := np.array([_seconds(str(value)) for value in values])).any():
            return times[codes]
    return None


def _seconds(text: str) -> float:
    if _STOPWATCH.fullmatch(text):
        return sum(float(part) * 60**power for power, part in enumerate(text.replace(",", ".").split(":")[::-1]))
    try:
        moment = datetime.fromisoformat(text if _DATE.match(text) else "")
    except ValueError:
        return np.nan
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def placeholders(x: Doubles, y: Doubles) -> NDArray[np.bool_]:
    """The rows at a spot such as -9999, -9999 that lies off the field of all the others."""
    suspect = (x == y) & np.isin(x, PLACEHOLDERS)
    others = np.concatenate([x[~suspect], y[~suspect]]) if suspect.any() else x[:0]
    if not len(others := others[np.isfinite(others)]):
        return np.zeros(len(x), bool)
    low, high = others.min(), others.max()
    return suspect & ((x < 2 * low - high) | (x > 2 * high - low) | ((x < 0) & (low >= 0)))
