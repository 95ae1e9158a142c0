"""The general model: one forecaster for all teams."""

from collections.abc import Sequence

from ....models.errors import PlaytellError
from ....models.game import Game
from ....models.learned.forecast_model import SECTION, ForecastModel
from ..lesson import Lesson
from .examples import joined
from .fitting import fit_general

MEMBERS = 4


def learn_general(game: Game, lessons: Sequence[Lesson], members: int = MEMBERS) -> ForecastModel:
    forecasting, examples = game.forecasting(), joined([lesson.notes[SECTION] for lesson in lessons])
    if not forecasting or not examples:
        raise PlaytellError(f"these {game.name} logs have nothing to learn a general model from")
    return fit_general(examples, len(forecasting.actions), [lesson.record.mark for lesson in lessons], members)
