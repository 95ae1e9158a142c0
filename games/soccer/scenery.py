"""The pitch as a drawing."""

from ...models.scenery import Scenery, Shape
from . import pitch

LINE = "#cfe3d2"
MARGIN = 3.5
GOAL_DEPTH = 2.0


def _box(x0: float, x1: float, half_width: float) -> Shape:
    corners = [(x0, -half_width), (x1, -half_width), (x1, half_width), (x0, half_width)]
    return Shape([*corners, corners[0]], stroke=LINE)


def scenery() -> Scenery:
    length, width = pitch.HALF_LENGTH, pitch.HALF_WIDTH
    shapes = [
        _box(-length, length, width),
        Shape([(0, -width), (0, width)], stroke=LINE),
        Shape([(0, 0)], pitch.CENTRE_RADIUS, stroke=LINE),
    ]
    for end in (-1, 1):
        shapes += [
            _box(end * length, end * (length - pitch.BOX_LENGTH), pitch.BOX_HALF_WIDTH),
            _box(end * length, end * (length - pitch.GOAL_AREA_LENGTH), pitch.GOAL_AREA_HALF_WIDTH),
            _box(end * length, end * (length + GOAL_DEPTH), pitch.GOAL_HALF_WIDTH),
        ]
    return Scenery((-length - MARGIN, -width - MARGIN, length + MARGIN, width + MARGIN), "#1f4d33", shapes)
