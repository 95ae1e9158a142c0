"""A side's own view of the map: ahead is where the enemy stood when the battle began."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....models.frame import PRESENT, Floats, Frame, X, Y

Vectors = NDArray[np.complex128]
"""Places or velocities, as x + iy."""


def vectors(tanks: Floats, x: int = X, y: int = Y) -> Vectors:
    """Two columns of a frame's rows."""
    return np.ascontiguousarray(tanks[..., x : y + 1], float).view(complex)[..., 0]


def centres(frame: Frame) -> Vectors:
    """[side, 1]. A side that has no tank in sight counts as being in the middle of the map."""
    present = frame.agents[..., PRESENT] > 0
    sums = (vectors(frame.agents) * present).sum(axis=1, keepdims=True)
    return sums / np.maximum(present.sum(axis=1, keepdims=True), 1)


class Bearings(NamedTuple):
    """Each field is [side, 1], so that it applies to all of a frame's rows."""

    home: Vectors
    forward: Vectors
    """1 long."""

    @classmethod
    def of(cls, frame: Frame) -> Bearings:
        """From a battle's first frame."""
        home = centres(frame)
        return cls(home, np.exp(1j * np.angle(home[::-1] - home)))

    def turn(self, displacements: Any) -> Vectors:
        """[side, row]: how far ahead, and as the imaginary part how far to the right."""
        return displacements * self.forward.conj()
