"""RoboCup 2D soccer."""

from .game import Soccer

__all__ = ["Soccer"]
