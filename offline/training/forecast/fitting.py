"""Fitting a forecaster: the general model from nothing, and a team's from the general one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ....models.frame import Floats
from ....models.learned import forecast_model as at
from ....models.learned.forecast_model import ForecastModel
from ....models.learned.network import Network, standardise
from ...parallel import threads
from .examples import Examples
from .gradients import Pass
from .loss import slopes

BATCH = 256
HIDDEN, SUMMARY, LAST = 64, 64, 32


@dataclass(frozen=True)
class Schedule:
    """AdamW, with a rate that falls to nothing. Weights decay towards those that the fit began from, or to zero."""

    epochs: float
    rate: float
    decay: float
    dropout: float
    noise: float
    """The spread of the noise on standardised features."""
    most_steps: int = 1 << 30


GENERAL = Schedule(epochs=12, rate=4e-3, decay=0.5, dropout=0.2, noise=0.3)
TEAM = Schedule(epochs=3, rate=1e-3, decay=2.0, dropout=0.2, noise=0.3, most_steps=400)


def fit_general(
    examples: Examples, actions: int, marks: Sequence[int], members: int, schedule: Schedule = GENERAL
) -> ForecastModel:
    state_norm, agent_norm = _norm(examples["state"]), _norm(examples["agents"][::7][examples["present"][::7]])
    state, agents = state_norm.shape[1], agent_norm.shape[1]
    shapes = [(agents, HIDDEN), (state, HIDDEN), (state, SUMMARY), (HIDDEN, SUMMARY), (HIDDEN, LAST), (SUMMARY, LAST)]
    shapes += [(LAST, at.AGENT_OUTPUTS), (SUMMARY, at.ACTION + actions)]
    random = np.random.default_rng(0)
    layers = [random.normal(0, 0.5 / math.sqrt(rows), (members, rows + 1, columns)) for rows, columns in shapes]
    start = ForecastModel(state_norm, agent_norm, Network(*(layer.astype(np.float32) for layer in layers)), list(marks))
    return _fit(start, examples, schedule, anchored=False)


def adapt(general: ForecastModel, examples: Examples, marks: Sequence[int], schedule: Schedule = TEAM) -> ForecastModel:
    return replace(_fit(general, examples, schedule, anchored=True), matches=sorted({*general.matches, *marks}))


def _norm(rows: np.ndarray) -> Floats:
    return np.array([rows.mean(axis=0, dtype=float), np.maximum(rows.std(axis=0, dtype=float), 0.02)], np.float32)


def _fit(start: ForecastModel, examples: Examples, schedule: Schedule, anchored: bool) -> ForecastModel:
    features = {
        name: standardise(examples[name].reshape(-1, examples[name].shape[-1]).astype(np.float32), norm)
        for name, norm in (("state", start.state_norm), ("agents", start.agent_norm))
    }
    features["agents"] = features["agents"].reshape(*examples["present"].shape, -1)

    def fit_member(index: int) -> Network:
        member = Network(*(layer[index].copy() for layer in start.network))
        _descend(member, examples | features, schedule, anchored, np.random.default_rng(index))
        return member

    with threads() as pool:
        members = list(pool.map(fit_member, range(len(start.network.agent_in))))
    return replace(start, network=Network(*map(np.stack, zip(*members, strict=True))))


def _descend(
    member: Network, examples: Examples, schedule: Schedule, anchored: bool, random: np.random.Generator
) -> None:
    count = len(examples["state"])
    steps = min(math.ceil(schedule.epochs * count / BATCH), schedule.most_steps)
    order = np.concatenate([random.permutation(count) for _ in range(math.ceil(steps * BATCH / count))])
    anchors = [layer * anchored for layer in member]
    means, squares = ([np.zeros_like(layer) for layer in member] for _ in range(2))
    # Drawing noise afresh would take longer than the step, so each batch takes a window of one draw.
    noise = schedule.noise * random.standard_normal(4 * BATCH * examples["agents"][0].size, np.float32)
    for step in range(1, steps + 1):
        rows = order[(step - 1) * BATCH : step * BATCH]
        batch = {name: column[rows] for name, column in examples.items()}
        for inputs in (batch["state"].reshape(-1), batch["agents"].reshape(-1)):
            inputs += noise[(first := random.integers(len(noise) - len(inputs))) : first + len(inputs)]
        kept = random.random((BATCH, member.agent_in.shape[1]), np.float32) >= schedule.dropout
        keep = np.divide(kept, 1 - schedule.dropout, dtype=np.float32)
        run = Pass(member, batch["state"], batch["agents"], batch["present"], keep)
        gradients = run.gradients(*slopes(run.state_outputs, run.agent_outputs, batch))
        rate = schedule.rate * min(step / 20, 0.5 + 0.5 * math.cos(math.pi * step / (steps + 1)))
        scale = rate * math.sqrt(1 - 0.99**step) / (1 - 0.9**step)
        for layer, gradient, mean, square, anchor in zip(member, gradients, means, squares, anchors, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            layer -= scale * mean / (np.sqrt(square) + 1e-8) + rate * schedule.decay * (layer - anchor)
