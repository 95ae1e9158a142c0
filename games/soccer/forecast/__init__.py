"""Soccer's forecast features and its general model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ....models.action import Scene
from ....models.learned.forecast_model import Forecasting, Watcher
from .plans import PLANS, SHOTS, plans_followed
from .watcher import PASSES, SoccerWatcher


class SoccerForecasting(Forecasting):
    handovers = passes = PASSES
    attempts = SHOTS
    kinds = ("pass", "shot")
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
    plans = PLANS
    horizon = 50
    general = Path(__file__).with_name("general.model")

    def watcher(self) -> Watcher:
        return SoccerWatcher()

    def plans_followed(self, scenes: Sequence[Scene], side: int) -> NDArray[np.int64]:
        return plans_followed(scenes, side)
