"""A bounded store of bytes on disk. It is only ever a short cut: whatever goes wrong with it counts as a miss."""

import hashlib
import os
import time
import zlib
from contextlib import suppress
from pathlib import Path

lazy from platformdirs import user_cache_path

from ...models.errors import InputError
from ...models.io.storage import write_atomically
from .logfile import LogFile

MAX_BYTES = 4 << 30
BLOCK = 4096
"""What the smallest entry takes on disk."""
SUFFIX = ".playtell-cache"
SETTLED = 2.0
"""Seconds after which a further change to a file is sure to change its time stamps."""


def digest(*parts: object) -> str:
    """A key for values whose `repr` says all about them."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()


class Cache:
    """Lives in the folder named by PLAYTELL_CACHE, or else in the user's cache folder."""

    def __init__(self, limit: int = MAX_BYTES) -> None:
        self.folder = Path(os.environ.get("PLAYTELL_CACHE") or user_cache_path("playtell"))
        self._limit = limit
        self._written = 0

    def get(self, key: str) -> bytes | None:
        path = self.folder / (key + SUFFIX)
        try:
            entry = path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)
        return entry[4:] if entry[:4] == _checksum(entry[4:]) and len(entry) > 4 else None

    def put(self, key: str, value: bytes) -> None:
        with suppress(OSError, InputError):
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            write_atomically(self.folder / (key + SUFFIX), _checksum(value) + value)
        self._written += len(value)
        if self._written > self._limit // 8:
            self.trim()

    def trim(self) -> None:
        """If anything was added, drop the entries that were used longest ago until the rest fit."""
        if not self._written:
            return
        self._written, room = 0, self._limit
        with suppress(OSError):
            entries = [(path.stat(), path) for path in self.folder.glob("*" + SUFFIX)]
            for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
                room -= max(status.st_size, BLOCK)
                if room < 0:
                    path.unlink(missing_ok=True)

    def content_key(self, log: LogFile) -> str:
        """A digest of the log's bytes. A file that has not changed since the last time is not read again."""
        stamp = None
        if isinstance(log.source, Path):
            with suppress(OSError):
                status = log.source.stat()
                if time.time() - max(status.st_mtime, status.st_ctime) > SETTLED:
                    stamp = digest(log.source, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if stamp and (known := self.get(stamp)):
            return known.decode()
        key = hashlib.sha256(log.stored()).hexdigest()
        if stamp:
            self.put(stamp, key.encode())
        return key


def _checksum(value: bytes) -> bytes:
    return zlib.crc32(value).to_bytes(4)
