"""Reading the forecast model of any playbook.

Those of playtell 0.1 hold a few narrow networks of today's shape, with fewer features and outputs. All of them are set
side by side with the general model in one wide network. Where both have an output they share it equally, and the
general model supplies the rest.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from ...frame import Floats
from . import heads
from .model import ForecastModel, Scales
from .network import Network

STORED_SHARE = 0.5
_AGENT_OUTPUTS = [
    (0, heads.ACTOR),
    (1, heads.GIVER),
    (2, heads.RECEIVER),
    (slice(3, 6), heads.ORIGIN),
    (slice(6, 9), heads.DESTINATION),
]
_STATE_OUTPUTS = [(0, heads.DANGER), (slice(2, 5), heads.OUTCOME)]
_ACTIONS = 5
"""Where the early networks have each output, and where it is now. Their logits of the actions begin at _ACTIONS."""


def stored_model(section: dict[str, Any], general: ForecastModel) -> ForecastModel:
    """The model in a playbook's section."""
    if "network" in section:
        return ForecastModel.from_data(section)
    members = len(section["agent_in"])
    stored = [_member(section, index, general, STORED_SHARE / members) for index in range(members)]
    new = general.network
    each, whole = (
        np.where(weights.any(axis=0), 1 - STORED_SHARE, 1).astype(np.float32)
        for weights in (stored[0].last_each, stored[0].summary_whole)
    )
    new = new._replace(last_each=new.last_each * each, each_bias=new.each_bias * each)
    new = new._replace(summary_whole=new.summary_whole * whole, whole_bias=new.whole_bias * whole)
    matches = sorted({*general.matches, *section["matches"]})
    return replace(general, network=side_by_side([new, *stored]), matches=matches)


def side_by_side(networks: list[Network]) -> Network:
    """One network whose outputs are the sums of theirs."""
    joined = {}
    for name, parts in zip(Network._fields, zip(*networks, strict=True), strict=True):
        if name in ("each_bias", "whole_bias"):
            joined[name] = np.sum(parts, axis=0)
        elif name in ("last_each", "summary_whole"):
            joined[name] = np.vstack(parts)
        elif name.startswith(("agent_", "state_")) or name.endswith("_bias"):
            joined[name] = np.hstack(parts)
        else:
            zeros = [[np.zeros((len(row), column.shape[1]), np.float32) for column in parts] for row in parts]
            joined[name] = np.block([[*row[:at], parts[at], *row[at + 1 :]] for at, row in enumerate(zeros)])
    return Network(**joined)


def _member(section: dict[str, Any], index: int, general: ForecastModel, share: float) -> Network:
    """Each stored array is [member, input, output], and ends with a row of biases."""

    def layer(name: str) -> Floats:
        return np.array(section[name][index], np.float32)

    agent_in = _rescaled(layer("agent_in"), Scales(*section["agent_norm"]), general.agent_scales)
    state_in, state_summary = (
        _rescaled(layer(name), Scales(*section["state_norm"]), general.state_scales)
        for name in ("state_in", "state_summary")
    )
    actions = slice(_ACTIONS, None), heads.choices(layer("state_out").shape[1] - _ACTIONS)[0]
    each = _moved(share * layer("agent_out"), _AGENT_OUTPUTS, len(general.network.each_bias))
    whole = _moved(share * layer("state_out"), [*_STATE_OUTPUTS, actions], len(general.network.whole_bias))
    return Network(
        *_joined(agent_in, state_in),
        *_joined(layer("pool_summary"), state_summary),
        *_joined(layer("agent_hidden"), layer("summary_hidden")),
        *_joined(each),
        *_joined(whole),
    )


def _rescaled(weights: Floats, old: Scales, new: Scales) -> Floats:
    """The same layer, for features that are standardised by `new`, and of which there may be more."""
    known, result = len(old.means), np.zeros((len(new.means) + 1, weights.shape[1]), np.float32)
    result[:known] = weights[:-1] * (new.spreads[:known] / old.spreads)[:, None]
    result[-1] = weights[-1] + (new.means[:known] - old.means) / old.spreads @ weights[:-1]
    return result


def _moved(weights: Floats, moves: list[Any], outputs: int) -> Floats:
    result = np.zeros((len(weights), outputs), np.float32)
    for old, new in moves:
        result[:, new] = weights[:, old]
    return result


def _joined(*layers: Floats) -> list[Floats]:
    """The matrices that feed one layer, and then the sum of their biases."""
    return [*(layer[:-1] for layer in layers), np.sum([layer[-1] for layer in layers], axis=0)]
