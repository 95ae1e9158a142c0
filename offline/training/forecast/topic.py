"""Forecasts as a topic of training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ....models.action import Scene
from ....models.game import Game
from ....models.learned.forecast_model import SECTION, ForecastModel, load_general
from ....models.playbook import Playbook
from ..lesson import Lesson
from .examples import examples, joined
from .fitting import adapt

MOST_MATCHES = 60
"""Of more matches, an even sample is used. A team's fit has too few steps to gain from more."""


@dataclass
class ForecastTopic:
    general: ForecastModel | None = None
    """To begin from, in place of the game's general model."""
    key = SECTION

    def notes(self, game: Game, scenes: Sequence[Scene], side: int) -> Any:
        forecasting = game.forecasting()
        return examples(forecasting, scenes, side) if forecasting else {}

    def learn(self, game: Game, lessons: Sequence[Lesson], playbook: Playbook) -> None:
        forecasting, lessons = game.forecasting(), lessons[:: (len(lessons) - 1) // MOST_MATCHES + 1]
        if forecasting and (known := joined([lesson.notes[self.key] for lesson in lessons])):
            general = self.general or load_general(forecasting.general)
            marks = [lesson.record.mark for lesson in lessons]
            playbook.sections[self.key] = adapt(forecasting, general, known, marks).to_data()
