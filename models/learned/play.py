"""Macroactions, which users call plays. Positions are in the team's own view (`Game.orient`)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..frame import Point, Time
from .rule import Rule

SHORTEST = 3
HIGHEST_LEVEL = 15.0
"""A shorter or vaguer play says too little to be cited. Chains are matched live at this level."""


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
    """Those that cover the play's runs and are rare otherwise, the most telling first."""
    default: float = 0.0
    """The confidence of SLIPPER's default rule, which holds in every situation."""

    @property
    def cue(self) -> Rule | None:
        """The rule that best tells when the step is taken, if it was counted against the play's runs."""
        return next((rule for rule in self.rules if rule.runs), None)

    @property
    def usual_action(self) -> str:
        """The most frequent leaf. The game has words for it, whatever taxonomy the step was learned with."""
        return max(self.actions, key=self.actions.__getitem__)

    @property
    def usual_role(self) -> str:
        return max(self.roles, key=self.roles.__getitem__)


class Occurrence(NamedTuple):
    match: int
    """An index into the playbook's matches."""
    start: Time
    end: Time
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
    """The weak connection: the fewest actions on any one of its connections."""
    occurrences: list[Occurrence]
    begun: list[int] = field(default_factory=list)
    """For each step, how many real paths followed the play as far as the start of that step."""

    @property
    def strong(self) -> int:
        """The strong connection: how many real paths the play holds whole."""
        return len(self.occurrences)

    def reached(self, outcome: str, outcomes: Sequence[str]) -> int:
        """How often it led to `outcome` or a better one of the game's `outcomes`."""
        good = outcomes[: outcomes.index(outcome) + 1]
        return sum(occurrence.outcome in good for occurrence in self.occurrences)
