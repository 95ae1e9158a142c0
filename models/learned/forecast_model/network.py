"""A small neural network over a set of agents, as plain arrays. Training and live play run the same `forward`.

Each agent's features and the state's give a hidden vector. Their maximum over the agents, with the state, gives a
summary. The state's outputs are read from the summary, and each agent's from its own vector and the summary.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...frame import Floats

ZERO = np.float32(0)


class Network(NamedTuple):
    """Each matrix is [input, output], and named for the two layers that it joins."""

    agent_hidden: Floats
    state_hidden: Floats
    hidden_bias: Floats
    pool_summary: Floats
    state_summary: Floats
    summary_bias: Floats
    hidden_last: Floats
    summary_last: Floats
    last_bias: Floats
    last_each: Floats
    each_bias: Floats
    summary_whole: Floats
    whole_bias: Floats


class Layers(NamedTuple):
    """What `forward` works out. The layers that have a vector for each agent are [row, ..., unit]."""

    hidden: Floats
    pool: Floats
    summary: Floats
    last: Floats
    each: Floats
    """Each agent's outputs."""
    whole: Floats
    """The state's outputs."""


def forward(network: Network, state: Floats, agents: Floats, keep: NDArray | None = None) -> Layers:
    """`state` is [..., feature] and `agents` is [row, ..., feature], for one example or a batch of them.

    `keep` multiplies the hidden layer: it is 0 for an absent agent, and in training for a unit that is dropped.
    """
    hidden = product(agents, network.agent_hidden)
    hidden += np.dot(state, network.state_hidden) + network.hidden_bias
    np.maximum(hidden, ZERO, out=hidden)
    if keep is not None:
        hidden *= keep
    pool = np.maximum.reduce(hidden)
    summary = np.dot(pool, network.pool_summary) + np.dot(state, network.state_summary) + network.summary_bias
    np.maximum(summary, ZERO, out=summary)
    last = product(hidden, network.hidden_last)
    last += np.dot(summary, network.summary_last) + network.last_bias
    np.maximum(last, ZERO, out=last)
    each = product(last, network.last_each)
    each += network.each_bias
    return Layers(hidden, pool, summary, last, each, np.dot(summary, network.summary_whole) + network.whole_bias)


def product(rows: Floats, weights: Floats) -> Floats:
    """A matrix product along the last axis, in one call to BLAS however many axes there are."""
    if rows.ndim == 2:
        return np.dot(rows, weights)
    return np.dot(rows.reshape(-1, rows.shape[-1]), weights).reshape(*rows.shape[:-1], -1)
