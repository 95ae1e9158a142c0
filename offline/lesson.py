"""What training takes from each match, and the topics that it learns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ..models.action import Action, Scene
from ..models.frame import Frame
from ..models.game import Game, own_view
from ..models.playbook import MatchRecord, Playbook


@dataclass
class Lesson:
    """One side of one match, boiled down."""

    team: str
    record: MatchRecord
    context: dict[str, Any]
    notes: dict[str, Any]
    """Each topic's notes, by its key."""
    source: str = ""
    """Where the log is."""


class Topic(Protocol):
    """One thing that is learned about a team."""

    key: str

    def notes(self, game: Game, scenes: Sequence[Scene], side: int) -> Any:
        """What the topic needs from one match, as plain data and numeric arrays. Runs in a worker, and is cached."""

    def learn(self, game: Game, lessons: Sequence[Lesson], playbook: Playbook) -> None:
        """Add what the lessons teach to the playbook."""


def match_record(game: Game, name: str, last: Frame, side: int, actions: Iterable[Action]) -> MatchRecord:
    """A side's actions up to the frame `last`, in its own view."""
    own = [own_view(game, action) for action in actions if action.side == side]
    return MatchRecord(name, side, last.teams[1 - side], (last.score[side], last.score[1 - side]), own)


def take_lesson(game: Game, name: str, scenes: Sequence[Scene], side: int, topics: Sequence[Topic]) -> Lesson:
    last = scenes[-1].frame
    record = match_record(game, name, last, side, (action for scene in scenes for action in scene.settled))
    notes = {topic.key: topic.notes(game, scenes, side) for topic in topics}
    return Lesson(last.teams[side], record, {**last.context, **game.measures()}, notes)
