"""How a game supplies forecast features."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .action import Scene
from .frame import Floats


class View(NamedTuple):
    """One side's features in one frame. A later release may add columns, but never changes one."""

    state: Floats
    agents: Floats
    """[row, feature]."""
    present: NDArray[np.bool_]
    places: NDArray[np.float64]
    """[row, 2]: where each agent is expected to be, in the source's coordinates."""
    axes: NDArray[np.float64]
    """The signs that turn an offset in the features' coordinates into one in the source's, and back."""


class Watcher(Protocol):
    """Follows one match."""

    def observe(self, scene: Scene) -> None:
        """Called on every frame."""

    def view(self, side: int) -> View:
        """The features of the last frame. Asking changes nothing."""


class Forecasting(Protocol):
    """A game's own forecast features, and the general model that was learned on them."""

    actions: Sequence[str]
    """The names of the actions that are links of a chain."""
    passes: Sequence[str]
    shots: Sequence[str]
    horizon: int
    """How many ticks `danger` looks ahead."""

    def watcher(self) -> Watcher:
        """A new watcher, for one match."""
