"""A call, the legs that it is made of, and the one definition of "came true". Points are in the side's own view."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..action import Action, Scene
from ..frame import Point
from ..game import Game, own_view

TOLERANCE = 10.0
"""How near, in the game's units, an action must start and end to where a call said."""


@dataclass(slots=True)
class Leg:
    """One step of a call: an action as it was taken, or as it is expected."""

    action: str
    role: str
    agent: int | None
    """None leaves open who does it."""
    target: int | None
    origin: Point
    destination: Point
    probability: float = 1.0
    """That it happens as said, if the legs before it do."""
    evidence: Mapping[str, float] = field(default_factory=dict)
    """What the probability was worked out from."""
    runs: Sequence[int] = ()
    """The side's earlier actions that were this leg, by their numbers among its precedents."""

    @classmethod
    def of(cls, action: Action) -> Leg:
        return cls(action.name, action.role, action.agent, action.target, action.origin, action.destination)

    def is_like(self, game: Game, other: Action | Leg) -> bool:
        """Whether the other is of this kind, and by and to the agents named."""
        kind = game.call_kind(other.action if isinstance(other, Leg) else other.name)
        return (
            kind == game.call_kind(self.action)
            and self.agent in (None, other.agent)
            and self.target in (None, other.target)
        )

    def is_kept_by(self, game: Game, action: Action) -> bool:
        """Whether an action is like this leg, and starts and ends near enough."""
        reach = TOLERANCE * game.unit
        return (
            math.dist(self.origin, action.origin) <= reach
            and self.is_like(game, action)
            and (
                game.call_kind(self.action) in game.aimless or math.dist(self.destination, action.destination) <= reach
            )
        )


@dataclass(slots=True)
class Call:
    """It comes true when the next decisive actions of its chain keep its decisive legs, one for one."""

    game: Game
    side: int
    chain: int
    since: int
    """The index of the frame in which it was made. Only actions that begin then or later can keep it."""
    done: list[Leg]
    remaining: list[Leg]
    route: Sequence[Point] = ()
    """The way that the chain must keep to, if the call is of a whole path."""
    run: int = 0
    """Its number in the stream of messages."""
    state: str = "announced"
    instead: Leg | None = None
    """What the side did in its place."""
    owed: list[Leg] = field(init=False)
    """The decisive legs that no settled action has kept yet. The first may be under way."""
    _latest: int = -1

    def __post_init__(self) -> None:
        self.owed = [leg for leg in self.remaining if self.game.call_kind(leg.action)]

    @property
    def is_open(self) -> bool:
        return self.state in ("announced", "advanced")

    @property
    def agents(self) -> frozenset[int]:
        """Those who have taken, or are expected to take, a step of it."""
        legs = self.done + self.remaining
        return frozenset(agent for leg in legs for agent in (leg.agent, leg.target) if agent is not None)

    def follow(self, scene: Scene) -> bool:
        """Returns whether the call has changed."""
        changed = False
        for settled, actions in ((True, scene.settled), (False, scene.underway)):
            for action in actions:
                if action.chain == self.chain and not action.beside and self.is_open:
                    changed |= self.take(own_view(self.game, action), settled)
        if self.is_open and self.chain not in scene.chains:
            self.state, changed = "abandoned", True
        return changed

    def take(self, action: Action, settled: bool) -> bool:
        """Follow an action of the chain, settled or under way. Returns whether the call has changed.

        Only a settled action can make it fail, since where another will end is a guess.
        """
        counts = action.index >= self.since
        decisive = counts and bool(self.game.call_kind(action.name))
        kept = decisive and self.owed[0].is_kept_by(self.game, action)
        if settled and not kept and (decisive or self.strays(action.destination)):
            self.state, self.instead = "abandoned", Leg.of(action)
            return True
        if action.index == self._latest:
            self.done[-1] = Leg.of(action)
        leads_on = counts and not decisive and self.remaining and not self.game.call_kind(self.remaining[0].action)
        changed = action.index > self._latest and bool(leads_on or (kept and self.owed[0] in self.remaining))
        if changed:
            del self.remaining[: self.remaining.index(self.owed[0]) + 1 if kept else 1]
            self.done.append(Leg.of(action))
            self.state, self._latest = "advanced", action.index
        if kept and settled:
            del self.owed[0]
            self.state = self.state if self.owed else "completed"
        return changed or not self.is_open

    def strays(self, point: Point) -> bool:
        """Whether a point is too far from the route, if there is one."""
        reach, place = TOLERANCE * self.game.unit, complex(*point)
        for start, end in pairwise(complex(*corner) for corner in self.route):
            along = min(max(((place - start) / (end - start)).real, 0.0), 1.0) if end != start else 0.0
            if abs(start + along * (end - start) - place) <= reach:
                return False
        return bool(self.route)
