"""A tank battle's situation, in the concepts of its taxonomies."""

import math
from collections.abc import Iterator
from itertools import compress

import numpy as np

from ....models.action import Scene
from ....models.frame import PRESENT, VX, VY, X, Y
from ....models.taxonomy import Fact
from ..layout import COVER, GUN_RANGE, TOP_SPEED
from ..wording import SECTOR, sector
from .bearings import vectors
from .motion import DUG_IN, MOVING

FAST = 0.75 * TOP_SPEED
RANGES = np.array([GUN_RANGE / 2, GUN_RANGE, 2 * GUN_RANGE])
"""To the nearest enemy. They part the relations."""
CONCEPTS = {
    "position": [sector((2 * SECTOR * x, 2 * SECTOR * y)) for y in (-1, 0, 1) for x in (-1, 0, 1)],
    "speed": ["Halted", "Dug-in", "Slow", "Fast"],
    "relation": ["At-close-range", "At-long-range", "Near-the-enemy", "Far-from-the-enemy"],
}


def facts(scene: Scene, viewer: int) -> Iterator[Fact]:
    """Each says that some tank in that role is so."""
    present = scene.frame.agents[..., PRESENT] > 0
    for side, party in ((viewer, "own"), (1 - viewer, "opponent")):
        tanks, enemies = (scene.frame.agents[each, present[each]] for each in (side, 1 - side))
        roles = list(compress(scene.roles[side], present[side].tolist()))
        thirds = (tanks[:, :2] >= -SECTOR).astype(int) + (tanks[:, :2] > SECTOR)
        speeds = np.abs(vectors(tanks, VX, VY))
        gaps = (tanks[:, X, None] - enemies[:, X].copy()) ** 2 + (tanks[:, Y, None] - enemies[:, Y].copy()) ** 2
        codes = {
            "position": thirds @ (1, 3),
            "speed": np.where(speeds < MOVING, tanks[:, COVER] >= DUG_IN, 2 + (speeds > FAST)),
            "relation": RANGES.searchsorted(np.sqrt(gaps.min(axis=1, initial=math.inf))),
        }
        for kind, concepts in CONCEPTS.items():
            for role, code in dict.fromkeys(zip(roles, codes[kind].tolist(), strict=True)):
                yield Fact(party, role, kind, concepts[code])
