"""The parts of the field, and what they are called."""

import math
from collections.abc import Mapping

from ...models.frame import Point
from .measuring.measures import Measures

ZONES = [f"{band}-{column}" for band in ("Top", "Middle", "Bottom") for column in ("left", "centre", "right")]
NEAR = 0.12
"""A point within this share of the span of a named place is at it."""
_WORDS = {"Top": "top", "Middle": "middle", "Bottom": "bottom", "Middle-centre": "centre"}
_OWN_WORDS = {
    "Top": "left flank",
    "Middle": "middle lane",
    "Bottom": "right flank",
    "Middle-left": "area round their start",
    "Middle-centre": "centre",
    "Middle-right": "area round the other side's start",
    **{
        f"{band}-{column}": f"{part} of the {flank} flank"
        for band, flank in (("Top", "left"), ("Bottom", "right"))
        for column, part in (("left", "near end"), ("centre", "middle"), ("right", "far end"))
    },
}


def concept(name: str) -> str:
    """A named place in the taxonomy, where it cannot clash with a zone."""
    return f"at {name}"


def zone_of(measures: Measures, point: Point) -> str:
    """The ninth of the field that a point of a side's own view is in."""
    left, top, right, bottom = measures.own_bounds
    column, band = 3 * (point[0] - left) / (right - left), 3 * (point[1] - top) / (bottom - top)
    return ZONES[3 * min(max(int(band), 0), 2) + min(max(int(column), 0), 2)]


def place_of(places: Mapping[str, Point], span: float, point: Point) -> str:
    """The name of the place that a point is at, or empty."""
    name = min(places, key=lambda name: math.dist(places[name], point), default="")
    return name if name and math.dist(places[name], point) < NEAR * span else ""


def zone_words(measures: Measures, zone: str) -> str | None:
    return (_OWN_WORDS if measures.changing else _WORDS).get(zone)
