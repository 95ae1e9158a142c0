"""Soccer's forecast features and its general model."""

from pathlib import Path

from ....models.learned.forecast_model import Forecasting, Watcher
from .watcher import PASSES, SHOTS, SoccerWatcher


class SoccerForecasting(Forecasting):
    passes = PASSES
    shots = SHOTS
    actions = (
        *PASSES,
        *SHOTS,
        "control_dribble",
        "long_dribble",
        "speed_dribble",
        "intercept",
        "miss_intercepted",
        "miss_sideline",
        "miss_goal_line",
        "miss_corner",
    )
    horizon = 50
    general = Path(__file__).with_name("general.model")

    def watcher(self) -> Watcher:
        return SoccerWatcher()
