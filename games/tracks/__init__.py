"""Any game, from nothing but a table of time, team, id, x and y. docs/games/tracks.md is the guide."""

from .game import Tracks

__all__ = ["Tracks"]
