"""What a call could promise about a side's next decisive action. Positions are in the team's own view."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ....models.forecast import Forecast
from ....models.frame import Point
from ....models.game import Game

TOLERANCE = 10.0
"""How near, in the game's units, an action must start and end to where a call said."""
LIKELY = 0.03
"""Less likely passers and receivers are left out."""
RECEIVERS = 2
"""How many of the likeliest receivers a call may name."""


class Promise(NamedTuple):
    kind: str
    origin: Point
    destination: Point
    agent: int | None = None
    target: int | None = None

    def miss(self, game: Game, origin: Point, destination: Point) -> float:
        """How far off, in the game's units, an action from `origin` to `destination` is."""
        end = 0.0 if self.kind in game.aimless else math.dist(self.destination, destination)
        return max(math.dist(self.origin, origin), end) / game.unit


class Spot(NamedTuple):
    """Where an agent would make or take a pass."""

    agent: int
    probability: float
    point: Point
    error: float


class Outlook:
    """A forecast, as the chances that promises are kept."""

    def __init__(self, game: Game, side: int, forecast: Forecast) -> None:
        def spots(odds: dict[int, float], places: dict[int, tuple[float, float, float]]) -> list[Spot]:
            return [
                Spot(agent, probability, game.orient(side, places[agent][:2]), places[agent][2])
                for agent, probability in odds.items()
                if probability >= LIKELY and agent in places
            ]

        self.outcomes, self.later = forecast.outcomes, forecast.later
        self._game = game
        self._passers = spots(forecast.passers, forecast.origins)
        self._receivers = spots(forecast.receivers, forecast.receptions)

    def promises(self) -> list[Promise]:
        if not self._passers:
            return []
        agent, _, origin, _ = self._passers[0]
        receivers = [spot for spot in self._receivers if spot.agent != agent][:RECEIVERS]
        passes = [self._pass(agent, origin, spot) for spot in receivers]
        return [*passes, *(Promise(kind, origin, origin, agent) for kind in self._game.aimless)]

    def chances(self, promise: Promise) -> tuple[float, float, float]:
        """That the next decisive action is of the promised kind, starts near enough, and ends near enough."""
        end = 1.0 if promise.kind in self._game.aimless else self._near(self._receivers, promise.destination)
        return self.outcomes.get(promise.kind, 0.0), self._near(self._passers, promise.origin), end

    def _near(self, spots: Iterable[Spot], point: Point) -> float:
        reach = TOLERANCE * self._game.unit
        return sum(
            spot.probability * (0.5 + 0.5 * math.tanh((reach - math.dist(spot.point, point)) / (spot.error + 1)))
            for spot in spots
        )

    def _pass(self, agent: int, origin: Point, spot: Spot) -> Promise:
        """To the spot, drawn towards those beside it, which the same call then covers too. It names the likeliest."""
        reach = 1.4 * TOLERANCE * self._game.unit
        near = [other for other in self._receivers if math.dist(other.point, spot.point) <= reach]
        total = sum(other.probability for other in near)
        x, y = (sum(other.probability * other.point[axis] for other in near) / total for axis in (0, 1))
        return Promise("pass", origin, (x, y), agent, next(other.agent for other in near if other.agent != agent))
