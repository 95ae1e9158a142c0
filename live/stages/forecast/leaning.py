"""Learning, pass by pass, how a side's choice of receiver departs from its model."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from ....models.action import Action
from ....models.learned.distance import Doubles

BEFORE_KICK = (1.0, 0.4, 0.3, 0.3, 0.2)
"""The weight of each frame before a pass, the last first."""
KEPT = 100
"""Frames for which a pass may be in flight and still be learned from."""


class Leaning:
    """A softmax regression on top of the model's logits, by one Newton step for each completed pass."""

    def __init__(self, features: int, doubt: float) -> None:
        """`doubt` is the precision of the prior belief that the model is right as it is."""
        self.weights = np.zeros(features + 1)
        """For an agent's standardised features, and last for the model's own logit."""
        self._curvature = doubt * np.eye(features + 1)
        self._seen: deque[tuple[int, Doubles, NDArray[np.bool_]]] = deque(maxlen=KEPT)

    def remember(self, index: int, inputs: Doubles, present: NDArray[np.bool_]) -> None:
        self._seen.append((index, inputs, present))

    def learn(self, completed: Action) -> None:
        slope, row = np.zeros_like(self.weights), (completed.target or 0) - 1
        for index, inputs, present in self._seen:
            if 0 <= completed.index - index < len(BEFORE_KICK) and present[row]:
                weight = BEFORE_KICK[completed.index - index]
                logits = np.where(present, inputs[:, -1] + inputs @ self.weights, -np.inf)
                odds = np.exp(logits - logits.max())
                odds /= odds.sum()
                centred = inputs - odds @ inputs
                slope += weight * centred[row]
                self._curvature += centred.T @ (centred * (weight * odds)[:, None])
        self.weights = self.weights + np.linalg.solve(self._curvature, slope)
