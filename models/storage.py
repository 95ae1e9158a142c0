"""Writing files so that an interruption never leaves half of one."""

import os
import secrets
from pathlib import Path

from .errors import InputError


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
