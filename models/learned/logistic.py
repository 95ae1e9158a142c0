"""Between scores and probabilities."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

SUREST = 1e-4
"""`logit` takes no probability to be nearer than this to 0 or 1."""


def logistic(score: Any) -> Any:
    """The probability that a logit stands for. It takes a number or an array, and never overflows.

    >>> logistic(0.0), round(logistic(logit(0.9)), 6)
    (0.5, 0.9)
    """
    return 0.5 + 0.5 * (np.tanh if isinstance(score, np.ndarray) else math.tanh)(score / 2)


def logit(probability: float) -> float:
    probability = min(max(probability, SUREST), 1 - SUREST)
    return math.log(probability / (1 - probability))


def softmax(scores: NDArray) -> NDArray:
    """The probabilities that the logits along the last axis stand for.

    >>> softmax(np.log([1.0, 3.0])).round(2).tolist()
    [0.25, 0.75]
    """
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
