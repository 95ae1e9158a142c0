"""A playbook: all that was learned about one team, and its file format. It holds data only."""

import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from . import codec
from .action import Action
from .errors import InputError
from .macroaction import Play
from .storage import check_output, write_atomically

MAGIC = b"playtell playbook\n"
FORMAT = 1
MAX_BYTES = 1 << 30
"""The most that a playbook may expand to."""


@dataclass
class MatchRecord:
    """One match that a team was studied in."""

    name: str
    """The log's file name, without its folder."""
    side: int
    opponent: str
    score: tuple[int, int]
    """For, then against."""
    actions: list[Action]
    """The team's actions, in its own view (`Game.orient`)."""


@dataclass
class Playbook:
    game: str
    teams: list[str]
    """The names that the team plays under. The first is the one shown."""
    matches: list[MatchRecord] = field(default_factory=list)
    context: dict[str, Any] = field(default_factory=dict)
    """The `Frame.context` of its first match, for drawing."""
    taxonomies: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    level: float = 0.0
    plays: list[Play] = field(default_factory=list)
    """Best first."""
    sections: dict[str, Any] = field(default_factory=dict)
    """What each other topic learned, such as `forecast` and `identity`: plain data and numeric arrays."""
    weights: dict[str, float] = field(default_factory=dict)
    """The weights of the distance that its plays were learned with (`distance.Weights`)."""

    @property
    def team(self) -> str:
        return self.teams[0]

    def to_bytes(self) -> bytes:
        return MAGIC + FORMAT.to_bytes(2, "big") + zlib.compress(codec.pack(self))

    @classmethod
    def from_bytes(cls, raw: bytes, source: object = "playbook") -> "Playbook":
        if not raw.startswith(MAGIC):
            raise InputError(source, "is not a playbook (`playtell train` writes one)")
        version = int.from_bytes(raw[len(MAGIC) : len(MAGIC) + 2], "big")
        if version > FORMAT:
            raise InputError(
                source, f"has playbook format {version}, and this playtell reads up to {FORMAT}: upgrade it"
            )
        stream = zlib.decompressobj()
        try:
            body = stream.decompress(raw[len(MAGIC) + 2 :], MAX_BYTES)
            if not stream.eof:
                raise ValueError(
                    f"it expands past {MAX_BYTES >> 20} MiB" if stream.unconsumed_tail else "it is cut off"
                )
            playbook = msgspec.convert(codec.unpack(body), cls)
            if not playbook.teams:
                raise ValueError("it names no team")
        except (zlib.error, ValueError, msgspec.ValidationError) as error:
            raise InputError(source, f"is a damaged playbook: {error}") from error
        return playbook

    @classmethod
    def load(cls, path: str | Path) -> "Playbook":
        try:
            with Path(path).open("rb") as file:
                head = file.read(len(MAGIC))
                return cls.from_bytes(head + file.read(MAX_BYTES) if head == MAGIC else head, path)
        except OSError as error:
            raise InputError(path, f"cannot be read: {error.strerror}") from error

    def save(self, path: str | Path) -> None:
        check_destination(path)
        write_atomically(path, self.to_bytes())


def check_destination(path: str | Path) -> None:
    """Refuse a path where saving a playbook would fail, or would replace a file that is not one."""
    check_output(path, "a playbook", lambda head: head.startswith(MAGIC))
