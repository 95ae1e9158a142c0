"""MASDA (Mirchevska, Luštrek, Bežek and Gams): from actions to plays and their rules."""

from .mining import Selection, mine

__all__ = ["Selection", "mine"]
