"""What a tank frame's `context` holds: the ground and the rules, which both sides know. Never the seed or the plan."""

import base64
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from .layout import HALF_MAP, NODES

Coordinate = Annotated[float, msgspec.Meta(ge=-HALF_MAP, le=HALF_MAP)]
FLATTEST = 60.0
"""The least range of heights, in metres, that a relief's 256 levels span."""


class Context(msgspec.Struct, frozen=True):
    map: str = ""
    relief: str = ""
    """Base64 of one byte for each node of the heightmap, row by row from the north-west."""
    attacker: Annotated[int, msgspec.Meta(ge=0, le=1)] | None = None
    """The side that must cross the goal line, if there is one."""
    goal_y: Coordinate | None = None
    lookouts: list[tuple[Coordinate, Coordinate]] = msgspec.field(default_factory=list)
    """Blue's, in a battle under fog."""

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> Context:
        """Frames may come from any program, and a context that is not like ours counts as none."""
        try:
            return msgspec.convert(dict(data), cls)
        except msgspec.ValidationError:
            return cls()

    def to_data(self) -> dict[str, Any]:
        return msgspec.structs.asdict(self)

    def relief_rows(self) -> list[list[int]]:
        try:
            return np.frombuffer(base64.b64decode(self.relief), np.uint8).reshape(NODES, NODES).tolist()
        except ValueError:
            return []


def encode_relief(heights: NDArray[np.float64]) -> str:
    middle, span = (heights.max() + heights.min()) / 2, max(np.ptp(heights), FLATTEST)
    return base64.b64encode(np.rint(((heights - middle) / span + 0.5) * 255).astype(np.uint8).tobytes()).decode()
