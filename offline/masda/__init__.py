"""MASDA (Mirchevska, Luštrek, Bežek and Gams): from actions to plays and their rules."""

from .mining import ROUTINES, Selection, mine

__all__ = ["ROUTINES", "Selection", "mine"]
