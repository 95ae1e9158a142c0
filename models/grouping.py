"""Groups of agents that act together, and how a game wants them found and described."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from .action import Scene
from .frame import Floats, Point

if TYPE_CHECKING:
    from .learned.plan import Variant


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
    """The most groups are chosen whose rotation cost is within this of the least. More tolerance gives finer groups."""
    hold: int = 3
    """Smoothing: the samples for which an agent must stay in another group before it counts as having moved."""


@dataclass(frozen=True, slots=True)
class Group:
    id: int
    members: Sequence[tuple[int, int]]
    """Side and number."""
    since: int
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
    together: bool = False
    """Whether the members of a group go together. Otherwise each agent has a route of its own."""


class NextStep(NamedTuple):
    """The manoeuvre that a side's likeliest plan has next."""

    what: str
    where: str
    at: Point
    """In the source's coordinates."""
    time: float


class Strategist(Protocol):
    """Follows one match and says, in the game's own terms, what a side is doing as a whole."""

    drift: float = 0.1
    """How far a plan's probability must move to be said again, if it is near a half. Near 0 and 1 less will do."""
    groups_are_news: bool = True
    """Whether a change in what the groups are doing is worth a message."""

    def observe(self, scene: Scene) -> None:
        """Called on every frame, so it must be cheap."""
        return

    def plans(self, side: int) -> dict[str, float]:
        """The probability of each plan. Asked on every frame."""
        return {}

    def foresee(self, side: int, variants: Sequence[tuple[float, "Variant"]]) -> None:
        """Told, before each `tendencies`, the probability of each variant of the side's plans."""
        return

    def tendencies(self, side: int) -> dict[str, Any]:
        """Standing habits, as words or coarse numbers. Asked once a sample, as `activity` is."""
        return {}

    def activity(self, side: int, group: Group) -> str | None:
        """What the side's members of a group are doing, such as `overloading the left wing`; None if idle."""
        return "keeping together" if sum(member == side for member, _ in group.members) > 1 else None
