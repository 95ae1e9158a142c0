"""Finding the logs among the files, folders and archives that a user names."""

import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

from ...models.errors import InputError
from ...models.frame import Match
from ...models.game import Game
from ...models.io.compression import MAX_BYTES, MAX_NESTING, reading
from ...models.runtime.registry import game_names, load_game
from .logfile import LogFile
from .refusals import packed, why_not
from .unpacking import is_archive, is_hidden, members

SURVEYED = 32
"""A game's measures come from this many logs at most."""
_TABLE = re.compile(r"\.(csv|tsv|xlsx?|ods|zip)\b", re.IGNORECASE)
"""In a folder without logs, a file of such a name was probably meant as one."""

Warn = Callable[[str], None]
Found = tuple[Game, LogFile]


class Corpus:
    """The logs of some games, each with its game, in a fixed order. Iterating opens archives as it reaches them.

    Folders are searched at any depth. Hidden files, and files that are no log, are passed over. What cannot be read is
    reported to `warn`. Finding no log at all is an error.
    """

    def __init__(self, paths: Sequence[str | Path], games: Sequence[Game] = (), warn: Warn = lambda text: None) -> None:
        self._paths = [Path(path) for path in paths]
        self._given = games
        self._warn = warn
        self._problems: list[InputError] = []
        self._telling = False
        self._files = list(self._list())
        self._unlisted = self._problems
        self.size = len(self._files)
        """How many logs to expect. It is corrected as files turn out to be archives, or not to be logs."""

    def __iter__(self) -> Iterator[Found]:
        found = 0
        for general in (False, True):
            if any(game.general == general for game in self._games()):
                for found, log in enumerate(self._logs(general), 1):
                    if found == 1:
                        self._release()
                    yield log
            if found:
                return
        raise self._no_log()

    def _games(self) -> Iterable[Game]:
        """An installed game is loaded only if none before it knows a file."""
        return self._given or map(load_game, game_names())

    def _logs(self, general: bool) -> Iterator[Found]:
        found, self._problems, self._telling = 0, list(self._unlisted), False
        for index, (file, inside, named) in enumerate(self._files, 1):
            before, problems = found, len(self._problems)
            for game, log in self._search(file, general, 0):
                if not inside or Path(log.name).is_relative_to(inside):
                    found += 1
                    self.size = found + len(self._files) - index
                    yield game, log
            self.size = found + len(self._files) - index
            if named and found == before and problems == len(self._problems):
                self._skip(InputError(inside, "is no log in that archive") if inside else self._refusal(file))

    def _refusal(self, file: LogFile) -> InputError:
        head = file.head()
        if any(game.general and file.is_of(game, head) for game in self._games()):
            return InputError(file.name, "is a plain table among the logs of another game")
        return InputError(file.name, why_not(head, is_archive(head), list(self._games())))

    def _no_log(self) -> InputError:
        """The first problem is the error, and the others are warnings, so that none is said twice."""
        if self._problems:
            error = self._problems.pop(0)
            self._release()
            return error
        files = [file for file, _, _ in self._files if len(self._files) == 1 or _TABLE.search(file.name)]
        hint = f"; {files[0].short_name} {self._refusal(files[0]).cause}" if files else ""
        return InputError(", ".join(map(str, self._paths)), f"holds no log{hint}")

    def _skip(self, problem: InputError) -> None:
        self._problems.append(problem)
        if self._telling:
            self._warn(f"{problem}; skipped")

    def _release(self) -> None:
        """Tell the problems that were held back while one of them might have become the error."""
        self._telling = True
        for problem in self._problems:
            self._warn(f"{problem}; skipped")

    def _list(self) -> Iterator[tuple[LogFile, Path | None, bool]]:
        """Each file once, with the part of it that is wanted if it is an archive, and whether the user named it."""
        seen: set[object] = set()
        for path in self._paths:
            archive = next((parent for parent in path.parents if os.path.isfile(parent)), None)  # noqa: PTH113
            if archive:
                yield LogFile(str(archive), archive.absolute()), path, True
                continue
            with reading(path):
                mode = path.stat().st_mode
                if stat.S_ISFIFO(mode):
                    with path.open("rb") as pipe:
                        yield LogFile(str(path), pipe.read(MAX_BYTES + 1)), None, True
                elif not stat.S_ISDIR(mode) and not stat.S_ISREG(mode):
                    raise InputError(path, "is not a file or a folder")
            for file in self._walk(path, seen):
                yield LogFile(str(file), file.absolute()), None, file == path

    def _walk(self, top: Path, seen: set[object]) -> Iterator[Path]:
        """Links are followed, but to nothing twice."""
        waiting = [top]
        while waiting:
            path = waiting.pop()
            try:
                with reading(path):
                    status = path.stat()
                    identity = (status.st_dev, status.st_ino or path.resolve())
                    if identity in seen:
                        continue
                    seen.add(identity)
                    if stat.S_ISDIR(status.st_mode):
                        waiting += sorted(
                            (entry for entry in path.iterdir() if not is_hidden(entry.name)), reverse=True
                        )
                    elif stat.S_ISREG(status.st_mode):
                        yield path
            except InputError as problem:
                self._skip(problem)

    def _search(self, file: LogFile, general: bool, depth: int) -> Iterator[Found]:
        try:
            head = file.head()
            if is_archive(head):
                if depth == MAX_NESTING:
                    raise InputError(file.name, f"is an archive nested more than {MAX_NESTING} deep")
                for member in members(file, head, self._skip):
                    yield from self._search(member, general, depth + 1)
            elif game := next((it for it in self._games() if it.general == general and file.is_of(it, head)), None):
                yield game, file
            elif cause := packed(head):
                raise InputError(file.name, cause)
        except InputError as problem:
            self._skip(problem)


def game_of(paths: Sequence[str | Path], labels: Iterable[Sequence[Any]] = ()) -> Game:
    """The installed game that the first log belongs to, with the measures of its logs.

    Each of `labels` begins with a log, a team and a plan.
    """
    return surveyed(next(iter(Corpus(paths)))[0], paths, labels)


def surveyed(game: Game, paths: Sequence[str | Path], labels: Iterable[Sequence[Any]] = ()) -> Game:
    """The game with the measures of an even sample of these logs. Reporting bad ones is left to their readers."""

    def matches() -> Iterator[Match]:
        corpus = Corpus(paths, [game])
        for _, log in islice(islice(corpus, 0, None, corpus.size // (SURVEYED + 1) + 1), SURVEYED):
            with suppress(InputError):
                yield log.read(game)

    def stem(log: str) -> str:
        return PureWindowsPath(log).name.partition(".")[0]

    plans = {(stem(log), team): plan for log, team, plan, *_ in labels}
    return game.surveyed(matches(), lambda log, team: plans.get((stem(log), team), ""))


def read_match(path: str | Path) -> tuple[Game, Match]:
    """Read one log of any installed game. It may be the only one in an archive, or be named `ARCHIVE/MEMBER`."""
    warnings: list[str] = []
    (game, log), *others = islice(Corpus([path], warn=warnings.append), 2)
    if others:
        raise InputError(path, f"holds several logs: name one, such as {log.name}")
    match = log.read(game).warned(warnings)
    return game.surveyed([match]), match
