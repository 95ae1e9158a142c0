"""What training takes from each match, and the topics that it learns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ..models.action import Scene
from ..models.game import Game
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


def take_lesson(game: Game, name: str, scenes: Sequence[Scene], side: int, topics: Sequence[Topic]) -> Lesson:
    last = scenes[-1].frame
    actions = [
        action._replace(origin=game.orient(side, action.origin), destination=game.orient(side, action.destination))
        for scene in scenes
        for action in scene.settled
        if action.side == side
    ]
    record = MatchRecord(name, side, last.teams[1 - side], (last.score[side], last.score[1 - side]), actions)
    notes = {topic.key: topic.notes(game, scenes, side) for topic in topics}
    return Lesson(last.teams[side], record, dict(last.context), notes)
