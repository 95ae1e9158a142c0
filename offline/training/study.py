"""From the logs that a user names to lessons."""

import traceback
import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from ...models.errors import InputError, PlaytellError
from ...models.frame import PRESENT
from ...models.game import Game, as_played
from ...models.io import codec
from ..corpus.cache import Cache, digest
from ..corpus.finding import Corpus, Warn, surveyed
from ..corpus.fingerprints import makers_key, match_id, once_each, trace
from ..corpus.logfile import LogFile
from ..lesson import Lesson, Topic, take_lesson
from ..parallel import parallel_map

TASK = "Reading logs"
MAX_NAMES = 40


@dataclass
class _Reading:
    """All that one log yields. Nothing in it depends on the file's name."""

    teams: tuple[str, str]
    lessons: list[Lesson] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    trace: Any = None


def study(
    game: Game,
    paths: Sequence[str | Path],
    teams: Sequence[str],
    topics: Sequence[Topic],
    *,
    progress: Callable[[str, int, int], None] | None = None,
    warn: Warn | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: bool = True,
) -> list[Lesson]:
    """A lesson for each side that one of `teams` played, or for every side, in the order of the logs' names.

    A log that cannot be used is reported to `warn` and left out, and so is a second copy of a match. Having no lesson
    is an error. Notes always pass through `models.codec`, so they are the same from a worker and from the cache.
    """
    warn = warn or partial(warnings.warn, stacklevel=2)
    game = surveyed(game, paths)
    corpus = Corpus(paths, [game], warn)
    store = Cache() if cache else None
    makers = makers_key([game, *topics]) if cache else ""
    readings: list[tuple[LogFile, _Reading]] = []
    problems: list[InputError] = []
    keys: deque[tuple[LogFile, str]] = deque()

    def take(log: LogFile, result: _Reading | InputError) -> None:
        if isinstance(result, InputError):
            problems.append(result)
        else:
            readings.append((replace(log, source=b""), result))
        if progress:
            progress(TASK, len(readings) + len(problems), corpus.size)

    def unread() -> Iterator[LogFile]:
        for _, log in corpus:
            try:
                names = log.teams(game)
                wanted = sorted(set(teams).intersection(names or teams))
                if names and teams and not wanted:
                    take(log, _Reading(names))
                    continue
                key = digest(makers, wanted, store.content_key(log)) if store else ""
                if store and (packed := store.get(key)):
                    take(log, _unpack(packed))
                    continue
                task = log.portable() if scheduler else log
            except InputError as problem:
                take(log, problem)
                continue
            keys.append((log, key))
            yield task

    for result in parallel_map(partial(_read, game, teams, topics), unread(), jobs=jobs, scheduler=scheduler):
        log, key = keys.popleft()
        if store and isinstance(result, bytes):
            store.put(key, result)
        take(log, _unpack(result) if isinstance(result, bytes) else result)
    if store:
        store.trim()
    if progress:
        progress(TASK, corpus.size, corpus.size)
    return _gather(sorted(readings, key=lambda pair: Path(pair[0].name)), problems, teams, warn)


def _read(game: Game, teams: Sequence[str], topics: Sequence[Topic], log: LogFile) -> bytes | InputError:
    """Runs in a worker."""
    try:
        match = log.read(game)
        fielded = [side for side in (0, 1) if match.agents[:, side, :, PRESENT].any()]
        sides = [side for side in fielded if not teams or match.teams[side] in teams]
        if not sides:
            return codec.pack(_Reading(match.teams))
        game = as_played(game, match.frames())
        scenes = list(game.detector().scenes(match))
        lessons = [take_lesson(game, "", scenes, side, topics) for side in sides]
        return codec.pack(_Reading(match.teams, lessons, match.warnings, trace(match)))
    except InputError as problem:
        return problem
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return InputError(log.name, f"could not be studied: {error!r} at {Path(place.filename).name}:{place.lineno}")


def _unpack(packed: bytes) -> _Reading:
    return msgspec.convert(codec.unpack(packed), _Reading)


def _gather(
    readings: Sequence[tuple[LogFile, _Reading]], problems: Sequence[InputError], teams: Sequence[str], warn: Warn
) -> list[Lesson]:
    useful = [(log, reading) for log, reading in readings if reading.lessons]
    played = Counter(team for _, reading in readings for team in set(reading.teams) if team)
    names = [f"{name} ({count})" for name, count in sorted(played.most_common(MAX_NAMES))]
    found = ", ".join(names) + (" and others" if len(played) > MAX_NAMES else "") or "none"
    absent = [team for team in teams if team not in played]
    fatal = problems[0] if problems and not useful and (not readings or len(absent) < len(teams)) else None
    for problem in problems:
        if problem is not fatal:
            warn(f"{problem}; skipped")
    if not useful:
        raise fatal or PlaytellError(f"no log has {' or '.join(teams) or 'a team'} playing; the teams found: {found}")
    for team in absent:
        warn(f"no log has {team} playing; the teams found: {found}")

    kept = [useful[at] for at in once_each([(log.name, it.trace, it.warnings) for log, it in useful], warn)]
    lessons, namesakes = [], Counter(log.short_name for log, _ in kept)
    for log, reading in kept:
        for lesson in reading.lessons:
            lesson.source, record = log.name, lesson.record
            record.id = match_id(reading.trace)
            record.name = log.short_name if namesakes[log.short_name] == 1 else f"{log.short_name} #{record.id}"
            lessons.append(lesson)
    return lessons
