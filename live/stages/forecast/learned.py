"""Forecasts from a network."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.action import Scene
from ....models.forecast import Forecast
from ....models.frame import Floats
from ....models.learned import forecast_model as at
from ....models.learned.distance import Doubles
from ....models.learned.forecast_model import SECTION, Forecasting, ForecastModel, View, load_general
from ....models.learned.network import Network, forward, standardise
from ....models.runtime.kernels import compiled
from ..board import Board
from .leaning import Leaning

Outputs = tuple[float, float, Doubles, Doubles, int, Doubles, Doubles, Doubles]

LEAST = 0.005
LISTED = 3
"""Beyond the first LISTED, choices less likely than LEAST are left out."""
GENERAL_DOUBT, TEAM_DOUBT = 100.0, 1000.0
"""How firmly the general model and a team's own hold against what the match shows."""


class Learned:
    """By the network of the side's playbook, or else the general one, and by what the match has shown."""

    def __init__(self, board: Board, forecasting: Forecasting, general: ForecastModel | None) -> None:
        self._board, self._actions, self._unit = board, forecasting.actions, board.game.unit
        self._watcher = forecasting.watcher()
        self._general = general or load_general(forecasting.general)
        self._models = {
            id(playbook): ForecastModel.from_data(playbook.sections[SECTION])
            for playbook in board.library
            if SECTION in playbook.sections
        }
        self._passes = forecasting.passes
        self._leanings: dict[tuple[int, int], Leaning] = {}
        self._predict(self._general, self._leaning(0, self._general), self._watcher.view(0))

    def observe(self, scene: Scene) -> None:
        self._watcher.observe(scene)
        for action in scene.settled:
            if action.name in self._passes and action.side in self._board.sides:
                self._leaning(action.side, self._model(action.side)).learn(action)

    def forecast(self, scene: Scene, side: int) -> Forecast | None:
        view, model = self._watcher.view(side), self._model(side)
        leaning = self._leaning(side, model)
        danger, later, outcomes, actions, actor, passers, receivers, inputs = self._predict(model, leaning, view)
        leaning.remember(scene.index, inputs, view.present)
        if not len(passers):
            return None
        passer_rows, receiver_rows = passers.tolist(), receivers.tolist()
        return Forecast(
            actor + 1,
            {self._actions[int(action)]: p for action, p in actions.tolist()},
            tuple(passer_rows[0][2:4]),
            tuple(receiver_rows[0][2:4]),
            {int(row) + 1: p for row, p, _, _, _ in receiver_rows},
            danger,
            {int(row) + 1: p for row, p, _, _, _ in passer_rows},
            {int(row) + 1: (x, y, error) for row, _, x, y, error in passer_rows},
            {int(row) + 1: (x, y, error) for row, _, x, y, error in receiver_rows},
            dict(zip(at.OUTCOMES, outcomes.tolist(), strict=True)),
            later,
        )

    def _model(self, side: int) -> ForecastModel:
        return self._models.get(id(self._board.playbook(side)), self._general)

    def _leaning(self, side: int, model: ForecastModel) -> Leaning:
        if (key := (side, id(model))) not in self._leanings:
            doubt = GENERAL_DOUBT if model is self._general else TEAM_DOUBT
            self._leanings[key] = Leaning(model.agent_norm.shape[1], doubt)
        return self._leanings[key]

    def _predict(self, model: ForecastModel, leaning: Leaning, view: View) -> Outputs:
        norms = model.state_norm, model.agent_norm
        return _predict(*model.network, *norms, *view, at.REACH * self._unit, leaning.weights)


@compiled()
def _predict(
    agent_in: Floats,
    state_in: Floats,
    state_summary: Floats,
    pool_summary: Floats,
    agent_hidden: Floats,
    summary_hidden: Floats,
    agent_out: Floats,
    state_out: Floats,
    state_norm: Floats,
    agent_norm: Floats,
    state: Floats,
    agents: Floats,
    present: NDArray[np.bool_],
    places: Doubles,
    axes: Doubles,
    reach: float,
    leaning: Doubles,
) -> Outputs:
    """The layers come one by one because numba takes longer to unpack a tuple of arrays than to run the network."""
    layers = Network(
        agent_in, state_in, state_summary, pool_summary, agent_hidden, summary_hidden, agent_out, state_out
    )
    inputs = standardise(state.reshape(1, -1), state_norm), standardise(agents, agent_norm)
    whole, each = forward(layers, *inputs, present)
    leant_on = np.empty((len(agents), len(leaning)))
    for row in range(len(agents)):
        for column in range(len(leaning)):
            leant_on[row, column] = inputs[1][row, column] if column < len(leaning) - 1 else each[row, at.RECEIVER]
        each[row, at.RECEIVER] += np.dot(leant_on[row], leaning)
    everything = np.ones(whole.shape[1], np.bool_)
    actors = _ranked(each[:, at.ACTOR], present)
    return (
        round(1 / (1 + math.exp(-whole[0, at.DANGER])), 4),
        1 / (1 + math.exp(-whole[0, at.LATER])),
        _softmax(whole[0, at.OUTCOME : at.ACTION], everything),
        _ranked(whole[0, at.ACTION :], everything),
        int(actors[0, 0]) if len(actors) else 0,
        _placed(_ranked(each[:, at.PASSER], present), each[:, at.ORIGIN :], places, axes, reach),
        _placed(_ranked(each[:, at.RECEIVER], present), each[:, at.DESTINATION :], places, axes, reach),
        leant_on,
    )


@compiled()
def _softmax(logits: Floats, allowed: NDArray[np.bool_]) -> Doubles:
    odds, total = np.zeros(len(logits)), 1e-300
    for index in range(len(logits)):
        if allowed[index]:
            odds[index] = math.exp(min(float(logits[index]), 300.0))
            total += odds[index]
    for index in range(len(logits)):
        odds[index] /= total
    return odds


@compiled()
def _ranked(logits: Floats, allowed: NDArray[np.bool_]) -> Doubles:
    """Rows of index and probability, likeliest first."""
    odds, ranked, count = _softmax(logits, allowed), np.empty((len(logits), 2)), 0
    while count < len(logits):
        best = odds.argmax()
        if odds[best] <= 0 or (count >= LISTED and odds[best] < LEAST):
            break
        ranked[count, 0], ranked[count, 1], odds[best] = best, round(odds[best], 4), 0.0
        count += 1
    return ranked[:count]


@compiled()
def _placed(ranked: Doubles, outputs: Floats, places: Doubles, axes: Doubles, reach: float) -> Doubles:
    """The ranked agents, each with x, y and the mean error."""
    placed = np.empty((len(ranked), 5))
    for rank in range(len(ranked)):
        row = int(ranked[rank, 0])
        placed[rank, 0], placed[rank, 1], placed[rank, 4] = row, ranked[rank, 1], reach * math.exp(outputs[row, 2])
        for axis in range(2):
            placed[rank, 2 + axis] = places[row, axis] + reach * axes[axis] * outputs[row, axis]
    return placed
