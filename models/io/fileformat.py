"""Stored data: a line that says what the file is, a format number, then compressed msgpack."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ..errors import InputError
from . import codec
from .storage import check_output

Content = TypeVar("Content")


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
        return self.magic + self.format.to_bytes(2, "big") + zlib.compress(codec.pack(content))

    def unpack(self, raw: bytes, kind: type[Content], source: object) -> Content:
        """A ValueError from the `__post_init__` of `kind` marks the file as damaged."""
        if not raw.startswith(self.magic):
            raise InputError(source, f"is not a {self.noun} (`{self.writer}` writes one)")
        start = len(self.magic) + 2
        if (found := int.from_bytes(raw[start - 2 : start], "big")) > self.format:
            raise InputError(
                source, f"has {self.noun} format {found}, and this playtell reads up to {self.format}: upgrade it"
            )
        stream = zlib.decompressobj()
        try:
            body = stream.decompress(raw[start:], self.max_bytes)
            if not stream.eof:
                raise ValueError(
                    f"it expands past {self.max_bytes >> 20} MiB" if stream.unconsumed_tail else "it is cut off"
                )
            return msgspec.convert(codec.unpack(body), kind)
        except (zlib.error, ValueError, msgspec.ValidationError) as error:
            raise InputError(source, f"is a damaged {self.noun}: {error}") from error

    def check_destination(self, path: str | Path) -> None:
        """Refuse a path where saving would fail, or would replace a file of another kind."""
        check_output(path, f"a {self.noun}", lambda head: head.startswith(self.magic))
