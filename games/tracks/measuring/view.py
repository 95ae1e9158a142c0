"""Where the sides start, and each side's own view of a field on which that changes."""

from dataclasses import dataclass

import numpy as np

from ....models.frame import Doubles, Point
from .motion import Places

Starts = tuple[complex | None, complex | None]


def starts_of(tracks: Places) -> Starts:
    """For each side, the middle of where its units were first seen, if any was."""

    def start(side: Places) -> complex | None:
        seen = ~np.isnan(side)
        early = seen & (np.cumsum(seen, axis=0) <= len(side) // 3 + 1)
        units = early.any(axis=0)
        firsts = np.where(early, side, 0).sum(axis=0)[units] / early.sum(axis=0)[units]
        return complex(_middle(firsts.real), _middle(firsts.imag)) if len(firsts) else None

    return start(tracks[:, 0]), start(tracks[:, 1])


def _middle(values: Doubles) -> float:
    """The mean, without the sixth at either end."""
    trimmed = len(values) // 6
    return float(np.sort(values)[trimmed : len(values) - trimmed].mean())


@dataclass(frozen=True)
class OwnView:
    """Puts a side's start at (0, 0), and the other side's along x. Lengths are kept."""

    origin: complex
    facing: complex
    hand: int = 1
    """-1 if left and right are swapped."""

    @classmethod
    def pair(cls, starts: Starts, centre: complex, mirror: complex | None = None) -> tuple[OwnView, OwnView]:
        """A side that was not seen is taken to start across the field's centre from the other.

        On a field whose halves are mirror images, a side that faces against `mirror` has left and right swapped.
        """
        left, right = starts
        if left is None:
            left = centre if right is None else 2 * centre - right
        if right is None:
            right = 2 * centre - left
        facing = (right - left) / abs(right - left) if right != left else 1 + 0j
        if mirror is None:
            return cls(left, facing), cls(right, -facing)
        hand = 1 if (facing / mirror).real >= 0 else -1
        return cls(left, facing, hand), cls(right, -facing, -hand)

    def seen(self, places: Places) -> Places:
        x, y = self.orient((places.real, places.imag))  # type: ignore[arg-type]
        return np.asarray(x + 1j * y)

    def orient(self, point: Point) -> Point:
        place = (point[0] + 1j * point[1] - self.origin) / self.facing
        return place.real, self.hand * place.imag

    def restore(self, point: Point) -> Point:
        place = (point[0] + 1j * self.hand * point[1]) * self.facing + self.origin
        return place.real, place.imag
