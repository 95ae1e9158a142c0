"""Macroactions, which users call plays. Positions are in the team's own view (`Game.orient`)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .frame import Point
from .rule import Rule


@dataclass
class Step:
    """One node of an abstract action graph and its connection: a column of the paper's Figure 7."""

    action: str
    """The common ancestor of `actions`."""
    role: str
    origin: Point
    destination: Point
    actions: dict[str, int]
    """How often each leaf was merged into this step."""
    roles: dict[str, int]
    rules: list[Rule] = field(default_factory=list)


class Occurrence(NamedTuple):
    match: int
    """An index into the playbook's matches."""
    start: int
    end: int
    outcome: str
    """How its chain went on to end (`Game.outcome`)."""


@dataclass
class Play:
    id: str
    steps: list[Step]
    level: float
    setting: str
    """The restart that it begins with, or empty in open play."""
    weak: int
    occurrences: list[Occurrence]

    @property
    def strong(self) -> int:
        """The strong connection: how many real paths the play holds whole."""
        return len(self.occurrences)
