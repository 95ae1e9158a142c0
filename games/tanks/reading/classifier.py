"""From movement to the odds of each attack: a network with one hidden layer."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .movement import Vector

WEIGHTS = Path(__file__).with_name("classifier.json")
"""Written by `python -m playtell.offline.tanks.fit`."""
ATTACKS = (
    ("frontal", "centre"),
    ("left_flank", "left"),
    ("right_flank", "right"),
    ("pincer", "both"),
    ("feint", "left"),
    ("feint", "right"),
    ("ambush", "centre"),
)
"""The classes: a plan and its thrust."""


@dataclass(frozen=True)
class Classifier:
    """The last row of each layer is its bias."""

    inner: Vector
    outer: Vector

    def hidden(self, features: Vector) -> Vector:
        return np.tanh(features @ self.inner[:-1] + self.inner[-1])

    def odds(self, hidden: Vector) -> Vector:
        scores = hidden @ self.outer[:-1] + self.outer[-1]
        weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return weights / weights.sum(axis=-1, keepdims=True)


@cache
def bundled() -> Classifier:
    return Classifier(*map(np.array, json.loads(WEIGHTS.read_text("utf-8"))))
