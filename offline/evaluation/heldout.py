"""Playbooks for matches that they were not learned from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ...models.game import Game
from ...models.playbook import Playbook
from ..forecast.general import learn_general
from ..forecast.topic import ForecastTopic
from ..lesson import Lesson, Topic
from ..training import TOPICS, train


def held_out(
    game: Game,
    lessons: Sequence[Lesson],
    sources: Sequence[str],
    folds: int,
    general_also: Sequence[Lesson] | None = None,
    learn: Callable[[Game, Sequence[Lesson], Sequence[Topic]], Playbook] = train,
) -> Iterator[tuple[str, list[Playbook]]]:
    """Each of `sources`, with a playbook for each team of `lessons`, learned without that log's fold.

    With `general_also`, the general model is learned afresh too: from the same lessons, and from these.
    """
    for fold in range(min(folds, len(sources))):
        held, topics = sources[fold::folds], TOPICS
        rest = [lesson for lesson in lessons if lesson.source not in held]
        if general_also is not None:
            general = learn_general(game, [*rest, *general_also])
            topics = [replace(t, general=general) if isinstance(t, ForecastTopic) else t for t in TOPICS]
        teams = dict.fromkeys(lesson.team for lesson in rest)
        playbooks = [learn(game, [lesson for lesson in rest if lesson.team == team], topics) for team in teams]
        yield from ((source, playbooks) for source in held)
