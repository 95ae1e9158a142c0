"""Fitting a forecast model: the general one from nothing, and a team's from the general one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ....models.learned.forecast_model import Forecasting, ForecastModel, heads
from ....models.learned.forecast_model.model import Scales
from ....models.learned.forecast_model.network import Network, forward
from .descent import Descent
from .gradients import backward
from .labels import Columns
from .loss import loss

BATCH = 256
LEAST_SPREAD = 0.02
SCALE_SAMPLE = 7
"""The scales of the features are taken from one example in so many."""


@dataclass(frozen=True)
class Schedule:
    """How a network is fitted. Weights decay towards those that a team's fit began from, or else towards zero."""

    epochs: float
    rate: float
    decay: float
    dropout: float = 0.2
    noise: float = 0.3
    """The spread of the noise on standardised features."""
    most_steps: int = 1 << 30
    widths: tuple[int, int, int] = (128, 96, 64)
    """Of a new network's hidden layer, summary and last layer."""


GENERAL = Schedule(epochs=14, rate=4e-3, decay=0.5)
QUICK = Schedule(epochs=6, rate=8e-3, decay=0.5, most_steps=300, widths=(64, 48, 32))
"""A general model that takes a second or two."""
TEAM = Schedule(epochs=3, rate=1e-3, decay=2.0, most_steps=300)


def fit_general(
    forecasting: Forecasting, examples: Columns, marks: Sequence[int], schedule: Schedule = GENERAL
) -> ForecastModel:
    sample = {name: examples[name][::SCALE_SAMPLE] for name in ("state", "agents", "present")}
    state_scales, agent_scales = _scales(sample["state"]), _scales(sample["agents"][sample["present"]])
    state, agents, (hidden, summary, last) = len(state_scales.means), len(agent_scales.means), schedule.widths
    each, whole = heads.AGENT_OUTPUTS, heads.STATE_OUTPUTS + len(forecasting.actions) + len(forecasting.plans)
    layers = [((agents, state), hidden), ((hidden, state), summary), ((hidden, summary), last)]
    random, weights = np.random.default_rng(0), []
    for inputs, width in [*layers, ((last,), each), ((summary,), whole)]:
        weights += [*(random.normal(0, 0.5 / math.sqrt(rows), (rows, width)) for rows in inputs), np.zeros(width)]
    network = Network(*(layer.astype(np.float32) for layer in weights))
    start = ForecastModel(state_scales, agent_scales, network, list(marks))
    return _fit(forecasting, start, examples, schedule, anchored=False)


def adapt(
    forecasting: Forecasting, general: ForecastModel, examples: Columns, marks: Sequence[int], schedule: Schedule = TEAM
) -> ForecastModel:
    fitted = _fit(forecasting, general, examples, schedule, anchored=True)
    return replace(fitted, matches=sorted({*general.matches, *marks}))


def _scales(rows: NDArray) -> Scales:
    means, spreads = rows.mean(axis=0, dtype=float), np.maximum(rows.std(axis=0, dtype=float), LEAST_SPREAD)
    return Scales(means.astype(np.float32), spreads.astype(np.float32))


def _fit(
    forecasting: Forecasting, start: ForecastModel, examples: Columns, schedule: Schedule, anchored: bool
) -> ForecastModel:
    random, count = np.random.default_rng(0), len(examples["state"])
    steps = min(math.ceil(schedule.epochs * count / BATCH), schedule.most_steps)
    order = np.concatenate([random.permutation(count) for _ in range(math.ceil(steps * BATCH / count))])
    examples = examples | {
        "state": start.state_scales.standardise(examples["state"]),
        "agents": start.agent_scales.standardise(examples["agents"]),
    }
    descent = Descent(start.network, steps, schedule.rate, schedule.decay, anchored)
    # Drawing noise afresh would take longer than the step, so each batch takes a window of one draw.
    noise = schedule.noise * random.standard_normal(4 * BATCH * examples["agents"][0].size, np.float32)

    def noisy(features: NDArray) -> NDArray:
        first = random.integers(len(noise) - features.size)
        return np.add(noise[first : first + features.size].reshape(features.shape), features, order="C")

    for rows in order[: steps * BATCH].reshape(steps, BATCH):
        batch = {name: column.take(rows, axis=0) for name, column in examples.items()}
        state, agents, network = noisy(batch["state"]), noisy(batch["agents"].swapaxes(0, 1)), descent.network
        kept = random.random((BATCH, len(network.hidden_bias)), np.float32) >= schedule.dropout
        keep = np.divide(kept, 1 - schedule.dropout, dtype=np.float32)
        if not batch["present"].all():
            keep = keep * batch["present"].T[..., None]
        layers = forward(network, state, agents, keep)
        _, by_each, by_whole = loss(layers.each, layers.whole, batch, len(forecasting.actions))
        descent.step(backward(network, state, agents, keep, layers, by_each, by_whole))
    return replace(start, network=descent.network)
