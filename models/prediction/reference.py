"""What really happened in a match, to score a recognizer against."""

from typing import NamedTuple

from ..action import Action


class Turn(NamedTuple):
    """A moment at which an agent took or kept control, or at which play was stopped."""

    time: int
    side: int | None
    """None for a stoppage."""


class Reference(NamedTuple):
    """Both lists are in the order of time, and positions are in the source's coordinates."""

    actions: list[Action]
    """The decisive actions of both sides."""
    turns: list[Turn]
