"""The pitch as a drawing."""

import math

from ...models.scenery import Scenery, Shape
from . import pitch

GRASS = "#17402b"
MOWN = "#1a4730"
LINE = "#cfe3d2"
MARGIN = 3.0
GOAL_DEPTH = 2.0
PENALTY_SPOT = 11.0
STRIPES = 14


def _box(x0: float, x1: float, half_width: float, stroke: str = LINE, fill: str = "") -> Shape:
    corners = [(x0, -half_width), (x1, -half_width), (x1, half_width), (x0, half_width)]
    return Shape([*corners, corners[0]], stroke=stroke, fill=fill)


def _penalty_arc(end: int) -> Shape:
    spot, radius = pitch.HALF_LENGTH - PENALTY_SPOT, pitch.CENTRE_RADIUS
    angles = [math.acos((pitch.BOX_LENGTH - PENALTY_SPOT) / radius) * step / 6 for step in range(-6, 7)]
    return Shape([(end * (spot - radius * math.cos(a)), radius * math.sin(a)) for a in angles], stroke=LINE)


def scenery() -> Scenery:
    length, width = pitch.HALF_LENGTH, pitch.HALF_WIDTH
    stripe = 2 * length / STRIPES
    shapes = [_box(n * stripe - length, (n + 1) * stripe - length, width, "", MOWN) for n in range(0, STRIPES, 2)]
    shapes += [
        _box(-length, length, width),
        Shape([(0, -width), (0, width)], stroke=LINE),
        Shape([(0, 0)], pitch.CENTRE_RADIUS, stroke=LINE),
    ]
    for end in (-1, 1):
        shapes += [
            _box(end * length, end * (length - pitch.BOX_LENGTH), pitch.BOX_HALF_WIDTH),
            _box(end * length, end * (length - pitch.GOAL_AREA_LENGTH), pitch.GOAL_AREA_HALF_WIDTH),
            _box(end * length, end * (length + GOAL_DEPTH), pitch.GOAL_HALF_WIDTH, fill="#ffffff22"),
            _penalty_arc(end),
        ]
    return Scenery((-length - MARGIN, -width - MARGIN, length + MARGIN, width + MARGIN), GRASS, shapes)
