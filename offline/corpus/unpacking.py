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

from ...models.errors import InputError
from ...models.io.compression import MAX_BYTES, too_large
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
    """Each file, in the order stored, so that a compressed archive is expanded only once."""
    with archive.open() as file:
        allowance = max(MAX_BYTES, MAX_RATIO * file.seek(0, io.SEEK_END))
        file.seek(0)
        try:
            for count, (member, size, read) in enumerate(_zipped(file) if head.startswith(ZIP) else _tarred(file)):
                allowance -= size
                if count == MAX_MEMBERS:
                    raise InputError(archive.name, f"holds more than {MAX_MEMBERS:,} files")
                if allowance < 0:
                    raise InputError(archive.name, f"expands to more than {MAX_RATIO} times its size")
                path = PurePosixPath(member.lstrip("/"))
                if read and not any(map(is_hidden, path.parts)):
                    yield from _member(f"{archive.name}/{path}", size, read, skip)
        except DAMAGE as error:
            raise InputError(archive.name, f"is a damaged or cut-off archive ({error})") from error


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
