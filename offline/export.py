"""The actions of many logs as one table."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

lazy import pyarrow
lazy from pyarrow import parquet

from ..models.action import Action
from ..models.errors import InputError, PlaytellError
from ..models.frame import Id, Match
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


class _Exported(NamedTuple):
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
    corpus, readings, problems = Corpus(paths, warn=warn), list[_Exported](), list[InputError]()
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


def _read(teams: Sequence[str], found: tuple[Game, LogFile]) -> _Exported | InputError:
    game, log = found
    try:
        match = log.read(game)
    except InputError as problem:
        return problem
    game = as_played(game, match.frames())
    name, names = printable(log.name), [printable(team) for team in match.teams]
    rows = [
        (
            *(name, names[a.side], SIDES[a.side], agent, a.role, a.name, a.start, a.end, target),
            *[round(value, game.decimals) + 0.0 for value in (*a.origin, *a.destination)],
            *(a.chain, a.setting),
        )
        for a, agent, target in _named_actions(game, match)
        if not teams or match.teams[a.side] in teams
    ]
    return _Exported(log.name, match.teams, rows, match.warnings, trace(match))


def _named_actions(game: Game, match: Match) -> Iterator[tuple[Action, Id, Id | None]]:
    """Each action, with the ids of its agent and its target."""
    if next(match.frames()).ids is None:
        yield from ((action, action.agent, action.target) for action in game.detector().actions(match))
        return
    for scene in game.detector().scenes(match):
        for action in scene.settled:
            agent = scene.frame.id_of(action.side, action.agent)
            target = action.target and scene.frame.id_of(action.side, action.target)
            yield action, printable(agent) if isinstance(agent, str) else agent, target


def to_csv(rows: Sequence[Row]) -> bytes:
    """A name that a spreadsheet would run as a formula gets an apostrophe before it."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows((_inert(log), _inert(team), side, _inert(agent), *rest) for log, team, side, agent, *rest in rows)
    return file.getvalue().encode()


def _inert(name: Id) -> Id:
    return f"'{name}" if isinstance(name, str) and name.lstrip().startswith(("=", "+", "-", "@")) else name


def to_parquet(rows: Sequence[Row]) -> bytes:
    columns = [pyarrow.array(*_typed([row[at] for row in rows], kind)) for at, kind in enumerate(COLUMNS.values())]
    file = io.BytesIO()
    parquet.write_table(pyarrow.table(columns, names=list(COLUMNS), metadata={PARQUET_MARK: b"1"}), file)
    return file.getvalue()


def _typed(values: list[Any], kind: str) -> tuple[list[Any], str]:
    """A source's own ids and times may not fit the usual type of their column."""
    if kind != "int32":
        return values, kind
    if any(isinstance(value, str) for value in values):
        return [None if value is None else str(value) for value in values], "string"
    if any(isinstance(value, float) for value in values):
        return values, "float64"
    return values, "int64" if any(abs(value or 0) >= 2**31 for value in values) else kind


def is_export(path: Path, head: bytes) -> bool:
    """Whether a file is one of these tables, and so may be replaced."""
    return head.startswith(CSV_HEAD + b"\n") or (head.startswith(b"PAR1") and PARQUET_MARK in path.read_bytes())
