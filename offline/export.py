"""The actions of many logs as one table."""

import csv
import io
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..models.errors import InputError, PlaytellError
from ..models.game import Game, as_played
from ..models.message import SIDES
from ..models.text import printable
from .corpus.finding import Corpus, Warn
from .corpus.fingerprints import once_each, trace
from .corpus.logfile import LogFile
from .parallel import parallel_map

COLUMNS = {
    **dict.fromkeys(("log", "team", "side"), "string"),
    "agent": "int32",
    **dict.fromkeys(("role", "action"), "string"),
    **dict.fromkeys(("start", "end", "target"), "int32"),
    **dict.fromkeys(("from_x", "from_y", "to_x", "to_y"), "float64"),
    "chain": "int32",
    "setting": "string",
}
"""With their types in Parquet."""
CSV_HEAD = ",".join(COLUMNS).encode()
PARQUET_MARK = b"playtell.actions"
Row = tuple[Any, ...]


class _Reading(NamedTuple):
    name: str
    teams: tuple[str, str]
    rows: list[Row]
    warnings: list[str]
    trace: Any


def action_rows(
    paths: Sequence[Path],
    teams: Sequence[str],
    warn: Warn,
    progress: Callable[[str, int, int], None],
    jobs: int | None = None,
    scheduler: str | None = None,
) -> list[Row]:
    """Of the named teams, or of all. A log that cannot be used is reported and left out, as is a second copy."""
    corpus, readings, problems = Corpus(paths, warn=warn), list[_Reading](), list[InputError]()
    logs = ((game, log.portable() if scheduler else log) for game, log in corpus)
    for done, result in enumerate(parallel_map(partial(_read, teams), logs, jobs=jobs, scheduler=scheduler), 1):
        if isinstance(result, InputError):
            problems.append(result)
        else:
            readings.append(result)
        progress("Reading logs", done, corpus.size)
    for problem in problems[not readings :]:
        warn(f"{problem}; skipped")
    if not readings:
        raise problems[0]
    found = sorted({team for reading in readings for team in reading.teams if team})
    if teams and not set(teams).intersection(found):
        raise PlaytellError(f"no log has {' or '.join(teams)} playing; the teams found: {', '.join(found) or 'none'}")
    kept = once_each([(reading.name, reading.trace, reading.warnings) for reading in readings], warn)
    return [row for index in kept for row in readings[index].rows]


def _read(teams: Sequence[str], found: tuple[Game, LogFile]) -> _Reading | InputError:
    game, log = found
    try:
        match = log.read(game)
    except InputError as problem:
        return problem
    game = as_played(game, match.frames())
    name, names = printable(log.name), [printable(team) for team in match.teams]
    rows = [
        (
            *(name, names[a.side], SIDES[a.side], a.agent, a.role, a.name, a.start, a.end, a.target),
            *[round(value, game.decimals) + 0.0 for value in (*a.origin, *a.destination)],
            *(a.chain, a.setting),
        )
        for a in game.detector().actions(match)
        if not teams or match.teams[a.side] in teams
    ]
    return _Reading(log.name, match.teams, rows, match.warnings, trace(match))


def to_csv(rows: Sequence[Row]) -> bytes:
    """A name that a spreadsheet would run as a formula gets an apostrophe before it."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows((_inert(log), _inert(team), *rest) for log, team, *rest in rows)
    return file.getvalue().encode()


def _inert(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def to_parquet(rows: Sequence[Row]) -> bytes:
    import pyarrow
    from pyarrow import parquet

    columns = [pyarrow.array([row[index] for row in rows], kind) for index, kind in enumerate(COLUMNS.values())]
    file = io.BytesIO()
    parquet.write_table(pyarrow.table(columns, names=list(COLUMNS), metadata={PARQUET_MARK: b"1"}), file)
    return file.getvalue()


def is_export(path: Path, head: bytes) -> bool:
    """Whether a file is one of these tables, and so may be replaced."""
    return head.startswith(CSV_HEAD + b"\n") or (head.startswith(b"PAR1") and PARQUET_MARK in path.read_bytes())
