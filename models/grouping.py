"""Groups of agents that act together, and how a game wants them found and described."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from .action import Scene
from .frame import Floats, Point, Time
lazy from .learned.plan import Variant


@dataclass(frozen=True)
class Grouping:
    """A game's settings for spectral segmentation."""

    sigma: float
    """The spatial scale, in the game's unit of length."""
    every: int = 1
    """Frames between samples."""
    window: int = 30
    """Samples in the live window."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """The importance of each event or action that joins two agents, by name."""
    tolerance: float = 0.001
    """Groups are made finer while their rotation cost stays within this. More tolerance gives finer groups."""
    hold: int = 3
    """Smoothing: the samples for which an agent must stay in another group before it counts as having moved."""


@dataclass(frozen=True, slots=True)
class Group:
    id: int
    members: Sequence[tuple[int, int]]
    """Side and number."""
    since: Time
    centre: Point


@dataclass(frozen=True, slots=True)
class Courses:
    """Where a side's agents are expected to be, in the source's coordinates."""

    ahead: Sequence[float]
    """The time from now of each moment, rising from 0."""
    agents: Floats
    """[row, moment, 2]. NaN for an agent of which nothing is expected."""
    objects: Floats | None = None
    """[object, moment, 2], in a game that has any."""
    parties: Sequence[int] | None = None
    """By row. Members of one group and one party share a route. Without parties, each agent has its own."""


class NextStep(NamedTuple):
    """The manoeuvre that a side's likeliest plan has next."""

    what: str
    where: str
    at: Point
    """In the source's coordinates."""
    time: float


class Threat(NamedTuple):
    """The attack that a side is believed to be making."""

    name: str
    """Of the kind that it is most like."""
    probability: float
    """That it arrives."""
    arrival: NextStep


class Phase(IntEnum):
    """Where a side is in an attack."""

    NONE = 0
    UNDER_WAY = 1
    ARRIVED = 2


class Attacks(Protocol):
    """For a game whose plans last one possession and are led by its object. Points are in the side's own view."""

    longest: float
    """How much of the clock before its arrival belongs to an attack."""
    lead: int = 8
    """The object counts as this many agents."""

    def phase(self, scene: Scene, side: int) -> Phase: ...

    def arrival(self, plans: Mapping[str, float]) -> float:
        """The probability that the attack under way arrives, by the plans of the game's own forecast."""

    def aim(self, usual: Point, lead: Point) -> Point:
        """Where an attack will arrive, from where its kind usually does and where the object is bound."""

    def time_left(self, usual: float, lead: Point) -> float:
        """How soon it will arrive, from how long its kind usually takes from here and where the object is now."""

    def describe(self, start: Point, end: Point) -> str:
        """A name for the attack that takes the object this way, such as `down the left`."""

    def where(self, point: Point) -> str:
        """Such as `in the middle of the box`."""


class Strategist(Protocol):
    """Follows one match and says, in the game's own terms, what a side is doing as a whole."""

    tolerance: float = 0.05
    """`plans` are said again once their divergence from those last said adds up to this many nats over the samples."""
    hedge: float = 0.0
    """The share of the side's average plans in those that are said. It keeps them true while a message stands."""
    terse: bool = False
    """Whether changes of groups and tendencies wait for a message that is sent for another reason."""
    attacks: Attacks | None = None
    """Without these, a plan that is not labelled lasts the whole match."""

    def observe(self, scene: Scene) -> None:
        """Called on every frame, so it must be cheap."""
        return

    def sample(self, scene: Scene) -> None:
        """Called after `observe` on each frame that is a sample, before any of the questions below."""
        return

    def plans(self, side: int) -> dict[str, float]:
        """The probability of each of the game's own plans, for a side that has no learned ones."""
        return {}

    def foresee(self, side: int, variants: Sequence[tuple[float, Variant]]) -> None:
        """Told, before each `tendencies`, the probability of each variant of the side's plans."""
        return

    def tendencies(self, side: int) -> dict[str, Any]:
        """Standing habits, as words or coarse numbers. Asked once a sample, as `activity` is."""
        return {}

    def activity(self, side: int, group: Group) -> str | None:
        """What the side's members of a group are doing, such as `overloading the left wing`; None if idle."""
        return "keeping together" if sum(member == side for member, _ in group.members) > 1 else None
