"""Reading a file that may be compressed with gzip, bzip2 or xz. Its content decides, never its name."""

import bz2
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import InputError

MAX_BYTES = 256 << 20
"""The most that a log may hold, once expanded."""
MAX_NESTING = 3
CHUNK = 1 << 15
CUT_OFF = "is cut off: kept what is whole"

_DECOMPRESSORS: dict[bytes, Callable[[], Any]] = {
    b"\x1f\x8b": lambda: zlib.decompressobj(zlib.MAX_WBITS | 16),
    b"BZh": bz2.BZ2Decompressor,
    b"\xfd7zXZ": lambda: lzma.LZMADecompressor(memlimit=MAX_BYTES),
}
_MAGICS = tuple(_DECOMPRESSORS)
_MAGIC_LENGTH = max(map(len, _MAGICS))


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Report the system's errors as errors about this input."""
    try:
        yield
    except OSError as error:
        raise InputError(name, f"cannot be read: {error.strerror or error}") from error


def too_large(name: object) -> InputError:
    return InputError(name, f"holds more than {MAX_BYTES >> 20} MiB, which is too much for a log")


def read_bytes(path: str | Path) -> tuple[bytes, list[str]]:
    """The file's content, and any warnings about it."""
    with reading(path), Path(path).open("rb") as file:
        return read_all(file, path)


def read_all(file: IO[bytes], name: object) -> tuple[bytes, list[str]]:
    """A seekable file's content, and any warnings about it."""
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise too_large(name)
    data, cut = _expand(file, name, MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large(name)
    return data, [CUT_OFF] if cut else []


def read_head(file: IO[bytes], name: object, size: int) -> bytes:
    """The start of a seekable file's content."""
    return _expand(file, name, size)[0]


def _expand(file: IO[bytes], name: object, limit: int, depth: int = 0) -> tuple[bytes, bool]:
    """At most `limit` bytes of content, and whether compressed data ended too soon."""
    file.seek(0)
    chunk = file.read(_MAGIC_LENGTH)
    magic = next(filter(chunk.startswith, _MAGICS), None)
    if magic is None:
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        return file.read(min(size, limit)), False
    if depth == MAX_NESTING:
        raise InputError(name, f"is compressed more than {MAX_NESTING} times over")
    content, decompressor = io.BytesIO(), _DECOMPRESSORS[magic]()
    try:
        while chunk and content.tell() < limit:
            content.write(decompressor.decompress(chunk, limit - content.tell()))
            chunk = decompressor.unused_data
            if not decompressor.eof:
                chunk = file.read(CHUNK)
            # Parallel compressors write many streams, one after another.
            elif (chunk := chunk + file.read(_MAGIC_LENGTH)).startswith(magic):
                decompressor = _DECOMPRESSORS[magic]()
            else:
                break
    except (zlib.error, lzma.LZMAError, OSError) as error:
        raise InputError(name, f"its compressed data is damaged ({error})") from error
    data, cut = content.getvalue(), not decompressor.eof
    if data.startswith(_MAGICS) and len(data) <= MAX_BYTES:
        data, inner_cut = _expand(content, name, limit, depth + 1)
        cut |= inner_cut
    return data, cut
