"""From scenes to samples. The live window and the whole-match segmentation both see a match through this."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...models.action import Scene
from ...models.frame import PRESENT, Event, Frame
from ...models.game import Game
from ...models.grouping import Grouping


class Sample(NamedTuple):
    """Agent 2r is row r of the leading side and agent 2r + 1 is row r of the other."""

    positions: NDArray[np.float64]
    """[agent, 2] in the source's coordinates, NaN where absent."""
    ties: list[tuple[int, int, float]]
    """Two agents and a weight, for each event since the last sample."""


class Sampler:
    """Samples frames of play. Agents are ordered in a way that does not depend on which side is the left."""

    def __init__(self, game: Game, grouping: Grouping) -> None:
        self.lead = 0
        """The side whose agents come first. The first sample settles it."""
        self._game = game
        self._grouping = grouping
        self._played = 0
        self._events: list[Event] = []

    def member(self, agent: int) -> tuple[int, int]:
        """An agent's side and number."""
        return (agent & 1) ^ self.lead, agent // 2 + 1

    def update(self, scene: Scene) -> Sample | None:
        if not scene.playing:
            self._events.clear()
            return None
        self._events += scene.events
        for action in scene.settled:
            if action.name in self._grouping.weights:
                self._events.append(Event(action.name, action.side, action.agent, action.side, action.target))
        self._played += 1
        if (self._played - 1) % self._grouping.every:
            return None
        if self._played == 1:
            self.lead = min((0, 1), key=lambda side: self._view(scene.frame, side))
        agents = scene.frame.agents[:: -1 if self.lead else 1].transpose(1, 0, 2)
        positions = agents[..., :2].astype(float, order="C")
        positions[agents[..., PRESENT] == 0] = np.nan
        events, self._events = [*self._events, *self._game.interactions(scene)], []
        ties, weights, lead, count = [], self._grouping.weights, self.lead, 2 * len(agents)
        for name, side, number, other_side, other_number in events:
            if name in weights and other_side is not None and other_number is not None:
                agent, other = 2 * number - 2 + (side ^ lead), 2 * other_number - 2 + (other_side ^ lead)
                first, second = (agent, other) if agent < other else (other, agent)
                if 0 <= first < second < count:
                    ties.append((first, second, weights[name]))
        return Sample(positions.reshape(-1, 2), sorted(ties))

    def _view(self, frame: Frame, side: int) -> tuple[object, ...]:
        places = [*frame.agents[side, :, :2].tolist(), *frame.objects[:, :2].tolist()]
        return [self._game.orient(side, (x, y)) for x, y in places], frame.teams[side]
