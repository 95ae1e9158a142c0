"""Stored data: a line that says what the file is, a format number, then compressed msgpack."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from ..errors import InputError, PlaytellError
from . import codec
from .compression import reading
from .storage import check_output

PIECE = 1 << 13
"""Compressed bytes that are expanded at once, to a thousand times as many at most."""
KEPT = 32 << 20


@dataclass(frozen=True)
class FileFormat:
    """One kind of stored file."""

    noun: str
    magic: bytes
    format: int
    max_bytes: int
    """The most that it may expand to."""
    writer: str
    """The command that writes one."""

    def pack(self, content: Any) -> bytes:
        if len(body := codec.pack(content)) > self.max_bytes:
            raise PlaytellError(f"the {self.noun} would hold more than {self.max_bytes >> 20} MiB, which is its limit")
        return self.magic + self.format.to_bytes(2, "big") + zlib.compress(body)

    def load[Content](self, path: str | Path, kind: type[Content]) -> Content:
        with reading(path), Path(path).open("rb") as file:
            if (head := file.read(len(self.magic))) != self.magic:
                return self.unpack(head, kind, path)
            if Path(path).stat().st_size > self.max_bytes:
                raise self._too_large(path)
            return self.unpack(head + file.read(), kind, path)

    def unpack[Content](self, raw: bytes, kind: type[Content], source: object) -> Content:
        """A ValueError from the `__post_init__` of `kind` marks the file as damaged."""
        if not raw.startswith(self.magic):
            raise InputError(source, f"is not a {self.noun} (`{self.writer}` writes one)")
        start = len(self.magic) + 2
        if (found := int.from_bytes(raw[start - 2 : start], "big")) > self.format:
            raise InputError(
                source, f"has {self.noun} format {found}, and this playtell reads up to {self.format}: upgrade it"
            )
        try:
            return msgspec.convert(codec.unpack(self._expand(memoryview(raw)[start:], source)), kind)
        except (zlib.error, ValueError, msgspec.ValidationError) as error:
            raise InputError(source, f"is a damaged {self.noun}: {error}") from error

    def _expand(self, packed: memoryview, source: object) -> bytes:
        """A large body is first measured without being kept, so that one past the limit takes no memory."""
        stream, size, pieces = zlib.decompressobj(), 0, []
        for at in range(0, len(packed), PIECE):
            pieces.append(stream.decompress(packed[at : at + PIECE]))
            if (size := size + len(pieces[-1])) > self.max_bytes:
                raise self._too_large(source)
            if size > KEPT:
                pieces.clear()
            if stream.eof:
                return b"".join(pieces) or zlib.decompress(packed)
        raise ValueError("it is cut off")

    def _too_large(self, source: object) -> InputError:
        return InputError(source, f"expands past {self.max_bytes >> 20} MiB, which is too much for a {self.noun}")

    def check_destination(self, path: str | Path) -> None:
        """Refuse a path where saving would fail, or would replace a file of another kind."""
        check_output(path, f"a {self.noun}", lambda head: head.startswith(self.magic))
