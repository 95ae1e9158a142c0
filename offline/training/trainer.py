"""From lessons to a playbook.

>>> playbook = train(game, study(game, [Path("logs")], ["HELIOS2015"], TOPICS))
"""

from collections.abc import Callable, Sequence

from ...models.errors import PlaytellError
from ...models.game import Game
from ...models.learned.distance import WEIGHTS, Weights
from ...models.playbook import Playbook
from ...models.taxonomy import Taxonomies
from ..masda.topic import PlaysTopic
from .forecast.topic import ForecastTopic
from .identity import IdentityTopic
from .lesson import Lesson, Topic

TOPICS: list[Topic] = [
    PlaysTopic(),
    ForecastTopic(),
    IdentityTopic(),
]
"""What is learned about a team, in order. A topic may use what those before it put in the playbook."""


def topics_with(changed: Topic) -> list[Topic]:
    """`TOPICS`, with other settings for one of them."""
    return [changed if topic.key == changed.key else topic for topic in TOPICS]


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
