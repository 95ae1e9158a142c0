"""The networks with the scales of their features, as playbooks and the general model's file hold them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...frame import Floats
from ...io.fileformat import FileFormat
from .network import Network

SECTION = "forecast"
FORMAT = FileFormat("general model", b"playtell general model\n", format=2, max_bytes=1 << 28, writer="refit general")
LIMIT = np.float32(5)
"""Standardised features are cut off here, so that a situation unlike any in training cannot run away."""


class Scales(NamedTuple):
    """Each feature's mean and spread in training."""

    means: Floats
    spreads: Floats

    def standardise(self, features: NDArray) -> Floats:
        """Later columns are dropped, so a model outlives new features. What is not a number becomes -LIMIT."""
        result = features[..., : len(self.means)] - self.means
        result /= self.spreads
        return np.fmin(np.fmax(result, -LIMIT, out=result), LIMIT, out=result)


@dataclass
class ForecastModel:
    """A playbook holds a whole one, so it does not depend on the general model that it began from."""

    state_scales: Scales
    agent_scales: Scales
    network: Network
    router: Network | None
    """Its outputs are the routes alone. There are far more examples of routes than of hand-overs, so it is fitted
    more closely than `network` can be. Without it, `network` supplies rougher routes."""
    matches: list[int]
    """A mark of each side of each match that it has learned from (`MatchRecord.mark`)."""

    def to_data(self) -> dict[str, Any]:
        return {
            "state_scales": np.array(self.state_scales),
            "agent_scales": np.array(self.agent_scales),
            "network": _packed(self.network),
            "router": self.router and _packed(self.router),
            "matches": self.matches,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> ForecastModel:
        networks = _unpacked(data["network"]), data["router"] and _unpacked(data["router"])
        return cls(Scales(*data["state_scales"]), Scales(*data["agent_scales"]), *networks, data["matches"])


def _packed(network: Network) -> dict[str, NDArray]:
    return {name: weights.astype(np.float16) for name, weights in network._asdict().items()}


def _unpacked(layers: dict[str, NDArray]) -> Network:
    return Network(*(layers[name].astype(np.float32) for name in Network._fields))


@cache
def load_general(path: Path) -> ForecastModel:
    return ForecastModel.from_data(FORMAT.unpack(path.read_bytes(), dict[str, Any], path))
