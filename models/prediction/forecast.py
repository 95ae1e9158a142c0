"""What a side is expected to do next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..frame import Point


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
    """For the side's next completed hand-over that has not yet begun, likeliest first."""
    danger: float | None = None
    """The probability of an attempt to score soon."""
    passer: int | None = None
    """Who makes that hand-over."""
    outcomes: dict[str, float] = field(default_factory=dict)
    """What the side's chain yields next: each kind of decisive action, or `neither`."""
    later: float = 0.0
    """The probability that this action, if it comes, is still `heads.NOTICE` ticks away or more."""
    prospects: Callable[[Prospect | None], list[Prospect]] | None = None
    """Given None, the side's next decisive action. Given a hand-over from that list, the action after it, with
    probabilities that take the hand-over as made. Likeliest first."""

    @property
    def receiver(self) -> int | None:
        return next(iter(self.receivers), None)
