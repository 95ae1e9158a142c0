"""Compiling kernels, and keeping their cache in step with all that they were built from."""

import inspect
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import event

from .kernel_cache import located

PACKAGE = __name__.partition(".")[0]
CONSTANTS = (int, float, str, bytes, tuple, np.generic, np.dtype)

_checksums: dict[str, int] = {}


def compiled(signature: Any = None, **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """`numba.njit` with a cache. Use it for every kernel that is called from Python.

    numba checks only the kernel's own file, so after an upgrade it could run old code or old constants from another.
    The cache is filed by the function's name, to which this adds a checksum of what its module has imported.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        function.__qualname__ += f"_{_checksum(function.__module__):08x}"
        with located(inspect.getfile(function)) as cached:
            return numba.njit(signature, cache=cached, **options)(function)

    return decorate


@contextmanager
def before_compiling(callback: Callable[[], None]) -> Iterator[None]:
    """Calls back once, when the first kernel of this block is not in the cache."""

    class First(event.Listener):
        called = False

        def on_start(self, _: Any) -> None:
            if not self.called:
                self.called = True
                callback()

        def on_end(self, _: Any) -> None:
            pass

    with event.install_listener("numba:compile", First()):
        yield


def _checksum(module: str) -> int:
    """Of a module's source and constants, and those of the modules that it has taken code from."""
    if module not in _checksums:
        _checksums[module] = 0
        names = vars(sys.modules[module])
        parts = [_essence(value, module) for name, value in names.items() if not name.startswith("__")]
        _checksums[module] = zlib.crc32(Path(names["__file__"]).read_bytes() + b"".join(parts))
    return _checksums[module]


def _essence(value: Any, module: str) -> bytes:
    if isinstance(value, np.ndarray):
        return value.tobytes()
    if isinstance(value, tuple):
        return b",".join(_essence(item, module) for item in value)
    if isinstance(value, CONSTANTS):
        return repr(value).encode()
    if isinstance(value, type):
        return repr(getattr(value, "_fields", "")).encode()
    home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None) or ""
    ours = home.partition(".")[0] in (PACKAGE, module.partition(".")[0])
    return _checksum(home).to_bytes(4) if ours and home not in (module, __name__) else b""
