"""The forward and backward pass of one member of a network, on a batch. It mirrors `models.learned.network.forward`."""

import numpy as np
from numpy.typing import NDArray

from ....models.frame import Floats
from ....models.learned.network import Network
from ....models.runtime.kernels import compiled


class Pass:
    """`member` has no axis for members. `keep` thins the hidden units, the same ones for all agents of an example."""

    def __init__(
        self, member: Network, state: Floats, agents: Floats, present: NDArray[np.bool_], keep: Floats | None = None
    ) -> None:
        self._member, self._state, self._agents = member, state, agents
        self._keep = np.ones((len(state), member.agent_in.shape[1]), np.float32) if keep is None else keep
        self._hidden = _product(agents, member.agent_in)
        _activate(self._hidden, _product(state, member.state_in), self._keep)
        self._pool, self._winners = _pool(self._hidden, present)
        self._summary = np.maximum(_product(self._pool, member.pool_summary) + _product(state, member.state_summary), 0)
        self._last = _product(self._hidden, member.agent_hidden)
        self._all = np.ones((len(state), self._last.shape[2]), np.float32)
        _activate(self._last, _product(self._summary, member.summary_hidden), self._all)
        self.state_outputs = _product(self._summary, member.state_out)
        self.agent_outputs = _product(self._last, member.agent_out)

    def gradients(self, by_state: Floats, by_agent: Floats) -> Network:
        """From the slope of the loss at each output to its slope at each weight."""
        member = self._member
        last = _back(by_agent, member.agent_out)
        last_sum = _gate(last, self._last, self._all)
        summary = (_back(by_state, member.state_out) + _back(last_sum, member.summary_hidden)) * (self._summary > 0)
        hidden = _back(last, member.agent_hidden)
        _unpool(hidden, _back(summary, member.pool_summary), self._winners)
        hidden_sum = _gate(hidden, self._hidden, self._keep)
        return Network(
            _slope(self._agents, hidden, hidden_sum),
            _slope(self._state, hidden_sum),
            _slope(self._state, summary),
            _slope(self._pool, summary),
            _slope(self._hidden, last, last_sum),
            _slope(self._summary, last_sum),
            _slope(self._last, by_agent),
            _slope(self._summary, by_state),
        )


def _flat(values: Floats) -> Floats:
    return values.reshape(-1, values.shape[-1])


def _product(inputs: Floats, weights: Floats) -> Floats:
    result = _flat(inputs) @ weights[:-1]
    result += weights[-1]
    return result.reshape(*inputs.shape[:-1], -1)


def _back(slopes: Floats, weights: Floats) -> Floats:
    return (_flat(slopes) @ weights[:-1].T).reshape(*slopes.shape[:-1], -1)


def _slope(inputs: Floats, slopes: Floats, summed: Floats | None = None) -> Floats:
    return np.vstack([_flat(inputs).T @ _flat(slopes), _flat(slopes if summed is None else summed).sum(axis=0)])


@compiled(nogil=True, fastmath=True)
def _activate(values: Floats, common: Floats, keep: Floats) -> None:
    for example in range(len(values)):
        for row in range(values.shape[1]):
            for unit in range(values.shape[2]):
                total = values[example, row, unit] + common[example, unit]
                values[example, row, unit] = max(total, np.float32(0)) * keep[example, unit]


@compiled(nogil=True, fastmath=True)
def _gate(slopes: Floats, values: Floats, keep: Floats) -> Floats:
    """Undo `_activate` in place, and return the sum over the agents."""
    summed = np.zeros(keep.shape, np.float32)
    for example in range(len(values)):
        for row in range(values.shape[1]):
            for unit in range(values.shape[2]):
                slopes[example, row, unit] *= keep[example, unit] * np.float32(values[example, row, unit] > 0)
                summed[example, unit] += slopes[example, row, unit]
    return summed


@compiled(nogil=True, fastmath=True)
def _pool(values: Floats, present: NDArray[np.bool_]) -> tuple[Floats, NDArray[np.int32]]:
    pool = np.zeros((len(values), values.shape[2]), np.float32)
    winners = np.full(pool.shape, -1, np.int32)
    for example in range(len(values)):
        for row in range(values.shape[1]):
            if present[example, row]:
                for unit in range(values.shape[2]):
                    higher = values[example, row, unit] > pool[example, unit]
                    winners[example, unit] = row if higher else winners[example, unit]
                    pool[example, unit] = max(pool[example, unit], values[example, row, unit])
    return pool, winners


@compiled(nogil=True)
def _unpool(slopes: Floats, pooled: Floats, winners: NDArray[np.int32]) -> None:
    for example in range(len(slopes)):
        for unit in range(slopes.shape[2]):
            if winners[example, unit] >= 0:
                slopes[example, winners[example, unit], unit] += pooled[example, unit]
