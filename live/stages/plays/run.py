"""One call, from its announcement to its verdict. Positions are in the team's own view."""

import math
from dataclasses import dataclass, replace

from ....models.action import Action, Scene
from ....models.frame import PRESENT, Point, X, Y
from ....models.game import Game, own_view
from ....models.learned.play import Step
from .candidates import Candidate
from .promises import TOLERANCE, Promise


@dataclass(slots=True)
class Leg:
    """A step of a play, as it was taken or as it is expected."""

    action: str
    role: str
    agent: int | None
    origin: Point
    destination: Point
    target: int | None = None

    @classmethod
    def of(cls, action: Action) -> "Leg":
        return cls(action.name, action.role, action.agent, action.origin, action.destination, action.target)


class Run:
    """It comes true when the chain's next decisive actions are the ones called, each within `TOLERANCE`."""

    def __init__(self, game: Game, scene: Scene, candidate: Candidate) -> None:
        last = candidate.links[-1].action
        self.candidate = candidate
        self.side, self.chain = last.side, last.chain
        self.done = [Leg.of(link.action) for link in candidate.links]
        self.remaining = _expected(game, scene, candidate)
        self.verdict = ""
        self.culprit: Action | None = None
        """The action that was taken instead."""
        self.finish = 0
        """When the latest of the called actions began."""
        self._game = game
        self._since = scene.index
        self._last_taken = last.index
        self._owed = [leg for leg in self.remaining if game.call_kind(leg.action)]
        """The decisive steps that are not yet settled, though they may be under way."""

    def promises(self) -> list[Promise]:
        """The decisive steps that have not begun."""
        return [self._promise(leg) for leg in self.remaining if self._game.call_kind(leg.action)]

    def follow(self, scene: Scene) -> bool:
        """Take the scene's settled actions. Returns whether the run has moved on."""
        advanced = False
        for action in scene.settled:
            if action.chain == self.chain and not action.beside and not self.verdict:
                advanced |= self._settle(own_view(self._game, action))
        if self.chain not in scene.chains:
            self.verdict = self.verdict or "abandoned"
        return advanced

    def _settle(self, action: Action) -> bool:
        if action.index < self._since or not self._game.call_kind(action.name):
            return self.show(action)
        begun = False
        if self._keeps(self._owed[0], action):
            begun = self.show(action)
            del self._owed[0]
            self.finish = action.start
            self.verdict = "" if self._owed else "completed"
        else:
            self.verdict, self.culprit = "abandoned", action
        return begun

    def show(self, action: Action) -> bool:
        """Take an action of the chain that has begun. Returns whether it is a new step of the run."""
        if action.index == self._last_taken:
            self.done[-1] = Leg.of(action)
        if action.index <= self._last_taken or not self.remaining:
            return False
        if not self._game.call_kind(action.name):
            if self._game.call_kind(self.remaining[0].action):
                return False
            del self.remaining[0]
        elif action.index >= self._since and self._owed[0] in self.remaining and self._keeps(self._owed[0], action):
            del self.remaining[: self.remaining.index(self._owed[0]) + 1]
        else:
            return False
        self._last_taken = action.index
        self.done.append(Leg.of(action))
        return True

    def _promise(self, leg: Leg) -> Promise:
        return Promise(self._game.call_kind(leg.action), leg.origin, leg.destination, leg.agent, leg.target)

    def _keeps(self, leg: Leg, action: Action) -> bool:
        promise = self._promise(leg)
        near = promise.miss(self._game, action.origin, action.destination) <= TOLERANCE
        return near and promise.kind == self._game.call_kind(action.name)


def _expected(game: Game, scene: Scene, candidate: Candidate) -> list[Leg]:
    """The play's remaining steps, joined to the actions taken and to the promise, with an agent for each."""
    prefix, promise, side = candidate.prefix, candidate.promise, candidate.chain.side
    legs = [_cast(game, scene, side, step) for step in prefix.play.steps[prefix.done :]]
    if promise.agent is not None:
        role, key = scene.roles[side][promise.agent - 1], legs[prefix.ahead]
        destination = key.destination if promise.kind in game.aimless else promise.destination
        legs[prefix.ahead] = Leg(key.action, role, promise.agent, promise.origin, destination, promise.target)
        start = candidate.links[-1].action.destination
        for index in range(prefix.ahead):
            share = 1 / (prefix.ahead - index)
            end = (start[0] + share * (promise.origin[0] - start[0]), start[1] + share * (promise.origin[1] - start[1]))
            legs[index] = replace(legs[index], role=role, agent=promise.agent, origin=start, destination=end)
            start = end
    return legs


def _cast(game: Game, scene: Scene, side: int, step: Step) -> Leg:
    """The step, given to the nearest agent who has one of its roles, or else to the nearest."""
    place, roles = game.orient(side, step.origin), scene.roles[side]
    fits = [
        (roles[row] not in step.roles, math.dist((agent[X], agent[Y]), place), row + 1)
        for row, agent in enumerate(scene.frame.agents[side].tolist())
        if agent[PRESENT]
    ]
    return Leg(step.usual_action, step.usual_role, min(fits)[2] if fits else None, step.origin, step.destination)
