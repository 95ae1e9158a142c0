"""Gradient descent by AdamW (Loshchilov and Hutter, 2019), at a rate that rises, holds and falls to nothing."""

import math

import numpy as np

from ....models.learned.forecast_model.network import Network

MEAN_MEMORY, SQUARE_MEMORY = 0.9, 0.99
TINY = 1e-6
WARM_UP = 20
"""The steps over which the rate rises."""
FALLING = 2 / 3
"""The share of the steps over which it falls."""


class Descent:
    """Moves a copy of `start`. The weights decay towards `start` if `anchored`, and otherwise towards zero."""

    def __init__(self, start: Network, steps: int, rate: float, decay: float, anchored: bool) -> None:
        self.network = Network(*(layer.copy() for layer in start))
        self._anchors = [layer * anchored for layer in start]
        self._means, self._squares = ([np.zeros_like(layer) for layer in start] for _ in range(2))
        self._steps, self._rate, self._decay, self._taken = steps, rate, decay, 0

    def step(self, slopes: Network) -> None:
        self._taken = taken = self._taken + 1
        rate = self._rate * min(taken / WARM_UP, 1, (1 - taken / (self._steps + 1)) / FALLING)
        unbiased = rate * math.sqrt(1 - SQUARE_MEMORY**taken) / (1 - MEAN_MEMORY**taken)
        for layer, slope, mean, square, anchor in zip(
            self.network, slopes, self._means, self._squares, self._anchors, strict=True
        ):
            mean += (1 - MEAN_MEMORY) * (slope - mean)
            square += (1 - SQUARE_MEMORY) * (slope * slope - square)
            layer -= unbiased * mean / (np.sqrt(square) + TINY) + rate * self._decay * (layer - anchor)
