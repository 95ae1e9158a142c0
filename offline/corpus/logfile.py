"""One file that may be a log, on disk or out of an archive."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import IO

from ...models.frame import Match
from ...models.game import Game
from ...models.io.compression import MAX_BYTES, read_all, read_head, reading, too_large

HEAD = 1 << 15
LONG_HEAD = 1 << 19


@dataclass(frozen=True)
class LogFile:
    name: str
    """As the user knows it. A file in an archive is called `ARCHIVE/MEMBER`."""
    source: Path | bytes = field(repr=False)
    """An absolute path, or the bytes as they were stored."""

    @property
    def short_name(self) -> str:
        return PurePath(self.name).name

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        source = self.source
        with reading(self.name), source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            yield file

    def head(self, size: int = HEAD) -> bytes:
        """The start of its content, decompressed."""
        with self.open() as file:
            return read_head(file, self.name, size)

    def stored(self) -> bytes:
        """Its bytes, not decompressed."""
        with self.open() as file:
            if file.seek(0, io.SEEK_END) > MAX_BYTES:
                raise too_large(self.name)
            file.seek(0)
            return file.read()

    def portable(self) -> LogFile:
        """The same log, for a machine that cannot see this one's files."""
        return replace(self, source=self.stored())

    def is_of(self, game: Game, head: bytes) -> bool:
        return game.recognises(self.name if game.general else self.short_name, head)

    def teams(self, game: Game) -> tuple[str, str] | None:
        """Who played, if the start of the log says so."""
        return game.teams_in(self.head()) or game.teams_in(self.head(LONG_HEAD))

    def read(self, game: Game) -> Match:
        with self.open() as file:
            data, warnings = read_all(file, self.name)
        return game.parse(data, self.name).warned(warnings)
