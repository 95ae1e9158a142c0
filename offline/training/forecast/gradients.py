"""The backward pass of `network.forward`, on a batch."""

import numpy as np

from ....models.frame import Floats
from ....models.learned.forecast_model.network import Layers, Network, product


def backward(
    network: Network, state: Floats, agents: Floats, keep: Floats, layers: Layers, by_each: Floats, by_whole: Floats
) -> Network:
    """From the slope of the loss at each output to its slope at each weight. The rest is as `forward` had it."""
    by_last = product(by_each, network.last_each.T)
    by_last *= layers.last > 0
    by_all_last = by_last.sum(axis=0)
    by_summary = (by_whole @ network.summary_whole.T + by_all_last @ network.summary_last.T) * (layers.summary > 0)
    by_hidden = product(by_last, network.hidden_last.T)
    by_hidden += (layers.hidden == layers.pool) * (by_summary @ network.pool_summary.T)
    by_hidden *= keep
    by_hidden *= layers.hidden > 0
    by_all_hidden = by_hidden.sum(axis=0)
    return Network(
        agent_hidden=_flat(agents).T @ _flat(by_hidden),
        state_hidden=state.T @ by_all_hidden,
        hidden_bias=by_all_hidden.sum(axis=0),
        pool_summary=layers.pool.T @ by_summary,
        state_summary=state.T @ by_summary,
        summary_bias=by_summary.sum(axis=0),
        hidden_last=_flat(layers.hidden).T @ _flat(by_last),
        summary_last=layers.summary.T @ by_all_last,
        last_bias=by_all_last.sum(axis=0),
        last_each=_flat(layers.last).T @ _flat(by_each),
        each_bias=by_each.sum(axis=0).sum(axis=0),
        summary_whole=layers.summary.T @ by_whole,
        whole_bias=by_whole.sum(axis=0),
    )


def _flat(values: Floats) -> Floats:
    return np.reshape(values, (-1, values.shape[-1]))
