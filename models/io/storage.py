"""Writing files so that an interruption never leaves half of one."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path

from ..errors import InputError


def write_atomically(path: str | Path, data: bytes) -> None:
    """Replace the file at `path`, or the one that it links to, in one step."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(path, "is not a regular file")
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(path, f"cannot be written: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)


def check_output(path: str | Path, kind: str, is_kind: Callable[[bytes], bool]) -> None:
    """Before the work, refuse a path that cannot be written or that holds another kind of file, judged by its head."""
    target = Path(path)
    try:
        folder = target.resolve().parent
        if not folder.is_dir():
            raise InputError(path, "its folder does not exist")
        if target.exists() and not target.is_file():
            raise InputError(path, "is a folder: name a file" if target.is_dir() else "is not a regular file")
        if not os.access(folder, os.W_OK):
            raise InputError(path, "cannot be written: its folder is read-only")
        if target.exists():
            with target.open("rb") as file:
                if (head := file.read(4096)) and not is_kind(head):
                    raise InputError(path, f"exists and is not {kind}, so it was left alone: choose another name")
    except OSError as error:
        raise InputError(path, f"cannot be written: {error.strerror}") from error
