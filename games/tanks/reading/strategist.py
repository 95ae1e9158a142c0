"""What a side of tanks is doing as a whole."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....models.action import Scene
from ....models.frame import PRESENT, VX, VY, Frame
from ....models.grouping import Group, Strategist
from ....models.learned.plan import Variant
from ..layout import THRUSTS
from ..wording import ACTIVITIES, SECTOR, place
from .bearings import Bearings, vectors
from .motion import DOINGS, MOVING, Motion, leaders

CALLED = 0.75
"""A thrust is named once it is this likely."""
PRONG = 0.3
"""A thrust is `both` when each flank gets this share of the force."""
HABIT = 30
"""Seconds of battle before habits are named."""
LOOK_EVERY = 3
"""Seconds between the looks that habits are read from."""


class TankStrategist(Strategist):
    def __init__(self) -> None:
        self._motion: Motion | None = None
        self._doings: list[list[int]] = []
        self._thrusts: list[dict[str, float]] = [{}, {}]
        self._known: dict[tuple[int, int], tuple[Variant, str]] = {}
        """The thrust of each variant that has been foreseen, by side and identity."""
        self._habits: list[dict[str, Any]] = [{}, {}]
        self._mobility = [0.0, 0.0]
        """The share of a side's tanks that was moving, less a half, summed over the looks."""

    def observe(self, scene: Scene) -> None:
        self._motion = self._motion or Motion(scene.frame)
        self._doings = self._motion.doings(scene.frame).tolist()
        if scene.index % LOOK_EVERY == 0:
            self._read_habits(scene.frame, scene.index >= HABIT)

    def foresee(self, side: int, variants: Sequence[tuple[float, Variant]]) -> None:
        self._thrusts[side] = dict.fromkeys(THRUSTS, 0.0)
        for probability, variant in variants:
            if (key := (side, id(variant))) not in self._known and self._motion:
                self._known[key] = variant, thrust_of(variant, self._motion.bearings, side)
            self._thrusts[side][self._known[key][1]] += probability

    def tendencies(self, side: int) -> dict[str, Any]:
        called = [thrust for thrust, probability in self._thrusts[side].items() if probability >= CALLED]
        return {"thrust": called[0], **self._habits[side]} if called else self._habits[side]

    def activity(self, side: int, group: Group) -> str | None:
        doings = [self._doings[side][number - 1] for member_side, number in group.members if member_side == side]
        words = ACTIVITIES.get(DOINGS[max(sorted(set(doings)), key=doings.count)]) if doings else None
        return words and f"{words} in {place(group.centre)}"

    def _read_habits(self, frame: Frame, named: bool) -> None:
        for side, tanks in enumerate(frame.agents):
            if (present := tanks[:, PRESENT] > 0).any():
                self._mobility[side] += (np.abs(vectors(tanks[present], VX, VY)) >= MOVING).mean() - 0.5
                if named:
                    self._habits[side] = {
                        "posture": "mobile" if self._mobility[side] > 0 else "static",
                        "force": "divided" if np.ptp(leaders(tanks)[present]) else "massed",
                    }


def thrust_of(variant: Variant, bearings: Bearings, side: int) -> str:
    """Where most of the force is, to the left or right of the way to the enemy, when its routes get furthest."""
    shares = [0.0, 0.0, 0.0]
    for trail in variant.paths:
        points = bearings.turn(trail.points[:, 1] + 1j * trail.points[:, 2] - bearings.home)[side]
        right = float(points[points.real.argmax()].imag)
        shares[1 + (right > SECTOR) - (right < -SECTOR)] += trail.share
    return THRUSTS[-1] if min(shares[0], shares[2]) >= PRONG * sum(shares) else THRUSTS[shares.index(max(shares))]
