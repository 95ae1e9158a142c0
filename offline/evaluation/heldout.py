"""Playbooks and general models for matches that they were not learned from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...models.game import Game
from ...models.learned.forecast_model import ForecastModel
from ...models.playbook import Playbook
from ...models.taxonomy import Taxonomies
from ..calibration.playbook import calibrate
from ..lesson import Lesson
from ..training.forecast.general import unseen_general
from ..training.forecast.topic import ForecastTopic
from ..training.trainer import train

FOLDS = 3


class HeldOut(NamedTuple):
    source: str
    playbooks: list[Playbook]
    """One for each team, with all that forecasts and calls depend on. Mined plays only give calls their names."""
    general: ForecastModel | None


def held_out(
    game: Game, lessons: Sequence[Lesson], sources: Sequence[str], taxonomies: Taxonomies | None = None
) -> Iterator[HeldOut]:
    """Each of `sources`, with what is learned from `lessons` without that log's fold."""
    for fold in range(min(FOLDS, len(sources))):
        held = sources[fold::FOLDS]
        general = unseen_general(game, lessons, {lesson.record.mark for lesson in lessons if lesson.source in held})
        teams: dict[str, list[Lesson]] = {}
        for lesson in lessons:
            if lesson.source not in held:
                teams.setdefault(lesson.team, []).append(lesson)
        playbooks = [train(game, own, [ForecastTopic(general)], taxonomies=taxonomies) for own in teams.values()]
        for playbook in playbooks:
            calibrate(game.fitted(playbook.context), playbook)
        yield from (HeldOut(source, playbooks, general) for source in held)
