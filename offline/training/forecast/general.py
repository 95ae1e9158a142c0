"""The general model: one forecast model for all teams."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ....models.errors import PlaytellError
from ....models.game import Game
from ....models.learned.forecast_model import SECTION, ForecastModel, load_general
from ...lesson import Lesson
from .examples import joined
from .fitting import GENERAL, QUICK, Schedule, fit_general


def learn_general(game: Game, lessons: Sequence[Lesson], schedule: Schedule = GENERAL) -> ForecastModel:
    forecasting, examples = game.forecasting(), joined([lesson.notes[SECTION] for lesson in lessons])
    if not forecasting or not examples:
        raise PlaytellError(f"these {game.name} logs have nothing to learn a general model from")
    return fit_general(forecasting, examples, [lesson.record.mark for lesson in lessons], schedule)


def unseen_general(game: Game, lessons: Sequence[Lesson], scored: Collection[int]) -> ForecastModel | None:
    """A general model that has seen none of the matches with the `scored` marks, or None in a game without one.

    It is the game's own if that will do, and otherwise a small one, learned from the other lessons. Neither has a
    router, which would double the time of adapting it.
    """
    if not (forecasting := game.forecasting()):
        return None
    if set((bundled := load_general(forecasting.general)).matches).isdisjoint(scored):
        return replace(bundled, router=None)
    return learn_general(game, [lesson for lesson in lessons if lesson.record.mark not in scored], QUICK)
