"""The situation, as the places, speed and nearness of each side's units."""

from collections.abc import Callable, Iterator

import numpy as np

from ....models.action import Scene
from ....models.frame import PRESENT, VX, VY, Point
from ....models.taxonomy import Fact
from ..measuring.measures import Measures

MOST_UNITS = 32
"""Of a larger side, an even sample speaks for the rest."""
NEAR = 0.2
"""A share of the span."""
MOVING = 0.4
"""A share of the pace."""


def facts(scene: Scene, side: int, measures: Measures, where: Callable[[Point], list[str]]) -> Iterator[Fact]:
    """`where` gives the concepts of a position in the source's coordinates."""
    present = [np.flatnonzero(agents[:, PRESENT]) for agents in scene.frame.agents]
    rows = [seen[:: len(seen) // MOST_UNITS + 1] for seen in present]
    for party, own in (("own", side), ("opponent", 1 - side)):
        units, others = scene.frame.agents[own, rows[own]], scene.frame.agents[1 - own, rows[1 - own]]
        apart = np.linalg.norm(units[:, None, :2] - others[:, :2], axis=2).min(axis=1, initial=np.inf)
        moving = np.hypot(units[:, VX], units[:, VY]) > MOVING * measures.pace
        for row, (x, y), near, moves in zip(
            rows[own].tolist(), units[:, :2].tolist(), apart < NEAR * measures.span, moving, strict=True
        ):
            role = scene.roles[own][row]
            yield from (Fact(party, role, "position", concept) for concept in where((x, y)))
            yield Fact(party, role, "speed", "Moving" if moves else "Still")
            yield Fact(party, role, "relation", "Near-the-other-side" if near else "Far-from-the-other-side")
