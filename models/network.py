"""A small neural network over a set of agents, as plain arrays, and its compiled forward pass.

Each agent's features and the state's give a hidden vector. Their maximum over the agents, with the state, gives a
summary. The state's outputs are read from the summary, and each agent's from its own vector and the summary.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from .frame import Floats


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


@njit(cache=True, fastmath=True)
def _add_product(total: Floats, inputs: Floats, weights: Floats) -> None:
    """Inputs beyond those that the weights know are ignored, so a stored network outlives new features."""
    known, width = len(weights) - 1, len(total)
    for column in range(width):
        total[column] += weights[known, column]
    for row in range(0, known - 3, 4):
        a, b, c, d = inputs[row], inputs[row + 1], inputs[row + 2], inputs[row + 3]
        for column in range(width):
            total[column] += (
                a * weights[row, column]
                + b * weights[row + 1, column]
                + c * weights[row + 2, column]
                + d * weights[row + 3, column]
            )
    for row in range(known - known % 4, known):
        for column in range(width):
            total[column] += inputs[row] * weights[row, column]


@njit(cache=True, fastmath=True)
def _rectify(values: Floats) -> None:
    for index in range(len(values)):
        values[index] = max(values[index], np.float32(0))
