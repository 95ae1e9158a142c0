"""CSV and Parquet as people save them: any separator, titles above the header, ragged rows and local numbers."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy import pyarrow as pa
lazy import pyarrow.compute as pc
lazy from pyarrow import csv as arrow_csv
lazy from pyarrow import parquet

from ..errors import InputError
from ..frame import Doubles

PARQUET = b"PAR1"
SEPARATORS = ",;\t| "
HEAD = 1 << 15
"""The header must lie within this many bytes."""
TITLE_LINES = 50
MAX_CELLS = 100_000_000
UNREADABLE = np.inf
"""Stands for a cell that holds digits but no number. An empty one, or one such as `NA`, is NaN."""

_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_GROUPED = r"^[-+]?[1-9]\d{{0,2}}([{thousands}]\d{{3}})+([{decimal}]\d*)?$"


class Header(NamedTuple):
    names: list[str]
    separator: str
    line: int
    """Counted from 1."""


@dataclass
class Table:
    names: list[str]
    columns: list[Any]
    """Arrow arrays. Those of a CSV hold text."""
    lines: NDArray[np.int64]
    """Where each row is in its file, counted from 1."""
    widths: NDArray[np.int64]
    """How many cells each row has, not counting empty ones past the header's."""
    separator: str = ""
    cut: bool = False
    """Whether the file ended inside a row, which is left out."""

    def place(self, row: int) -> str:
        return f"{'line' if self.separator else 'row'} {self.lines[row]}"

    def cell(self, column: int, row: int) -> str:
        value = self.columns[column][int(row)].as_py()
        return "nothing" if value is None else repr(str(value)[:40])

    def labels(self, column: int) -> tuple[list[Any], NDArray[np.int32]]:
        """A column's distinct values, with text trimmed and empty for none, and each row's index into them."""
        coded = self.columns[column].combine_chunks().dictionary_encode(null_encoding="encode")
        values = ["" if value is None else value for value in coded.dictionary.to_pylist()]
        return [_tidy(value) if isinstance(value, str) else value for value in values], coded.indices.to_numpy()

    def numbers(self, columns: Sequence[int]) -> Doubles:
        """[column, row]. The columns together show whether a comma marks decimals or thousands."""
        try:
            return np.stack([self.columns[column].cast(pa.float64(), safe=False).to_numpy() for column in columns])
        except pa.ArrowInvalid, pa.ArrowNotImplementedError:
            cells = pa.chunked_array([chunk for at in columns for chunk in self.columns[at].cast(pa.string()).chunks])
        cells = pc.replace_substring_regex(cells, r"^[\s'\x{A0}]+|[\s\x{A0}]+$|['\x{2019}\x{A0}\x{202F}]", "")
        cells = pc.replace_substring_regex(cells, r"^[\x{2212}\x{2013}]", "-")
        cells = pc.replace_substring_regex(cells, r"(\d) (\d{3})", r"\1\2")
        comma, point = (_marks_decimals(cells, *marks) for marks in (",.", ".,"))
        decimal, thousands = ",." if not point and (comma or self.separator == ";") else ".,"
        if not (comma and point):
            grouped = pc.match_substring_regex(cells, _GROUPED.format(thousands=thousands, decimal=decimal))
            cells = pc.if_else(grouped, pc.replace_substring(cells, thousands, ""), cells)
        cells = pc.replace_substring(cells, ",", ".")
        otherwise = pc.if_else(pc.match_substring_regex(cells, r"^[^#]*\p{Nd}"), str(UNREADABLE), "nan")
        cells = pc.if_else(pc.match_substring_regex(cells, _NUMBER), cells, otherwise)
        return cells.cast(pa.float64()).to_numpy().reshape(len(columns), -1).copy()


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def _marks_decimals(cells: Any, mark: str, other: str) -> bool:
    """Whether some number ends in this mark and digits, and cannot be using it for thousands."""
    marked = pc.match_substring_regex(cells, rf"^[-+]?[\d{other}]*[{mark}]\d+$")
    grouped = pc.match_substring_regex(cells, _GROUPED.format(thousands=mark, decimal=other))
    return bool(pc.any(pc.and_not(marked, grouped)).as_py())


