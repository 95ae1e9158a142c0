"""Logistic regression on the evidence of legs."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...models.learned.calibration import Calibration
from ...models.learned.logistic import logistic

Judged = tuple[Mapping[str, float], bool]
"""A leg's evidence, and whether the leg was kept."""

ITERATIONS = 15
BIAS_PULL = 0.3
"""As a share of the weights' pull."""


def regress(legs: Sequence[Judged], start: Calibration, pull: float) -> Calibration:
    """Newton's method on the log loss, plus `pull` / 2 times the squared distance of the weights from `start`.

    >>> fitted = regress([({}, True)] * 300 + [({}, False)] * 100, Calibration({}), pull=0.01)
    >>> round(fitted.probability({}), 2)
    0.75
    """
    names = sorted({name for evidence, _ in legs for name in evidence})
    inputs = np.array([[*(evidence.get(name, 0.0) for name in names), 1.0] for evidence, _ in legs])
    kept = np.array([was_kept for _, was_kept in legs])
    prior = np.array([*(start.weights.get(name, 0.0) for name in names), start.bias])
    weights, pulls = np.zeros_like(prior), pull * np.array([1.0] * len(names) + [BIAS_PULL])
    for _ in range(ITERATIONS):
        said = logistic(inputs @ weights)
        slope = inputs.T @ (said - kept) + pulls * (weights - prior)
        curvature = inputs.T @ (inputs * (said * (1 - said))[:, None]) + np.diag(pulls)
        weights -= np.linalg.solve(curvature, slope)
    *values, bias = weights.round(3).tolist()
    return Calibration(dict(zip(names, values, strict=True)), bias, start.under_way)
