"""How a game supplies forecast features, and the model that is learned on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..action import Scene
from ..frame import Floats
from ..io.fileformat import FileFormat
from .network import Network

SECTION = "forecast"
FORMAT = FileFormat("general model", b"playtell general model\n", format=1, max_bytes=1 << 28, writer="refit general")

ACTOR, PASSER, RECEIVER, ORIGIN, DESTINATION, AGENT_OUTPUTS = 0, 1, 2, 3, 6, 9
"""An agent's outputs: three logits, then for each place its offset and the logarithm of its mean error."""
DANGER, LATER, OUTCOME, ACTION = 0, 1, 2, 5
"""The state's outputs: two logits, then logits for the outcomes and for the actions."""
OUTCOMES = ("pass", "shot", "neither")
NOTICE = 10
"""The ticks that `Forecast.later` is about."""
REACH = 5.0
"""The length, in the game's units, in which places are learned."""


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
    general: Path
    """The file of the general model."""

    def watcher(self) -> Watcher:
        """A new watcher, for one match."""


@dataclass
class ForecastModel:
    """A playbook holds a whole one, so it does not depend on the general model that it began from."""

    state_norm: Floats
    agent_norm: Floats
    """A row of means and a row of spreads."""
    network: Network
    matches: list[int]
    """A mark of each side of each match that it has learned from (`MatchRecord.mark`)."""

    def to_data(self) -> dict[str, Any]:
        layers = {name: weights.astype(np.float16) for name, weights in self.network._asdict().items()}
        return {"state_norm": self.state_norm, "agent_norm": self.agent_norm, "matches": self.matches, **layers}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "ForecastModel":
        network = Network(*(data[name].astype(np.float32) for name in Network._fields))
        return cls(data["state_norm"], data["agent_norm"], network, data["matches"])


@cache
def load_general(path: Path) -> ForecastModel:
    return ForecastModel.from_data(FORMAT.unpack(path.read_bytes(), dict[str, Any], path))
