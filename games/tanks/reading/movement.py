"""An attacker's movement as numbers, from which its plan is read. They come from its own tanks' tracks alone."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.frame import PRESENT, Floats
from ..layout import TOP_SPEED
from .motion import MOVING

Vector = NDArray[np.float64]

EVERY = 3
"""Seconds between looks."""
BODY = 450.0
"""The main body is the most tanks that lie this near one of them."""
QUANTILES = np.linspace(0, 1, 5)


class Movement:
    """Follows a side that attacks northwards. Each tank stays where it was last seen."""

    def __init__(self) -> None:
        self._tanks = np.zeros((0, 4))
        self._known = np.zeros(0, np.bool_)
        self._course = np.array([0.0, -1.0])
        self._usual: Vector | float = 0.0
        """The mean order of march so far."""
        self._marched = 0

    def look(self, rows: Floats) -> Vector | None:
        """Take one side of a frame. None until a tank has been seen."""
        present = rows[:, PRESENT] > 0
        if len(rows) != len(self._tanks):
            self._tanks, self._known = np.zeros((len(rows), 4)), present
        self._known = self._known | present
        self._tanks[:, 2:] = 0
        self._tanks[present] = rows[present, :4]
        tanks = self._tanks[self._known]
        if not len(tanks):
            return None
        places = tanks[:, 0] + 1j * tanks[:, 1]
        near = np.abs(places - places[:, None]) < BODY
        body = tanks[near[near.sum(axis=1).argmax()]]
        middle = body.mean(axis=0)
        marching = (speed := math.hypot(*middle[2:])) >= MOVING
        if marching:
            self._course = middle[2:] / speed
        order = np.array([*self._shape(body[:, :2] - middle[:2]), len(body) / len(tanks)])
        self._marched += marching
        self._usual = self._usual + (order - self._usual) * marching / max(self._marched, 1)
        scale = np.array([1000, 1000, TOP_SPEED, TOP_SPEED])
        spread = np.sort(tanks - middle, axis=0)[np.rint(QUANTILES * (len(tanks) - 1)).astype(int)] / scale
        return np.concatenate([middle / scale, spread.ravel(), order, self._usual])

    def _shape(self, offsets: Vector) -> list[float]:
        """A formation's width, depth, slant and bow, in hundreds of metres, as seen along its course."""
        x, y = self._course / 100
        right, ahead = offsets @ (-y, x), offsets @ (x, y)
        width, depth = (math.sqrt(axis @ axis / len(axis)) for axis in (right, ahead))
        size = (width + 0.2) * len(offsets)
        return [width, depth, right @ ahead / size, 2 * np.abs(right) @ ahead / size]
