"""Playbooks for matches that they were not learned from."""

from collections.abc import Callable, Iterator, Sequence

from ...models.game import Game
from ...models.playbook import Playbook
from ..training.forecast.general import learn_general
from ..training.forecast.topic import ForecastTopic
from ..training.lesson import Lesson, Topic
from ..training.trainer import TOPICS, topics_with, train


def held_out(
    game: Game,
    lessons: Sequence[Lesson],
    sources: Sequence[str],
    folds: int,
    *,
    fresh_general: bool = False,
    learn: Callable[[Game, Sequence[Lesson], Sequence[Topic]], Playbook] = train,
) -> Iterator[tuple[str, list[Playbook]]]:
    """Each of `sources`, with a playbook for each team of `lessons`, learned without that log's fold.

    With `fresh_general`, the general model is learned without that fold too.
    """
    for fold in range(min(folds, len(sources))):
        held = sources[fold::folds]
        rest = [lesson for lesson in lessons if lesson.source not in held]
        topics = topics_with(ForecastTopic(learn_general(game, rest))) if fresh_general else TOPICS
        teams = dict.fromkeys(lesson.team for lesson in rest)
        playbooks = [learn(game, [lesson for lesson in rest if lesson.team == team], topics) for team in teams]
        yield from ((source, playbooks) for source in held)
