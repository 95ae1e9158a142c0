"""The files inside zip and tar archives. Nothing is written to disk."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from ...models.errors import InputError, PlaytellError
from ...models.io.compression import MAX_BYTES, too_large
from ...models.text import counted
from .logfile import LogFile

MAX_MEMBERS = 100_000
MAX_RATIO = 500
"""An archive may expand to this many times its size, or to the size of one log if that is more."""
ZIP = b"PK\x03\x04"
TAR, TAR_OFFSET = b"ustar", 257
DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
    OverflowError,
)
"""What the libraries raise for an archive that is damaged, encrypted or compressed in a way that they lack."""

Entry = tuple[str, int, Callable[[], bytes] | None]
"""A member's name, its size, and how to read it if it is a regular file."""


def is_archive(head: bytes) -> bool:
    return head.startswith(ZIP) or head.startswith(TAR, TAR_OFFSET)


def is_hidden(name: str) -> bool:
    return name.startswith(".") and name not in (".", "..")


def members(archive: LogFile, head: bytes, skip: Callable[[InputError], None]) -> Iterator[LogFile]:
    """Each file, in the order stored, so that a compressed archive is expanded only once.

    A zip lists its files, so one past a limit is left out whole. A tar shows that too late, and stops the work.
    """
    with archive.open() as file:
        stored, count, total, zipped = file.seek(0, io.SEEK_END), 0, 0, head.startswith(ZIP)
        try:
            if zipped:
                sizes = [size for _, size, _ in _zipped(file)]
                if cause := _past_limit(len(sizes), sum(sizes), stored):
                    raise InputError(archive.name, cause)
            file.seek(0)
            for count, (member, size, read) in enumerate(_zipped(file) if zipped else _tarred(file), 1):
                if cause := _past_limit(count, total := total + size, stored):
                    raise PlaytellError(f"{archive.name}: {cause}")
                path = PurePosixPath(member.lstrip("/"))
                if read and not any(map(is_hidden, path.parts)):
                    yield from _member(f"{archive.name}/{path}", size, read, skip)
        except DAMAGE as error:
            name = f"{archive.name}, after its first {counted(count, 'file')}" if count else archive.name
            raise InputError(name, f"is a damaged or cut-off archive ({error})") from error


def _past_limit(count: int, expanded: int, stored: int) -> str:
    if count > MAX_MEMBERS:
        return f"holds more than {MAX_MEMBERS:,} files"
    return f"expands to more than {MAX_RATIO} times its size" if expanded > max(MAX_BYTES, MAX_RATIO * stored) else ""


def _member(name: str, size: int, read: Callable[[], bytes], skip: Callable[[InputError], None]) -> list[LogFile]:
    if size > MAX_BYTES:
        skip(too_large(name))
        return []
    try:
        return [LogFile(name, read())]
    except DAMAGE as error:
        skip(InputError(name, f"cannot be unpacked ({error})"))
        return []


def _zipped(file: IO[bytes]) -> Iterator[Entry]:
    def read(name: str, size: int) -> bytes:
        with archive.open(name) as member:
            return member.read(size + 1)

    with zipfile.ZipFile(file) as archive:
        for info in archive.infolist():
            yield info.filename, info.file_size, None if info.is_dir() else partial(read, info.filename, info.file_size)


def _tarred(file: IO[bytes]) -> Iterator[Entry]:
    with tarfile.open(fileobj=file) as archive:
        for info in archive:
            member = archive.extractfile(info) if info.isfile() else None
            yield info.name, info.size, member.read if member else None
