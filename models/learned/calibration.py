"""From the evidence for a leg to the probability that it happens as said."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec

from .logistic import logistic

SECTION = "calls"


class Calibration(msgspec.Struct, frozen=True):
    """A logistic regression. Evidence that has no weight counts for nothing.

    >>> Calibration({"share": 2.0}, bias=-1.0).probability({"share": 0.5, "other": 9.0})
    0.5
    """

    weights: dict[str, float]
    bias: float = 0.0
    under_way: float = 0.0
    """How often a leg is kept once it has begun and is on course, or 0 if that was not measured."""
    for_strangers: Calibration | None = None
    """It takes this one's place for a side with no playbook, whose precedents are few but all of this match."""

    def probability(self, evidence: Mapping[str, float]) -> float:
        return logistic(self.bias + sum([self.weights.get(name, 0.0) * value for name, value in evidence.items()]))


UNFITTED = Calibration({"share": 1.0, "forecast": 1.0, "second_forecast": 1.0})
"""It takes the forecast, or the share of precedents, at its word."""


@cache
def load_calibration(path: Path) -> Calibration:
    return msgspec.json.decode(path.read_bytes(), type=Calibration)
