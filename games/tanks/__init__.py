"""Small battles of tanks: the `Game`, and the simulator that plays them."""

from .game import Tanks

__all__ = ["Tanks"]
