"""How a team's live forecasts and calls fare in held-out matches."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...live.recognizer import Recognizer
from ...live.stages.forecast import ForecastStage
from ...live.stages.plays import PlayStage
from ...models.game import Game
from ...models.learned.forecast_model import load_general
from ...models.message import SIDES
from ...models.taxonomy import Taxonomies
from ..corpus.finding import read_match
from ..lesson import Lesson
from ..parallel import parallel_map
from .heldout import FOLDS, HeldOut, held_out
from .scoring import Score, score_side

TASK = "Replaying held-out matches"


def live_figures(
    game: Game,
    lessons: Sequence[Lesson],
    taxonomies: Taxonomies | None = None,
    jobs: int | None = None,
    progress: Callable[[str, int, int], None] = lambda task, done, total: None,
    threshold: float | None = None,
) -> dict[str, Any] | None:
    """Each match is replayed with what was learned without it. All the lessons are taken to be of one team.

    None if there is only one match.
    """
    lessons = [replace(lesson, team=lessons[0].team) for lesson in lessons]
    sources = list(dict.fromkeys(lesson.source for lesson in lessons))
    if len(sources) < 2:
        return None
    tasks = (
        (held, [lesson.record.side for lesson in lessons if lesson.source == held.source])
        for held in held_out(game, lessons, sources, taxonomies)
    )
    score = Score()
    progress(TASK, 0, len(sources))
    for done, part in enumerate(parallel_map(partial(_replay, threshold), tasks, jobs=jobs), 1):
        score.add(part)
        progress(TASK, done, len(sources))
    forecasting = game.forecasting()
    known = set(load_general(forecasting.general).matches if forecasting else ())
    return {
        "folds": min(FOLDS, len(sources)),
        "seen_by_general_model": sum(lesson.record.mark in known for lesson in lessons),
        **score.figures(),
    }


def _replay(threshold: float | None, task: tuple[HeldOut, list[int]]) -> Score:
    (source, (playbook,), general), sides = task
    game, match = read_match(source)
    playbook = replace(playbook, teams=[match.teams[side] for side in sides])
    stages = partial(ForecastStage, general=general), PlayStage
    recognizer = Recognizer(game, [playbook], sides=[SIDES[s] for s in sides], stages=stages, threshold=threshold)
    messages = [message for frame in match.frames() for message in recognizer.update(frame)] + recognizer.close()
    earlier, score = [action for record in playbook.matches for action in record.actions], Score()
    for side in sides:
        score.add(score_side(recognizer.board.game, match, messages, side, earlier))
    return score
