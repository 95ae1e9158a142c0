"""The result of a match, from the log that the server left, if both teams played it out."""

import gzip
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from ...models.errors import PlaytellError

_STATE = re.compile(rb"\(\(([lr]) (\d+)\) \d+ (\S+)")
_RED_CARD = 0x80000


class VoidMatchError(PlaytellError):
    """A match whose score says nothing of the teams' play. The text says why."""


@dataclass(frozen=True)
class Scoreline:
    goals: tuple[int, int]
    """For, then against."""
    opponent: str
    log: Path

    @classmethod
    def read(cls, folder: Path, side: int) -> Scoreline:
        """The match in `folder`, as the team on `side` (0 for the left) sees it."""
        log = next(folder.glob("*.rcg*"), None)
        if log is None:
            raise VoidMatchError("the server left no log")
        teams, show = _ending(log)
        for letter, number, state in _STATE.findall(show):
            flags = int(state, 16)
            if not flags & (1 | _RED_CARD):
                role = "team" if b"lr".index(letter) == side else "opponent"
                raise VoidMatchError(f"the {role}'s player {int(number)} dropped out")
        _, _, left, right, *goals = teams.rstrip(b")\n").split()
        return cls((int(goals[side]), int(goals[1 - side])), (right, left)[side].decode(errors="replace"), log)


def _ending(log: Path) -> tuple[bytes, bytes]:
    """The last `team` and `show` records before the final whistle. What befalls the server after it is no matter."""
    teams = show = b""
    try:
        with (gzip.open if log.suffix == ".gz" else open)(log, "rb") as lines:
            for line in lines:
                if line.startswith(b"(show"):
                    show = line
                elif line.startswith(b"(team "):
                    teams = line
                elif line.startswith(b"(playmode") and b"time_over" in line and teams:
                    return teams, show
    except EOFError, zlib.error:
        pass
    raise VoidMatchError("the server stopped before full time")
