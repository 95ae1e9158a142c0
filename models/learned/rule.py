"""Rules: the situations in which a step of a play is taken, and how they are applied to a situation."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ..taxonomy import Fact, Taxonomies
from ..text import listed

if TYPE_CHECKING:
    from ..game import Game
    from .play import Step

PARTIES = {"own": "LTeam.", "opponent": "RTeam."}
"""The paper's names: the team that is studied always attacks from the left."""


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Fact, ...]
    confidence: float

    def __str__(self) -> str:
        """Its conditions as in the paper's Figure 9."""
        terms = (f"{PARTIES.get(fact.party, '')}{fact.subject}:{fact.concept}" for fact in self.conditions)
        return " \N{LOGICAL AND} ".join(terms)


def rule_in_words(game: "Game", rule: Rule) -> str:
    """A clause to follow `when`."""
    return listed(map(game.describe_fact, rule.conditions))


class Verdict(NamedTuple):
    """What the rules of one step make of a situation."""

    fired: list[Rule]
    """The most confident first."""
    confidence: float
    """The sum over `fired`."""
    probability: float
    """That the situation is one of the step's, and not one of the misses that its rules were learned against."""


class Rulebook:
    """Applies the rules of many steps. A situation is a bitset, made once a frame.

    >>> rulebook = Rulebook(taxonomies, [step for play in plays for step in play.steps])
    >>> situation = rulebook.situation(game.facts(scene, side))
    >>> rulebook.judge(plays[0].steps[1], situation).fired
    """

    def __init__(self, taxonomies: Taxonomies, steps: Iterable["Step"]) -> None:
        self._taxonomies = taxonomies
        self._bits: dict[Fact, int] = {}
        self._implied: dict[Fact, int] = {}
        self._steps = list(steps)  # holding them keeps their ids unique
        self._rules = {id(step): [(self._mask(rule), rule) for rule in step.rules] for step in self._steps}

    def situation(self, facts: Iterable[Fact]) -> int:
        """The conditions that hold, given the most particular facts."""
        situation, implied = 0, self._implied
        for fact in facts:
            bits = implied.get(fact)
            if bits is None:
                bits = implied[fact] = sum(self._bits.get(wider, 0) for wider in self._taxonomies.generalise(fact))
            situation |= bits
        return situation

    def judge(self, step: "Step", situation: int) -> Verdict:
        fired = [rule for mask, rule in self._rules[id(step)] if mask & situation == mask]
        confidence = sum([rule.confidence for rule in fired], 0.0)
        return Verdict(fired, confidence, 0.5 + 0.5 * math.tanh(confidence + step.default))

    def action_probabilities(self, steps: Sequence["Step"], situation: int) -> list[float]:
        """Which of these steps comes next, in proportion to their rules' confidence. All 0 when no rule fires."""
        confidences = [self.judge(step, situation).confidence for step in steps]
        total = sum(confidences) or 1.0
        return [confidence / total for confidence in confidences]

    def _mask(self, rule: Rule) -> int:
        return sum(self._bits.setdefault(fact, 1 << len(self._bits)) for fact in dict.fromkeys(rule.conditions))
