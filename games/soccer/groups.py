"""Soccer's settings and events for segmentation."""

from ...models.action import Scene
from ...models.frame import Event
from ...models.grouping import Grouping

GROUPING = Grouping(sigma=10.0, every=5)


def interactions(scene: Scene) -> list[Event]:
    return []
