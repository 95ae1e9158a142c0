"""Keeping compiled kernels in step with their sources."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Function = TypeVar("Function", bound=Callable)


def built_from(*sources: Path) -> Callable[[Function], Function]:
    """Put this under `njit(cache=True)` for a kernel that takes code or constants from other files.

    numba checks only the kernel's own file, so after an upgrade it could run the old code. The cache is filed by
    the function's name, to which this adds a checksum of the sources.
    """

    def stamp(function: Function) -> Function:
        function.__qualname__ += f"_{zlib.crc32(b''.join(path.read_bytes() for path in sorted(sources))):08x}"
        return function

    return stamp
