"""The actions of `tracks`: each leg of a squad's journey, named by where it leads. A journey is a chain."""

import itertools
from dataclasses import replace

import numpy as np

from ....models.action import Action, Detector, Scene
from ....models.frame import HEADING, VX, VY, Frame, Time
from ..measuring.measures import Measures
from ..measuring.motion import places_of
from .smoothing import Smoother
from .squads import STIRRED, Squads, Stretch

CONTACT = 0.1
"""A leg that ends within this share of the span of the other side closes in."""
HEADWAY = 0.3
"""The share of a leg's length by which an advance nears the other side, or a withdrawal leaves it for home."""
IDLE, ACTIVE = "Idle", "Active"


class TrackDetector(Detector):
    """Its scenes' frames have smoothed velocities, and the positions as they came."""

    def __init__(self, measures: Measures) -> None:
        chains = itertools.count()
        self._span, self._index = measures.span, -1
        self._smoother = Smoother(measures)
        self._sides = Squads(measures, chains), Squads(measures, chains)
        self._homes: dict[int, complex] = {}
        """Where each side was first seen."""
        self._roles: list[tuple[bytes, list[str]]] = [(b"", []), (b"", [])]

    def update(self, frame: Frame) -> Scene:
        self._index += 1
        smoother, time = self._smoother, frame.time
        new = smoother.update(places_of(frame.agents), frame.ids)
        present, settled, underway, chains = smoother.unseen == 0, [], [], {}
        for side, squads in enumerate(self._sides):
            if side not in self._homes and new[side].any():
                self._homes[side] = complex(smoother.places[side, new[side]].mean())
            legs = squads.update(self._index, time, smoother.places[side], present[side], new[side])
            settled += [_action(side, leg, self._name(side, leg), time) for leg in legs]
            underway += [_action(side, leg, "move", time) for leg in squads.underway()]
            chains.update(dict.fromkeys(squads.journeys, side))
        agents, velocities = frame.agents.copy(), smoother.velocities * present
        agents[..., VX], agents[..., VY] = velocities.real, velocities.imag
        agents[..., HEADING] = np.degrees(np.arctan2(agents[..., VY], agents[..., VX]))
        roles = self._roles_of(0), self._roles_of(1)
        return Scene(self._index, replace(frame, agents=agents), True, roles, settled, underway, chains)

    def _name(self, side: int, leg: Stretch) -> str:
        if (length := abs(leg.destination - leg.origin)) < STIRRED * self._span:
            return "wait"
        others = self._smoother.places[1 - side, self._smoother.unseen[1 - side] < self._sides[side].patience]
        if not len(others):
            return "travel"
        headway = (abs(others.mean() - leg.origin) - abs(others.mean() - leg.destination)) / length
        homeward = (abs(self._homes[side] - leg.origin) - abs(self._homes[side] - leg.destination)) / length
        if headway < -HEADWAY and homeward > HEADWAY:
            return "withdraw"
        if np.abs(others - leg.destination).min() < CONTACT * self._span:
            return "close_in"
        return "advance" if headway > HEADWAY else "cross"

    def _roles_of(self, side: int) -> list[str]:
        """The same list until a role changes."""
        active = self._sides[side].units["active"]
        if active.tobytes() != self._roles[side][0]:
            self._roles[side] = active.tobytes(), [ACTIVE if flag else IDLE for flag in active.tolist()]
        return self._roles[side][1]


def _action(side: int, leg: Stretch, name: str, end: Time) -> Action:
    ends = (leg.origin.real, leg.origin.imag), (leg.destination.real, leg.destination.imag)
    return Action(side, leg.row + 1, ACTIVE, name, leg.time, end, *ends, None, leg.chain, leg.index)
