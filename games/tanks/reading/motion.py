"""What each tank is doing in one frame, and its place in its side. Arrays are [side, row]."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.frame import PRESENT, VX, VY, Floats, Frame, X, Y
from ....models.runtime.kernels import compiled
from ..layout import COVER, FIRE
from .bearings import Bearings, centres, vectors

Codes = NDArray[np.int64]

DOINGS = ("withdraw", "flank_left", "advance", "flank_right", "hold", "entrench", "fire", "assault")
"""Leaves of the action taxonomy. The first four are the courses that `COURSES` part, clockwise from behind."""
HOLD, ENTRENCH, FIRING, ASSAULT = range(4, 8)
COURSES = np.radians([-125, -35, 35, 125])
"""Angles from straight ahead."""
MOVING = 1.0
"""Metres a second."""
DUG_IN = 0.5
STILL_FIRING = 8
"""Seconds after a shot for which a tank is still firing. Reloading takes six."""
TOGETHER = 300.0
"""Tanks keep together when hops of up to this length join them."""
WING = 100.0
"""A tank further than this to one side of its side's centre is on that wing."""
ROLES = np.array([f"{wing}-{rank}" for rank in ("lead", "rear") for wing in ("Left", "Centre", "Right")], object)


class Motion:
    """Follows a battle from its `first` frame."""

    def __init__(self, first: Frame) -> None:
        self.bearings = Bearings.of(first)
        self._last_shots = np.full(first.agents.shape[:2], -math.inf)

    def doings(self, frame: Frame) -> Codes:
        """Indices into `DOINGS`. Call it once for each frame."""
        if added := len(frame.agents[0]) - len(self._last_shots[0]):
            self._last_shots = np.pad(self._last_shots, ((0, 0), (0, added)), constant_values=-math.inf)
        for name, side, agent, _, _ in frame.events:
            if name == FIRE:
                self._last_shots[side, agent - 1] = frame.time
        velocities = self.bearings.turn(vectors(frame.agents, VX, VY))
        moving = np.abs(velocities) >= MOVING
        courses = COURSES.searchsorted(np.arctan2(velocities.imag, velocities.real)) % len(COURSES)
        quiet = np.where(moving, courses, HOLD + (frame.agents[..., COVER] >= DUG_IN))
        return np.where(self._last_shots > frame.time - STILL_FIRING, FIRING + moving, quiet)

    def roles(self, frame: Frame) -> list[list[str]]:
        """A tank that is level with its side's centre, or not in the frame, counts as leading."""
        offsets = self.bearings.turn((vectors(frame.agents) - centres(frame)) * (frame.agents[..., PRESENT] > 0))
        return ROLES[3 * (offsets.real < -WING / 2) + (offsets.imag >= -WING) + (offsets.imag > WING)].tolist()


@compiled()
def leaders(tanks: Floats) -> Codes:
    """For each of one side's rows, the lowest number among the tanks that keep together with it. 0 if it is absent."""
    numbers, party = np.zeros(len(tanks), np.int64), np.zeros(len(tanks), np.int64)
    for first in range(len(tanks)):
        if numbers[first] or not tanks[first, PRESENT]:
            continue
        numbers[first], party[0], size, asked = first + 1, first, 1, 0
        while asked < size:
            x, y, asked = tanks[party[asked], X], tanks[party[asked], Y], asked + 1
            for row in range(first + 1, len(tanks)):
                free = tanks[row, PRESENT] and not numbers[row]
                if free and (tanks[row, X] - x) ** 2 + (tanks[row, Y] - y) ** 2 <= TOGETHER**2:
                    numbers[row], party[size], size = first + 1, row, size + 1
    return numbers
