"""Saving the pictures that commands draw."""

from pathlib import Path

from ...models.errors import InputError
from ...models.io.storage import check_output, write_atomically
from .console import say


def check_picture(path: Path) -> None:
    if path.suffix.lower() != ".svg":
        raise InputError(path, "pictures are SVG: give a name that ends in .svg")
    check_output(
        path, "one of playtell's pictures", lambda head: head.startswith(b"<svg xmlns") and b'role="img"' in head
    )


def write_picture(path: Path, svg: str) -> None:
    write_atomically(path, svg.encode())
    say(f"Wrote {path}")
