"""A small neural network over a set of agents, as plain arrays, and its compiled forward pass.

Each agent's features and the state's give a hidden vector. Their maximum over the agents, with the state, gives a
summary. The state's outputs are read from the summary, and each agent's from its own vector and the summary.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..frame import Floats
from ..runtime.kernels import compiled

LIMIT = 5.0
"""Standardised features are cut off here, so that a situation unlike any in training cannot run away."""


class Network(NamedTuple):
    """An ensemble, whose outputs are averaged. Each array is [member, input, output], and ends with a row of biases."""

    agent_in: Floats
    state_in: Floats
    state_summary: Floats
    pool_summary: Floats
    agent_hidden: Floats
    summary_hidden: Floats
    agent_out: Floats
    state_out: Floats


@compiled(nogil=True)
def standardise(features: Floats, norm: Floats) -> Floats:
    """`norm` is a row of means and a row of spreads. Later columns are dropped, so a model outlives new features."""
    result = np.empty((len(features), norm.shape[1]), np.float32)
    for row in range(len(features)):
        for column in range(norm.shape[1]):
            result[row, column] = min(max((features[row, column] - norm[0, column]) / norm[1, column], -LIMIT), LIMIT)
    return result


@compiled(fastmath=True)
def forward(network: Network, state: Floats, agents: Floats, present: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """The state's outputs as one row, and a row for each agent. `state` is one row, and all is standardised."""
    members = len(network.agent_in)
    state_outputs = np.zeros((1, network.state_out.shape[2]), np.float32)
    agent_outputs = np.zeros((len(agents), network.agent_out.shape[2]), np.float32)
    for member in range(members):
        hidden = _layer(agents, network.agent_in[member], state, network.state_in[member])
        pool = np.zeros((1, hidden.shape[1]), np.float32)
        for row in range(len(agents)):
            if present[row]:
                for column in range(hidden.shape[1]):
                    pool[0, column] = max(pool[0, column], hidden[row, column])
        summary = _layer(pool, network.pool_summary[member], state, network.state_summary[member])
        last = _layer(hidden, network.agent_hidden[member], summary, network.summary_hidden[member])
        _add(state_outputs, _product(summary, network.state_out[member]), 1 / members)
        _add(agent_outputs, _product(last, network.agent_out[member]), 1 / members)
    return state_outputs, agent_outputs


@compiled(fastmath=True)
def _layer(rows: Floats, weights: Floats, shared: Floats, shared_weights: Floats) -> Floats:
    result, common = _product(rows, weights), _product(shared, shared_weights)
    for row in range(len(result)):
        for column in range(result.shape[1]):
            result[row, column] = max(result[row, column] + common[0, column], np.float32(0))
    return result


@compiled(fastmath=True)
def _product(rows: Floats, weights: Floats) -> Floats:
    result = np.dot(rows, weights[:-1])
    for row in range(len(result)):
        for column in range(result.shape[1]):
            result[row, column] += weights[-1, column]
    return result


@compiled(fastmath=True)
def _add(total: Floats, part: Floats, share: float) -> None:
    for row in range(len(total)):
        for column in range(total.shape[1]):
            total[row, column] += share * part[row, column]
