"""What a side is expected to do next."""

from dataclasses import dataclass, field

from .frame import Point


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

    @property
    def passer(self) -> int | None:
        return next(iter(self.passers), None)

    @property
    def receiver(self) -> int | None:
        return next(iter(self.receivers), None)
