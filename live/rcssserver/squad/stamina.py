"""Our players' stamina, which no snapshot shows, worked out from how they run."""

import cmath
import math
from dataclasses import dataclass

from ..hearing.parameters import Parameters, PlayerType
from .sightings import Sighting

NOISE = 0.1
"""The server adds up to this part of a step to it, so a smaller push shows no dash."""
JOLT = 0.01
"""A velocity this far from the decay times the step comes of a collision or the referee, and shows no dash."""


@dataclass
class Stamina:
    """A dash costs its power. Each cycle refills `level` from `capacity`, which only a new half restores."""

    level: float
    capacity: float

    @classmethod
    def fresh(cls, parameters: Parameters) -> Stamina:
        capacity = parameters.stamina_capacity
        return cls(parameters.stamina_max, capacity if capacity >= 0 else math.inf)

    @property
    def reserve(self) -> float:
        """All that is left to spend in this half."""
        return self.level + self.capacity

    def step(self, before: Sighting, after: Sighting, kind: PlayerType, parameters: Parameters) -> None:
        level = max(0.0, self.level - _dash_power(before, after, kind, parameters))
        refill = min(kind.stamina_inc_max, parameters.stamina_max - level, self.capacity)
        self.level, self.capacity = level + refill, self.capacity - refill


def _dash_power(before: Sighting, after: Sighting, kind: PlayerType, parameters: Parameters) -> float:
    step = after.place - before.place
    push = step - before.velocity
    if abs(push) <= NOISE * abs(step) or abs(after.velocity - kind.player_decay * step) > JOLT:
        return 0.0
    quarters = abs(cmath.phase(push * cmath.rect(1, -math.radians(before.body)))) / (math.pi / 2)
    side, back = parameters.side_dash_rate, parameters.back_dash_rate
    share = 1 - (1 - side) * quarters if quarters < 1 else side + (back - side) * (quarters - 1)
    return min(parameters.max_dash_power, abs(push) / max(1e-6, share * kind.dash_power_rate * kind.effort_max))