def headers(data: bytes) -> Iterator[Header]:
    """Each of a file's first lines, split as a header would be."""
    for number, line in enumerate(islice(io.StringIO(_text(data[:HEAD]), newline=None), TITLE_LINES), 1):
        separator = max(SEPARATORS[:-1], key=line.count) if re.search(f"[{SEPARATORS[:-1]}]", line) else " "
        cells = next(csv.reader([line.strip("\n")], delimiter=separator, skipinitialspace=True), [])
        yield Header([cell.strip().lstrip("# ") for cell in cells], separator, number)


def read_table(data: bytes, name: str, is_header: Callable[[list[str]], bool]) -> Table:
    """The table under the first line that `is_header`. A Parquet file's own header is taken as it is."""
    try:
        if data.startswith(PARQUET):
            return _parquet(data, name)
        header = next((header for header in headers(data) if is_header(header.names)), None)
        if header is None:
            raise InputError(name, f"has no header in its first {TITLE_LINES} lines")
        return _csv(_text(data), header, name)
    except (pa.ArrowException, csv.Error, OSError) as error:
        raise InputError(name, f"is a damaged or cut-off table ({str(error)[:200]})") from error


def _text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), errors="replace")


def _check_size(cells: int, name: str) -> None:
    if cells > MAX_CELLS:
        raise InputError(name, f"has more than {MAX_CELLS:,} cells, which is too much for a log")


def _parquet(data: bytes, name: str) -> Table:
    file = parquet.ParquetFile(pa.BufferReader(data))
    rows, width = file.metadata.num_rows, file.metadata.num_columns
    _check_size(rows * width, name)
    table = file.read(use_threads=False)
    columns = [it.cast(it.type.value_type) if pa.types.is_dictionary(it.type) else it for it in table.columns]
    return Table(table.column_names, columns, np.arange(1, rows + 1), np.full(rows, len(columns)))


def _csv(text: str, header: Header, name: str) -> Table:
    width, keys = len(header.names), [str(column) for column in range(len(header.names))]
    _check_size(max(text.count("\n"), text.count("\r")) * width, name)
    if header.separator == " ":
        text = re.sub(r"(?m)^ +| +(?= )", "", text)
    elif f'{header.separator} "' in text:
        text = text.replace(f'{header.separator} "', f'{header.separator}"')
    ragged: dict[int, list[str]] = {}

    def set_aside(row: Any) -> str:
        ragged[row.number] = next(csv.reader([row.text], delimiter=header.separator), [])
        return "skip"

    # The blank line at the end gives a header with no rows something to be followed by.
    table = arrow_csv.read_csv(
        pa.BufferReader((text + "\n\n").encode()),
        arrow_csv.ReadOptions(use_threads=False, skip_rows=header.line, column_names=keys),
        arrow_csv.ParseOptions(
            delimiter=header.separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=set_aside
        ),
        arrow_csv.ConvertOptions(
            column_types=dict.fromkeys(keys, pa.string()), strings_can_be_null=True, null_values=[""]
        ),
    )
    lines = np.arange(len(table) + len(ragged)) + header.line + 1
    widths = np.full(len(lines), width)
    if ragged:
        at = np.array(list(ragged)) - lines[0]
        widths[at] = [len(cells) if any(cells[width:]) else min(len(cells), width) for cells in ragged.values()]
        mended = [[(cells[column:] or [""])[0] or None for cells in ragged.values()] for column in range(width)]
        order = np.argsort(np.concatenate([np.delete(np.arange(len(lines)), at), at]))
        table = pa.concat_tables([table, pa.table(mended, schema=table.schema)]).take(order)
    cut = bool(len(lines) > 1 and not text.endswith(("\n", "\r")) and widths[-2] < width)
    kept = len(lines) - 1 - cut
    return Table(header.names, table.slice(0, kept).columns, lines[:kept], widths[:kept], header.separator, cut)
