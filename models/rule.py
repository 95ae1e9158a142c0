"""Rules: the situations in which a step of a play is taken."""

from dataclasses import dataclass

from .taxonomy import Fact


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Fact, ...]
    confidence: float
