"""Learning, hand-over by hand-over, how a side's choice of receiver departs from its model."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from ....models.action import Action
from ....models.frame import Floats
from ....models.learned.forecast_model.heads import BARRED
from ....models.learned.logistic import softmax

BEFORE_HANDOVER = {0: 1.8, 3: 0.4}
"""The frames that are learned from, by how long before the hand-over they are, with their weights."""
KEPT = 60
"""How many forecasts may be made while a hand-over is under way, for it still to be learned from."""


class Leaning:
    """A softmax regression on top of the model's logits, by one Newton step for each completed hand-over."""

    def __init__(self, features: int, firmness: float) -> None:
        """`firmness` is the precision of the prior belief that the model is right as it is."""
        self._weights = np.zeros(features + 1, np.float32)
        """For an agent's standardised features, and last for the model's own logit."""
        self._doubt = np.eye(features + 1, dtype=np.float32) / np.float32(firmness)
        """The covariance of the weights."""
        self._seen: deque[tuple[int, Floats, Floats, NDArray[np.bool_]]] = deque(maxlen=KEPT)

    def lean(self, index: int, features: Floats, logits: Floats, present: NDArray[np.bool_]) -> Floats:
        """What to add to the model's logits in the frame with this index. The frame is kept to learn from."""
        self._seen.append((index, features, logits, present))
        return np.dot(features, self._weights[:-1]) + self._weights[-1] * logits

    def learn(self, completed: Action) -> None:
        row, slope, roots = (completed.target or 0) - 1, np.zeros_like(self._weights), []
        for index, features, logits, present in self._seen:
            if (weight := BEFORE_HANDOVER.get(completed.index - index)) and present[row]:
                inputs = np.column_stack([features, logits])
                probabilities = softmax(np.where(present, logits + inputs @ self._weights, BARRED))
                centred = inputs - probabilities @ inputs
                slope += weight * centred[row]
                roots.append(centred * np.sqrt(weight * probabilities)[:, None])
        if roots:
            # The curvature grows by root.T @ root. Woodbury's identity gives its inverse with a small solve.
            root = np.vstack(roots)
            spread = root @ self._doubt
            self._doubt -= spread.T @ (np.linalg.inv(np.eye(len(root), dtype=np.float32) + spread @ root.T) @ spread)
            self._weights += self._doubt @ slope
