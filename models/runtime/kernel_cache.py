"""Where compiled kernels are kept, so that they load even from a folder that is read-only or has been moved."""

import os
import stat
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

import numba
from numba.core.caching import InTreeCacheLocator
lazy from platformdirs import user_cache_path


class Locator(InTreeCacheLocator):
    """A cache locator, as numba's setting NUMBA_CACHE_LOCATOR_CLASSES takes them."""

    def get_cache_path(self) -> str:
        beside = Path(super().get_cache_path())
        return str(_writable_view(beside) or beside)

    def ensure_cache_path(self) -> None:
        with suppress(OSError):
            super().ensure_cache_path()

    def get_source_stamp(self) -> int:
        """A kernel's name holds its checksum, and copying a folder may change the files' times."""
        return 0


@contextmanager
def located(source: str) -> Iterator[bool]:
    """Kernels made in this block use `Locator`, unless the user has set another. Yields whether there is any cache."""
    beside = Path(source).with_name("__pycache__")
    chosen = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = chosen or f"UserProvidedCacheLocator,{__name__}.Locator"
    try:
        yield bool(_writable_view(beside) or any(beside.glob("*.nbi")))
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = chosen


@cache
def _writable_view(beside: Path) -> Path | None:
    """That folder if it can be written, or else one of the user's own, with links to the kernels that it holds."""
    with suppress(OSError):
        beside.mkdir(exist_ok=True)
    if os.access(beside, os.W_OK):
        return beside
    if not (home := _own_folder()):
        return None
    view = home / f"{beside.parent.name}-{zlib.crc32(os.fsencode(beside)):08x}"
    with suppress(OSError):
        view.mkdir(exist_ok=True)
    for file in beside.glob("*.nb[ic]"):
        with suppress(OSError):
            (view / file.name).symlink_to(file)
    return view if os.access(view, os.W_OK) else None


@cache
def _own_folder() -> Path | None:
    """Kernels are run as they are found, so a folder that another user has made is never taken."""
    user = os.geteuid() if hasattr(os, "geteuid") else 0
    for place in (partial(user_cache_path, "playtell"), tempfile.gettempdir):
        with suppress(OSError, RuntimeError):
            if Path(place()).is_absolute():
                (folder := Path(place(), f"playtell-kernels-{user}")).mkdir(mode=0o700, parents=True, exist_ok=True)
                found = folder.lstat()
                if stat.S_ISDIR(found.st_mode) and found.st_uid == user and os.access(folder, os.W_OK):
                    return folder
    return None
