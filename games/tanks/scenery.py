"""The battlefield as a drawing."""

from collections.abc import Mapping
from typing import Any

from ...models.scenery import Scenery, Shape
from .context import Context
from .layout import HALF_MAP, LANDMARKS

GROUND = "#3b4430"
GOAL_LINE = "#e8d9a0"
LOOKOUT_RADIUS = 150.0


def scenery(data: Mapping[str, Any]) -> Scenery:
    context = Context.of(data)
    y = context.goal_y
    shapes = [] if y is None else [Shape([(-HALF_MAP, y), (HALF_MAP, y)], stroke=GOAL_LINE)]
    shapes += [Shape([at], label=name.capitalize()) for name, at in LANDMARKS.get(context.map, {}).items()]
    shapes += [Shape([at], LOOKOUT_RADIUS, stroke=GOAL_LINE, label="Lookout") for at in context.lookouts]
    return Scenery((-HALF_MAP, -HALF_MAP, HALF_MAP, HALF_MAP), GROUND, shapes, context.relief_rows())
