"""What a side is expected to do next."""

from dataclasses import dataclass, field

from .frame import Point


@dataclass(slots=True)
class Forecast:
    """Positions are in the source's own coordinates."""

    agent: int | None
    """Who acts next."""
    actions: dict[str, float]
    origin: Point | None = None
    """Where the next hand-over, such as a pass, is expected to start."""
    destination: Point | None = None
    receivers: dict[int, float] = field(default_factory=dict)
    danger: float | None = None
