"""What a game supplies so that its forecasts can be learned."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ...action import Scene
from ...frame import Doubles, Floats


class View(NamedTuple):
    """One side's features in one frame. A later release may add columns, but never changes one."""

    state: Floats
    agents: Floats
    """[row, feature]."""
    present: NDArray[np.bool_]
    places: Doubles
    """[row, 2]: where each agent is expected to be at the next action, in the source's coordinates."""
    axes: tuple[float, float]
    """The signs that turn an offset in the features' coordinates into one in the source's, and back."""


class Watcher(Protocol):
    """Follows one match."""

    def observe(self, scene: Scene) -> None:
        """Called on every frame."""

    def about_to_act(self, side: int) -> bool:
        """Whether the side may act within a few ticks. Only then is its forecast made anew on every frame."""

    def view(self, side: int) -> View:
        """The features of the last frame. Asking changes nothing."""


class Forecasting(Protocol):
    """A game's own forecast features, and the general model that was learned on them."""

    actions: Sequence[str]
    """The names of the actions that are links of a chain."""
    handovers: Sequence[str]
    """Those after which a team-mate has control."""
    attempts: Sequence[str]
    """Those that try to score."""
    kinds: tuple[str, str]
    """What the game calls a hand-over and an attempt (`Game.call_kind`)."""
    plans: Sequence[str]
    """The ways in which a chain can go, for the side that has it and for the other."""
    horizon: int
    """How many ticks `danger` looks ahead."""
    general: Path
    """The file of the general model."""

    def watcher(self) -> Watcher:
        """A new watcher, for one match."""

    def plans_followed(self, scenes: Sequence[Scene], side: int) -> NDArray[np.int64]:
        """For each scene of a whole match, the index of the plan that the side went on to follow, or -1."""
