"""The command line, the demos, and `assistant` for a Python coach."""

from typing import Any

__all__ = ["assistant"]


def __getattr__(name: str) -> Any:
    """Unlike the other folders, this one is imported before anything is installed, so it uses no library for this."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .coaching import assistant

    return assistant
