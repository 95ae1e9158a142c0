"""A team's style: what a game measures of it, and the profile that is learned from those measurements."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..action import Scene
from ..frame import PRESENT, VX, VY, Doubles, Point

SECTION = "identity"
UNKNOWN = "unknown"


class Signature(Protocol):
    """Follows one match. Stored profiles read its values by position, so a change to them needs a new `version`."""

    version: int = 1
    block: int = 20
    """Frames that are averaged into one look."""

    def measure(self, scene: Scene, sides: tuple[int, ...]) -> list[tuple[int, Doubles, Doubles]]:
        """For each side that can be judged in this frame: the side, its circumstances, and its style.

        The style is learned as a linear function of the circumstances, so those should include a constant.
        """


class PlainSignature(Signature):
    """For a game with none of its own: where a side's agents are, how spread out and how fast."""

    def __init__(self, unit: float, orient: Callable[[int, Point], Point]) -> None:
        self._unit, self._orient = unit, orient

    def measure(self, scene: Scene, sides: tuple[int, ...]) -> list[tuple[int, Doubles, Doubles]]:
        taken = []
        for side in sides if scene.playing else ():
            agents = scene.frame.agents[side]
            if len(agents := agents[agents[:, PRESENT] > 0]):
                speeds, places = np.hypot(agents[:, VX], agents[:, VY]), agents[:, :2]
                layout = np.array([*self._orient(side, tuple(places.mean(axis=0))), *places.std(axis=0)], float)
                style = np.array([*layout / 10, speeds.mean(), speeds.max()]) / self._unit
                taken.append((side, np.full(1, 10.0), style))
        return taken


class Looks:
    """Averages a signature's measurements into looks."""

    def __init__(self, signature: Signature) -> None:
        self._signature = signature
        self._waiting: tuple[list[tuple[Doubles, Doubles]], ...] = [], []

    def update(self, scene: Scene, sides: tuple[int, ...]) -> list[tuple[int, Doubles, Doubles]]:
        looks = []
        for side, context, style in self._signature.measure(scene, sides):
            waiting = self._waiting[side]
            waiting.append((context, style))
            if len(waiting) == self._signature.block:
                contexts, styles = zip(*waiting, strict=True)
                looks.append((side, np.mean(contexts, axis=0), np.mean(styles, axis=0)))
                waiting.clear()
        return looks


@dataclass
class Profile:
    version: int
    response: Doubles
    """[circumstance, style]: what the team does when."""
    whitening: Doubles
    """Lower triangular. It makes the team's usual departures from `response` round and of size 1."""
    usual: Doubles
    """The logarithm of its own held-out matches' `distance`, over 1, 2, 4 and so on looks."""

    def distance(self, context: Doubles, style: Doubles) -> float:
        """The logarithm of the mean square departure, for the means over some looks."""
        departure = self.whitening @ (style - context @ self.response)
        return math.log(departure @ departure / len(departure) + 1e-9)
