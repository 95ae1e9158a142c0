"""What the dashboard and the report draw behind the agents."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Shape:
    """A line through `points`, or with a `radius` a circle about the only point."""

    points: list[tuple[float, float]]
    radius: float = 0.0
    stroke: str = ""
    fill: str = ""
    """A CSS colour. A filled line is closed."""
    label: str = ""
    """A name, written at the middle of its points, or near the top of a circle."""


@dataclass(frozen=True)
class Scenery:
    bounds: tuple[float, float, float, float]
    """Left, top, right and bottom, in the game's coordinates. y grows down the screen."""
    background: str = "#27313a"
    shapes: list[Shape] = field(default_factory=list)
    relief: list[list[int]] = field(default_factory=list)
    """Optional rows of heights from 0 to 255, top row first, stretched over the bounds."""
    edges: Literal["fixed", "soft", "unknown"] = "fixed"
    """A live view grows past soft bounds when agents do. Where they are unknown, it fits the agents alone."""
