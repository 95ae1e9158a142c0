"""Fitting a forecast model: the general one from nothing, and a team's from the general one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ....models.frame import Floats
from ....models.learned.forecast_model import Forecasting, ForecastModel, heads
from ....models.learned.forecast_model.model import Scales
from ....models.learned.forecast_model.network import Network, forward
from .descent import Descent
from .examples import joined
from .gradients import backward
from .labels import Columns
from .loss import Loss, loss, route_loss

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
    router: Schedule | None = None
    """How the model's router is fitted, if at all."""


GENERAL_ROUTER = Schedule(epochs=14, rate=5e-3, decay=0.2, dropout=0, noise=0.1, widths=(160, 96, 128))
GENERAL = Schedule(epochs=16, rate=4e-3, decay=0.6, router=GENERAL_ROUTER)
QUICK = Schedule(epochs=6, rate=8e-3, decay=0.5, most_steps=300, widths=(64, 48, 32))
"""A general model that takes a second or two."""
TEAM_ROUTER = Schedule(epochs=3, rate=1.5e-3, decay=1.0, dropout=0, noise=0.05, most_steps=150)
TEAM = Schedule(epochs=1, rate=1e-3, decay=2.0, most_steps=300, router=TEAM_ROUTER)
NEW_REPEATS = 5
"""How often a team's fit goes over a match that is new to the general model. Going over the others as often would
learn their hand-overs by heart."""


def fit_general(
    forecasting: Forecasting, examples: Columns, marks: Sequence[int], schedule: Schedule = GENERAL
) -> ForecastModel:
    sample = {name: examples[name][::SCALE_SAMPLE] for name in ("state", "agents", "present")}
    scales = _scales(sample["state"]), _scales(sample["agents"][sample["present"]])
    inputs, route = (len(scales[0].means), len(scales[1].means)), 2 * len(heads.AHEAD)
    whole = heads.STATE_OUTPUTS + len(forecasting.actions) + len(forecasting.plans)
    network = _new_network(*inputs, *schedule.widths, heads.AGENT_OUTPUTS, whole)
    router = _new_network(*inputs, *schedule.router.widths, route, route) if schedule.router else None
    return _fit(
        forecasting, ForecastModel(*scales, network, router, list(marks)), examples, 1, schedule, anchored=False
    )


def adapt(
    forecasting: Forecasting,
    general: ForecastModel,
    matches: Sequence[Columns],
    marks: Sequence[int],
    schedule: Schedule = TEAM,
) -> ForecastModel:
    """From a team's examples in each of its matches."""
    repeats = np.where(np.isin(marks, general.matches), 1, NEW_REPEATS).repeat([len(one["state"]) for one in matches])
    fitted = _fit(forecasting, general, joined(matches), repeats, schedule, anchored=True)
    return replace(fitted, matches=sorted({*general.matches, *marks}))


def _new_network(state: int, agent: int, hidden: int, summary: int, last: int, each: int, whole: int) -> Network:
    """From the size of each input, layer and output."""
    layers = [((agent, state), hidden), ((hidden, state), summary), ((hidden, summary), last)]
    random, weights = np.random.default_rng(0), []
    for inputs, width in [*layers, ((last,), each), ((summary,), whole)]:
        weights += [*(random.normal(0, 0.5 / math.sqrt(rows), (rows, width)) for rows in inputs), np.zeros(width)]
    return Network(*(layer.astype(np.float32) for layer in weights))


def _scales(rows: NDArray) -> Scales:
    means, spreads = rows.mean(axis=0, dtype=float), np.maximum(rows.std(axis=0, dtype=float), LEAST_SPREAD)
    return Scales(means.astype(np.float32), spreads.astype(np.float32))


def _fit(
    forecasting: Forecasting,
    start: ForecastModel,
    examples: Columns,
    repeats: NDArray[np.int64] | int,
    schedule: Schedule,
    anchored: bool,
) -> ForecastModel:
    """`repeats` is how often an epoch of the network goes over each example."""
    examples = examples | {
        "state": start.state_scales.standardise(examples["state"]),
        "agents": start.agent_scales.standardise(examples["agents"]),
    }
    everything, router = np.arange(len(examples["state"])).repeat(repeats), start.router
    judge = partial(loss, actions=len(forecasting.actions))
    network = _descend(start.network, judge, examples, everything, schedule, anchored)
    if router and schedule.router:
        moving = np.flatnonzero(examples["route_stride"] * examples["route_known"][:, 0])
        router = _descend(router, route_loss, examples, moving, schedule.router, anchored)
    return replace(start, network=network, router=router)


def _descend(
    start: Network,
    judge: Callable[[Floats, Floats, Columns], Loss],
    examples: Columns,
    chosen: NDArray[np.intp],
    schedule: Schedule,
    anchored: bool,
) -> Network:
    """Lower the loss that `judge` gives, on the chosen examples."""
    if not (steps := min(math.ceil(schedule.epochs * len(chosen) / BATCH), schedule.most_steps)):
        return start
    random, descent = np.random.default_rng(0), Descent(start, steps, schedule.rate, schedule.decay, anchored)
    order = np.concatenate([random.permutation(chosen) for _ in range(math.ceil(steps * BATCH / len(chosen)))])
    # Drawing noise afresh would take longer than the step, so each batch takes a window of one draw.
    size = 4 * BATCH * (examples["state"][0].size + examples["agents"][0].size)
    noise = schedule.noise * random.standard_normal(size, np.float32)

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
        _, by_each, by_whole = judge(layers.each, layers.whole, batch)
        descent.step(backward(network, state, agents, keep, layers, by_each, by_whole))
    return descent.network
