"""The folder of a sparring run: its results so far, the logs of its matches, and what their processes printed."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from ...models.errors import InputError
from ...models.io.storage import write_atomically
from .venue import Bout, Entrant

RESULTS, LOGS, OUTPUT = "results.json", "logs", "output"


@dataclass(frozen=True)
class Played:
    entrant: Entrant
    fresh: bool
    """It was played to measure a choice already made, and takes no part in any."""
    side: int
    goals: tuple[int, int]
    opponent: str
    log: str

    @property
    def margin(self) -> int:
        return self.goals[0] - self.goals[1]


@dataclass
class Results:
    opponent: str
    options: list[str]
    matches: list[Played] = field(default_factory=list)
    format: int = 1


class Ledger:
    """Each match is on disk as soon as it ends, so a run that is stopped loses only those under way."""

    def __init__(self, folder: Path, opponent: str, options: list[str]) -> None:
        self.folder = folder
        self._results = Results(opponent, options)
        path = folder / RESULTS
        if not path.exists():
            if any(folder.iterdir()):
                raise InputError(folder, "holds other files: name a new or empty folder")
            self._save()
        try:
            self._results = msgspec.json.decode(path.read_bytes(), type=Results)
        except msgspec.DecodeError as error:
            raise InputError(path, f"does not hold the results of sparring: {error}") from error
        if self._results.format > Results.format:
            raise InputError(path, "was written by a later playtell: upgrade it")
        if self.matches and (self._results.opponent, self._results.options) != (opponent, options):
            raise InputError(folder, "holds matches with another opponent or other server options: name a new folder")
        self._results.opponent, self._results.options = opponent, options

    @property
    def matches(self) -> list[Played]:
        return self._results.matches

    def new_output(self) -> Path:
        """A folder for the next match. Its name is the match's number."""
        taken = [path.name.split("-")[0] for part in (LOGS, OUTPUT) for path in (self.folder / part).glob("*")]
        last = max((int(name) for name in taken if name.isdecimal()), default=0)
        output = self.folder / OUTPUT / f"{last + 1:04}"
        output.mkdir(parents=True)
        return output

    def enter(self, bout: Bout, entrant: Entrant, fresh: bool) -> Played:
        """Keep the result and log of a match that is over, and drop its output. Raises VoidMatchError."""
        score = bout.finish()
        log = Path(LOGS, f"{bout.folder.name}-{score.log.name.split('-', 1)[-1]}")
        (self.folder / LOGS).mkdir(exist_ok=True)
        score.log.rename(self.folder / log)
        self.matches.append(Played(entrant, fresh, bout.side, score.goals, score.opponent, str(log)))
        self._save()
        shutil.rmtree(bout.folder, ignore_errors=True)
        return self.matches[-1]

    def _save(self) -> None:
        write_atomically(self.folder / RESULTS, msgspec.json.format(msgspec.json.encode(self._results)) + b"\n")


@contextmanager
def open_ledger(folder: Path, opponent: str, options: list[str]) -> Iterator[Ledger]:
    """The ledger in `folder`, which no other run can open meanwhile."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(folder, f"cannot be used as a folder: {error.strerror}") from error
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(folder, "is in use by another run") from None
        yield Ledger(folder, opponent, options)
    finally:
        os.close(handle)
