"""Labels: which plan a team ran in a log, or in a span of one."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...models.errors import InputError, PlaytellError
from ...models.io.tables import Table, headers, read_table
from ...models.learned.plan import check_name
from ..lesson import Lesson

NEEDED, SPAN = ("log", "team", "plan"), ("from", "to")
MISNAMED = frozenset({"start", "begin", "end", "stop", "until"})
"""Columns that would otherwise be ignored, though they were meant as a span."""
MAX_BYTES = 1 << 25


class Label(NamedTuple):
    """One example of a plan.

    Parameters:
        log: the log's file name, with as many of its folders as tell it from the others.
        start, end: the span, on the log's own clock. Without them it is the whole log.
        row: where it was written, for errors.

    >>> Label("game-1.csv", "Red", "pincer", end=900).plan
    'pincer'
    """

    log: str
    team: str
    plan: str
    start: float = -math.inf
    end: float = math.inf
    row: str = "a label"


def read_labels(path: str | Path) -> list[Label]:
    """From a CSV file with the columns `log`, `team` and `plan`, and optionally `from` and `to`."""
    try:
        if Path(path).stat().st_size > MAX_BYTES:
            raise InputError(path, f"is over the limit of {MAX_BYTES >> 20} MiB for labels")
        data = Path(path).read_bytes()
        data = f"{data.decode(json.detect_encoding(data))}\n".encode()
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(path, "is not CSV in UTF-8: save it as that") from error
    if not any(_is_header(header.names) for header in headers(data)):
        raise InputError(path, "has no header row that names the columns log, team and plan")
    table = read_table(data, str(path), _is_header)
    names = [name.lower() for name in table.names]
    if twice := [name for name in NEEDED + SPAN if names.count(name) > 1]:
        raise InputError(path, f"has the column `{twice[0]}` twice in its header row")
    if misnamed := MISNAMED.intersection(names):
        raise InputError(path, f"has a column `{min(misnamed)}` in its header row: a span is `from` and `to`")
    if not (labels := list(_labels(table, names, path))):
        raise InputError(path, "has no labels below its header row")
    return labels


def _is_header(names: Sequence[str]) -> bool:
    return {name.lower() for name in names}.issuperset(NEEDED)


def _labels(table: Table, names: Sequence[str], path: str | Path) -> Iterator[Label]:
    columns = {name: table.labels(names.index(name)) for name in NEEDED + SPAN if name in names}
    bounds = [name for name in SPAN if name in names]
    times = table.numbers([names.index(name) for name in bounds]).T.tolist() if bounds and len(table.lines) else []
    for index, line in enumerate(table.lines.tolist()):
        row, cells = f"{path}, row {line}", {name: texts[codes[index]] for name, (texts, codes) in columns.items()}
        if table.widths[index] > len(names):
            raise InputError(row, "has more cells than there are columns: put a name that has a comma in quotes")
        if not any(cells.values()):
            continue
        if empty := [name for name in NEEDED if not cells[name]]:
            raise InputError(row, f"has no {empty[0]}")
        span = {name: times[index][column] for column, name in enumerate(bounds) if cells[name]}
        if wrong := [name for name, time in span.items() if not math.isfinite(time)]:
            raise InputError(row, f"its `{wrong[0]}` is {cells[wrong[0]]!r}, not a time on the log's clock")
        yield Label(
            cells["log"], cells["team"], cells["plan"], span.get("from", -math.inf), span.get("to", math.inf), row
        )


def usable(
    labels: Sequence[Label], lessons: Sequence[Lesson], paths: Sequence[str | Path], warn: Callable[[str], None]
) -> list[Label]:
    """Without the labels of logs that are among `paths` but gave no lesson: other teams', copies, damaged ones."""
    files = {file.name for path in map(Path, paths) for file in (path, *path.rglob("*"))}
    teams, names = {lesson.team for lesson in lessons}, _names(lessons)
    kept = []
    for label in labels:
        if _spelled(label.log) in names or PurePosixPath(_spelled(label.log)).name not in files:
            kept.append(label)
        elif label.team in teams:
            warn(f"{label.row}: {label.log} gave nothing to learn about {label.team}, so its label is left out")
    if labels and not kept:
        raise InputError(labels[0].row, f"neither it nor any other label is for a log of {' or '.join(sorted(teams))}")
    return kept


def placed(labels: Sequence[Label], lessons: Sequence[Lesson]) -> list[tuple[int, Label]]:
    """The labels of the lessons' teams, each with the index of its lesson. Those of their opponents are left out."""
    names = _names(lessons)
    spellings: dict[str, Label] = {}
    found: dict[tuple[int, float, float, str], Label] = {}
    for label in labels:
        try:
            check_name(label.plan)
        except PlaytellError as error:
            raise InputError(label.row, str(error)) from error
        if not label.start < label.end:
            raise InputError(label.row, f"its span from {label.start:g} to {label.end:g} is empty")
        if (index := _lesson_of(label, lessons, names)) is not None:
            first = spellings.setdefault(label.plan.casefold(), label)
            if first.plan != label.plan:
                raise InputError(label.row, f"spells `{label.plan}` what {first.row} spells `{first.plan}`")
            found[index, label.start, label.end, label.plan] = label
    if not found:
        raise InputError(labels[0].row, f"neither it nor any other label is for {lessons[0].team}")
    ordered = [(key[0], found[key]) for key in sorted(found)]
    for (index, label), (next_index, following) in pairwise(ordered):
        if index == next_index and following.start < label.end:
            raise InputError(following.row, f"overlaps {label.row}: give each its own `from` and `to`")
    return ordered


def _lesson_of(label: Label, lessons: Sequence[Lesson], names: dict[str, list[int]]) -> int | None:
    if not (indices := names.get(_spelled(label.log))):
        close = get_close_matches(label.log, [Path(lesson.source or lesson.record.name).name for lesson in lessons], 1)
        raise InputError(
            label.row, f"{label.log} is not among the logs" + "".join(f"; the nearest is {it}" for it in close)
        )
    if len(sources := sorted({lessons[index].source for index in indices})) > 1:
        raise InputError(label.row, f"{label.log} could be {sources[0]} or {sources[1]}: give its folder too")
    own = [index for index in indices if lessons[index].team == label.team]
    teams = sorted({lessons[indices[0]].team, lessons[indices[0]].record.opponent})
    if label.team not in teams:
        raise InputError(label.row, f"{label.log} has no team {label.team}; it has {' and '.join(filter(None, teams))}")
    return own[0] if own else None


def _names(lessons: Sequence[Lesson]) -> dict[str, list[int]]:
    """The lessons that each way of writing a log could mean: any tail of its path, or its name without the ending."""
    names = defaultdict(list)
    for index, lesson in enumerate(lessons):
        path = Path(lesson.source or lesson.record.name).absolute()
        tails = {PurePosixPath(*path.parts[start:]).as_posix() for start in range(len(path.parts))}
        for name in tails | {path.stem, Path(path.stem).stem}:
            names[name].append(index)
    return dict(names)


def _spelled(log: str) -> str:
    """With forward slashes, and without the steps up, which say nothing of which log it is."""
    return PurePosixPath(*(part for part in PurePosixPath(log.replace("\\", "/")).parts if part != "..")).as_posix()
