"""Writing the detector's records."""

import numpy as np
from numpy.typing import NDArray

from ..inner import inner
from .state import NOBODY


@inner
def place(mark: np.record, moment: np.record, x: float, y: float) -> None:
    mark.time, mark.index, mark.x, mark.y = moment.time, moment.index, x, y


@inner
def settle(state: np.record, out: NDArray, player: int, name: int, origin: np.record, destination: np.record) -> None:
    """Add an action to the open chain."""
    action = out[state.settled]
    state.settled += 1
    action.player, action.name, action.target = player, name, NOBODY
    action.start, action.index, action.from_x, action.from_y = origin.time, origin.index, origin.x, origin.y
    action.end, action.to_x, action.to_y = destination.time, destination.x, destination.y
    action.chain, action.setting = state.chain, state.setting
