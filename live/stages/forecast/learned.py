"""Forecasts from a network."""

from dataclasses import dataclass

import numpy as np

from ....models.action import Scene
from ....models.errors import PlaytellError
from ....models.learned.forecast_model import SECTION, Forecasting, ForecastModel, heads, load_general
from ....models.learned.forecast_model.network import forward
from ....models.learned.forecast_model.upgrade import stored_model
from ....models.playbook import Playbook
from ....models.prediction.forecast import Forecast
from ..board import Board
from .leaning import Leaning
from .outlook import Outlook

GENERAL_FIRMNESS, TEAM_FIRMNESS = 200.0, 500.0
"""How firmly the general model and a team's own hold against what the match shows."""
STANDS = 5
"""The most frames for which a forecast stands, while its side is not about to act and nothing else changes."""


@dataclass(slots=True)
class _Standing:
    forecast: Forecast | None
    until: int
    """The index of the first frame in which it no longer stands."""
    circumstances: tuple[object, ...]


class Learned:
    """By the network of the side's playbook, or else the general one, and by what the match has shown."""

    def __init__(self, board: Board, forecasting: Forecasting, general: ForecastModel | None) -> None:
        self._board, self._forecasting, self._watcher = board, forecasting, forecasting.watcher()
        self._general = general or load_general(forecasting.general)
        self._models = {id(book): self._load(book) for book in board.library if SECTION in book.sections}
        self._leanings: dict[tuple[int, int], Leaning] = {}
        self._standing = [_Standing(None, 0, ()), _Standing(None, 0, ())]
        self._watcher.view(0)

    def observe(self, scene: Scene) -> None:
        self._watcher.observe(scene)
        for action in scene.settled:
            if action.name in self._forecasting.handovers and action.side in self._board.sides:
                self._leaning(action.side, self._model(action.side)).learn(action)

    def forecast(self, scene: Scene, side: int) -> Forecast | None:
        """On a sampled frame, this also puts the side's plans and courses on the board."""
        board, model, standing = self._board, self._model(side), self._standing[side]
        circumstances, imminent = (id(model), scene.chains, scene.holder), self._watcher.about_to_act(side)
        if imminent or board.sampled or scene.index >= standing.until or circumstances != standing.circumstances:
            outlook = self._read(scene.index, side, model)
            standing.forecast = outlook.forecast() if outlook else None
            standing.until, standing.circumstances = scene.index + (1 if imminent else STANDS), circumstances
            if board.sampled:
                board.plans[side] = outlook.plans() if outlook else {}
                board.courses[side] = outlook.courses(scene.frame, side) if outlook else None
        return standing.forecast

    def _read(self, index: int, side: int, model: ForecastModel) -> Outlook | None:
        view = self._watcher.view(side)
        if not (present := np.count_nonzero(view.present)):
            return None
        state, agents = model.state_scales.standardise(view.state), model.agent_scales.standardise(view.agents)
        keep = None if present == len(agents) else view.present[:, None]
        *_, each, whole = forward(model.network, state, agents, keep)
        receivers, targets = each[:, heads.RECEIVER], each[:, heads.TARGET]
        lean = self._leaning(side, model).lean(index, agents, receivers.copy(), view.present)
        receivers += lean
        targets += lean
        if keep is not None:
            each[np.ix_(np.flatnonzero(~view.present), np.array(heads.AGENT_CHOICES))] = heads.BARRED
        if model.router and self._board.sampled:
            *_, each[:, heads.ROUTE], whole[heads.OBJECT_ROUTE] = forward(model.router, state, agents, keep)
        return Outlook(self._forecasting, self._board.game.unit, view, each, whole)

    def _load(self, playbook: Playbook) -> ForecastModel:
        try:
            model = stored_model(playbook.sections[SECTION], self._general)
            for network in filter(None, (model.network, model.router)):
                forward(network, model.state_scales.means, model.agent_scales.means[None])
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise PlaytellError(f"the playbook of {playbook.team} has a damaged forecast model: {error!r}") from error
        return model

    def _model(self, side: int) -> ForecastModel:
        return self._models.get(id(self._board.playbook(side)), self._general)

    def _leaning(self, side: int, model: ForecastModel) -> Leaning:
        if (key := (side, id(model))) not in self._leanings:
            firmness = GENERAL_FIRMNESS if model is self._general else TEAM_FIRMNESS
            self._leanings[key] = Leaning(len(model.agent_scales.means), firmness)
        return self._leanings[key]
