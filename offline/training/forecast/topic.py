"""Forecasts as a topic of training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ....models.action import Scene
from ....models.game import Game
from ....models.learned.forecast_model import SECTION, ForecastModel, load_general
from ....models.playbook import Playbook
from ...lesson import Lesson
from .examples import examples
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
        if forecasting and (lessons := [lesson for lesson in lessons if lesson.notes[self.key]]):
            matches, marks = [one.notes[self.key] for one in lessons], [one.record.mark for one in lessons]
            general = self.general or load_general(forecasting.general)
            playbook.sections[self.key] = adapt(forecasting, general, matches, marks).to_data()
