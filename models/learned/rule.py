"""Rules: the situations in which a step of a play is taken, and how they are applied to a situation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..taxonomy import Fact, Taxonomies
from ..text import listed

PARTIES = {"own": "LTeam.", "opponent": "RTeam."}
"""The paper's names: the team that is studied always attacks from the left."""


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Fact, ...]
    confidence: float
    held: int = 0
    runs: int = 0
    """It held at the start of its step in `held` of the play's `runs`. Both are 0 if that was never counted."""
    otherwise: float = 0.0
    """The share of the team's other actions at whose start it held."""

    def __str__(self) -> str:
        """Its conditions as in the paper's Figure 9."""
        terms = (f"{PARTIES.get(fact.party, '')}{fact.subject}:{fact.concept}" for fact in self.conditions)
        return " \N{LOGICAL AND} ".join(terms)

    def in_words(self, describe_fact: Callable[[Fact], str]) -> str:
        """A clause to follow `when`."""
        return listed(map(describe_fact, self.conditions))


class Rulebook:
    """Applies many rules. A situation is a bitset of the conditions that hold in it."""

    def __init__(self, taxonomies: Taxonomies, rules: Iterable[Rule]) -> None:
        self._taxonomies = taxonomies
        facts = dict.fromkeys(fact for rule in rules for fact in rule.conditions)
        self._bits = {fact: 1 << place for place, fact in enumerate(facts)}
        self._implied: dict[Fact, int] = {}

    def situation(self, facts: Iterable[Fact]) -> int:
        """The conditions that hold, given the most particular facts."""
        situation, implied = 0, self._implied
        for fact in facts:
            bits = implied.get(fact)
            if bits is None:
                bits = implied[fact] = sum(self._bits.get(wider, 0) for wider in self._taxonomies.generalise(fact))
            situation |= bits
        return situation

    def holds(self, rule: Rule, situation: int) -> bool:
        return all(self._bits[fact] & situation for fact in rule.conditions)
