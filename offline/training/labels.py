"""Labels: which plan a team ran in a log, or in a span of one."""

import csv
import io
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...models.errors import InputError, PlaytellError
from ...models.learned.plan import check_name
from .lesson import Lesson

NEEDED, OPTIONAL = ("log", "team", "plan"), ("from", "to")
DELIMITERS = ",;\t"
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
        text = Path(path).read_text("utf-8-sig")
        delimiter = max(DELIMITERS, key=text.lstrip().partition("\n")[0].count)
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()]
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise InputError(path, "is not CSV in UTF-8: save it as that") from error
    if len(rows) < 2:
        raise InputError(path, "has no labels: it needs the line `log,team,plan`, and then a row for each example")
    header = [name.lower() for name in rows[0][1]]
    if missing := [name for name in NEEDED if name not in header]:
        raise InputError(f"{path}, row {rows[0][0]}", f"has no column `{missing[0]}`: labels need log, team and plan")
    if twice := [name for name in NEEDED + OPTIONAL if header.count(name) > 1]:
        raise InputError(f"{path}, row {rows[0][0]}", f"has the column `{twice[0]}` twice")
    if misnamed := {"start", "begin", "end", "stop", "until"}.intersection(header):
        raise InputError(f"{path}, row {rows[0][0]}", f"has a column `{min(misnamed)}`: a span is `from` and `to`")
    return [_label(f"{path}, row {number}", header, cells) for number, cells in rows[1:]]


def _label(row: str, header: Sequence[str], cells: Sequence[str]) -> Label:
    if any(cells[len(header) :]):
        raise InputError(row, "has more cells than there are columns: put a name that has a comma in quotes")
    values = dict(zip(header, cells, strict=False))
    if empty := [name for name in NEEDED if not values.get(name)]:
        raise InputError(row, f"has no {empty[0]}")
    span = []
    for name, default in zip(OPTIONAL, (-math.inf, math.inf), strict=True):
        try:
            span.append(float(values.get(name) or default))
        except ValueError:
            raise InputError(row, f"its `{name}` is {values[name]!r}, not a time on the log's clock") from None
    return Label(values["log"], values["team"], values["plan"], span[0], span[1], row)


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
    names, spellings, found = _names(lessons), {}, {}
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
        close = get_close_matches(label.log, [Path(lesson.source).name for lesson in lessons], 1)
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
    return PurePosixPath(*(part for part in PurePosixPath(log.replace("\\", "/")).parts if part != "..")).as_posix()
