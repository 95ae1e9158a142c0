"""What a side is expected to do next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from .frame import Floats, Point


class Prospect(NamedTuple):
    """A decisive action that may come: a hand-over to a team-mate, or an attempt to score."""

    kind: str
    """The game's word for it (`Game.call_kind`)."""
    agent: int
    target: int | None
    """None for an attempt."""
    probability: float
    """Of this kind, agent and target together, with no loss of control and no stoppage before it."""
    origin: Point
    origin_error: float
    """The mean distance that is expected between `origin` and where it does start."""
    destination: Point
    destination_error: float
    """An attempt has its origin here, and no error."""


class Routes(NamedTuple):
    """Where a side's agents and the game's objects will be, in the source's coordinates."""

    ticks: tuple[int, ...]
    """How far ahead each place is. The first is 0: the present."""
    agents: Floats
    """[row, place, 2]. The rows of absent agents mean nothing."""
    objects: Floats
    """[object, place, 2]."""


@dataclass(slots=True)
class Forecast:
    """Positions are in the source's own coordinates, and agents are numbers."""

    agent: int | None
    """Who acts next."""
    actions: dict[str, float]
    """The side's next action that has not yet begun."""
    origin: Point | None = None
    """Where the next hand-over, such as a pass, is expected to start."""
    destination: Point | None = None
    """Where it is expected to end, if the likeliest receiver gets it."""
    receivers: dict[int, float] = field(default_factory=dict)
    """For the side's next completed pass that has not yet begun, likeliest first."""
    danger: float | None = None
    """The chance of a shot by the side soon."""
    passers: dict[int, float] = field(default_factory=dict)
    """Who makes that pass, likeliest first."""
    origins: dict[int, tuple[float, float, float]] = field(default_factory=dict)
    """For each passer: x and y of where the pass would start, and the mean error of that point."""
    receptions: dict[int, tuple[float, float, float]] = field(default_factory=dict)
    """For each receiver: x and y of where the pass would end, and the mean error of that point."""
    outcomes: dict[str, float] = field(default_factory=dict)
    """What the side's possession yields next: a completed `pass`, a `shot`, or `neither`."""
    later: float = 0.0
    """The chance that this pass or shot, if it comes, is still `forecaster.NOTICE` ticks away or more."""
    plans: dict[str, float] = field(default_factory=dict)
    """How the possession will go for this side, by the game's names. They sum to 1."""
    prospects: Callable[[Prospect | None], list[Prospect]] | None = None
    """Given None, the side's next decisive action. Given a hand-over from that list, the action after it, with
    probabilities that take the hand-over as made. Likeliest first."""
    routes: Callable[[], Routes] | None = None
    """Works out the routes, as of the latest frame."""

    @property
    def passer(self) -> int | None:
        return next(iter(self.passers), None)

    @property
    def receiver(self) -> int | None:
        return next(iter(self.receivers), None)
