"""The stage that says, on every frame of play, what each side will do next."""

from collections.abc import Iterable

from ....models.action import Scene
from ....models.learned.forecast_model import ForecastModel
from ....models.message import SIDES, Message, position
from ....models.prediction.forecast import Forecast
from ..board import Board, Stage
from .counted import Counted
from .learned import Learned


class ForecastStage(Stage):
    def __init__(self, board: Board, general: ForecastModel | None = None) -> None:
        """`general` takes the place of the game's general model."""
        self._board = board
        forecasting = board.game.forecasting()
        self._seer = Learned(board, forecasting, general) if forecasting else Counted(board)
        self._bodies: dict[int, Message] = {}

    def update(self, scene: Scene) -> Iterable[Message]:
        self._seer.observe(scene)
        forecasts, messages = self._board.forecasts, []
        for side in self._board.sides:
            before, forecast = forecasts[side], self._seer.forecast(scene, side) if scene.playing else None
            forecasts[side] = forecast
            if forecast:
                if forecast is not before:
                    self._bodies[side] = _body(side, forecast)
                messages.append(self._bodies[side])
        return messages


def _body(side: int, forecast: Forecast) -> Message:
    body: Message = {"type": "forecast", "side": SIDES[side], "agent": forecast.agent, "actions": forecast.actions}
    if forecast.origin and forecast.destination:
        body["receivers"] = {str(number): p for number, p in forecast.receivers.items()}
        body["danger"], body["passer"] = forecast.danger, forecast.passer
        body["from"], body["to"] = position(forecast.origin), position(forecast.destination)
    return body
