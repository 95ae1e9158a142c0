"""The probability that a call comes true: a logistic model over prefix, rules, forecast and groups."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

Evidence = dict[str, float]
"""Values by name. A name begins with its source: `prefix`, `rules`, `forecast` or `groups`. A missing one is 0."""


class Odds(msgspec.Struct, frozen=True):
    weights: Mapping[str, float]
    bias: float
    early: float
    """The least probability of a call that is sure to give good warning."""
    late: float
    """The least probability of one that is sure to give little."""
    struck: float
    """How often a call comes true once its last decisive action is under way and on course."""

    def uses(self, source: str) -> bool:
        return any(name.startswith(source) for name in self.weights)

    def threshold(self, notice: Any) -> Any:
        """For a `Candidate.notice`, or an array of them."""
        return self.late + notice * (self.early - self.late)

    def probability(self, evidence: Evidence) -> float:
        total = self.bias + sum([self.weights.get(name, 0.0) * value for name, value in evidence.items()])
        return 0.5 + 0.5 * math.tanh(total / 2)


PLAIN = Odds({"prefix_rate": 1.0, "rules_next": 0.25}, bias=0.0, early=0.3, late=0.3, struck=0.5)
"""For a game with no fitted odds: how often the play went on to its end, nudged by the next step's rules."""


@cache
def load_odds(path: Path | None, model: str) -> Odds:
    """The file holds one set of odds for each way of matching."""
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Odds])[model] if path else PLAIN


def logit(probability: float) -> float:
    return math.log((probability + 0.01) / (1.01 - probability))
