"""The command line, the demos, and `assistant` for a Python coach."""

from typing import Any

__all__ = ["assistant"]


def __getattr__(name: str) -> Any:
    """A lazy import would do, but an older Python must be able to read this file to be told to upgrade."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .coaching import assistant

    return assistant
