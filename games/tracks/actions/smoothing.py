"""Steady positions and velocities from noisy ones that come and go."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....models.frame import Id
from ..measuring.measures import Measures
from ..measuring.motion import Places

VELOCITY_ERROR = 0.2
"""The share of the pace that noise may put a velocity out by."""
LEAST_MEMORY, MOST_MEMORY = 3.0, 60.0


class Smoother:
    """An alpha-beta filter for each unit, with the gains of a line fitted through its last few frames.

    The error of such a line's slope is noise * sqrt(12 / n**3) over n frames, which gives n.
    """

    def __init__(self, measures: Measures) -> None:
        frames = (12 * (measures.noise / (VELOCITY_ERROR * measures.pace)) ** 2) ** (1 / 3)
        self._memory = n = min(max(frames, LEAST_MEMORY), MOST_MEMORY)
        self._alpha, self._beta = 2 * (2 * n - 1) / (n * (n + 1)), 6 / (n * (n + 1))
        self.places: Places = np.zeros((2, 0), complex)
        """[side, row]: where each was when last seen."""
        self.velocities: Places = np.zeros((2, 0), complex)
        self.unseen = np.zeros((2, 0))
        """Frames since each was seen, which is infinite if it never was."""
        self._ids: tuple[Sequence[Id], Sequence[Id]] = (), ()

    def update(self, seen: Places, ids: tuple[Sequence[Id], Sequence[Id]] | None) -> NDArray[np.bool_]:
        """Returns which units are new. So is one in a row that has passed to another id."""
        if more := seen.shape[1] - self.places.shape[1]:
            self.places, self.velocities = _widened(self.places, more, 0), _widened(self.velocities, more, 0)
            self.unseen = _widened(self.unseen, more, np.inf)
        present = seen == seen
        if ids and ids is not self._ids:
            for side, row in np.argwhere(present & (self.unseen > 0) & (self.unseen < np.inf)).tolist():
                if ids[side][row] != self._ids[side][row]:
                    self.unseen[side, row] = np.inf
            self._ids = ids
        new, steady = present & (self.unseen == np.inf), present & (self.unseen == 0)
        error = np.where(steady, seen - self.places - self.velocities, 0)
        self.places += self.velocities * steady + self._alpha * error
        self.velocities += self._beta * error
        if (back := present & ~steady).any():
            # A short absence says little about the velocity, so the old one counts as a whole memory's worth.
            gap, old = self.unseen[back] + 1, self.velocities[back]
            self.velocities[back] = (seen[back] - self.places[back] + old * self._memory) / (gap + self._memory)
            self.places[back], self.velocities[new] = seen[back], 0
        self.unseen = np.where(present, 0, self.unseen + 1)
        return new


def _widened(values: np.ndarray, more: int, fill: float) -> np.ndarray:
    """[side, row], with more rows."""
    return np.pad(values, ((0, 0), (0, more)), constant_values=fill)
