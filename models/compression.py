"""Reading a file that may be compressed."""

import gzip
import lzma
from pathlib import Path


def read_bytes(path: str | Path) -> tuple[bytes, list[str]]:
    """The file's content, and any warnings about it."""
    raw = Path(path).read_bytes()
    if raw.startswith(b"\x1f\x8b"):
        return gzip.decompress(raw), []
    return (lzma.decompress(raw) if raw.startswith(b"\xfd7zXZ") else raw), []
