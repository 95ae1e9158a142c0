"""From logs, or the lessons taken from them, to a playbook."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ...models.errors import PlaytellError
from ...models.game import Game
from ...models.learned.distance import WEIGHTS, Weights
from ...models.playbook import Playbook
from ...models.taxonomy import Taxonomies
from ..corpus.finding import game_of
from ..lesson import Lesson, Topic
from ..masda.topic import PlaysTopic
from ..scouting.topic import ScoutingTopic
from .forecast.topic import ForecastTopic
from .identity import IdentityTopic
from .labels import Label, read_labels, usable
from .plans.topic import PlansTopic
from .study import study

TOPICS: list[Topic] = [
    PlaysTopic(),
    ForecastTopic(),
    IdentityTopic(),
    PlansTopic(),
    ScoutingTopic(),
]
"""What is learned about a team, in order. A topic may use what those before it put in the playbook."""


def topics_with(changed: Topic, topics: Sequence[Topic] = TOPICS) -> list[Topic]:
    """The topics, with other settings for one of them."""
    return [changed if topic.key == changed.key else topic for topic in topics]


def learn(
    paths: str | Path | Sequence[str | Path],
    team: str | Sequence[str],
    labels: str | Path | Sequence[Label] | None = None,
    *,
    game: Game | None = None,
    topics: Sequence[Topic] = TOPICS,
    taxonomies: Taxonomies | None = None,
    progress: Callable[[str, int, int], None] = lambda task, done, total: None,
    warn: Callable[[str], None] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: bool = True,
) -> Playbook:
    """A team's playbook, from its logs. `playtell train` is this call, followed by `Playbook.save`.

    Parameters:
        paths: logs, archives or folders of them.
        team: its name in the logs, or all its names.
        labels: a CSV file or `Label`s that name its plans. Without them, the plans are discovered.
        game: told from the logs unless given.
        topics: what to learn.
        warn: hears of what was left out. By default these are Python warnings.
        jobs, scheduler, cache: as the command's options.
    """
    logs = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    teams = [team] if isinstance(team, str) else team
    named = read_labels(labels) if isinstance(labels, str | Path) else labels
    game, warn = game or game_of(logs, named or ()), warn or partial(warnings.warn, stacklevel=2)
    lessons = study(
        game, logs, teams, topics, progress=progress, warn=warn, jobs=jobs, scheduler=scheduler, cache=cache
    )
    if named:
        topics = topics_with(PlansTopic(usable(named, lessons, logs, warn)), topics)
    return train(game, lessons, topics, teams=teams, taxonomies=taxonomies, progress=progress)


def train(
    game: Game,
    lessons: Sequence[Lesson],
    topics: Sequence[Topic] = TOPICS,
    *,
    teams: Sequence[str] = (),
    taxonomies: Taxonomies | None = None,
    weights: Weights = WEIGHTS,
    progress: Callable[[str, int, int], None] = lambda task, done, total: None,
) -> Playbook:
    """The lessons need the notes of every topic. `teams` are the names to file it under, beside the lessons' own."""
    if not lessons:
        raise PlaytellError("there is no match to learn from")
    game = game.fitted(lessons[0].context)
    playbook = Playbook(
        game.name,
        list(dict.fromkeys([*teams, *(lesson.team for lesson in lessons)])),
        [lesson.record for lesson in lessons],
        lessons[0].context,
        (taxonomies or game.taxonomies).to_data(),
        weights=weights._asdict(),
    )
    for done, topic in enumerate(topics):
        progress("Learning", done, len(topics))
        topic.learn(game, lessons, playbook)
    progress("Learning", len(topics), len(topics))
    return playbook
