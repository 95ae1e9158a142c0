"""From the logs that a user names to lessons."""

from collections.abc import Sequence
from pathlib import Path

from ..models.game import Game
from .lesson import Lesson, Topic, take_lesson


def study(game: Game, paths: Sequence[Path], teams: Sequence[str], topics: Sequence[Topic]) -> list[Lesson]:
    """A lesson for each side that one of `teams` played, in the order of the logs' names."""
    lessons = []
    for path in sorted(file for path in paths for file in (path.glob("*.rcg*") if path.is_dir() else [path])):
        match = game.read(path)
        if sides := [side for side in (0, 1) if match.teams[side] in teams]:
            scenes = list(game.detector().scenes(match))
            lessons += [take_lesson(game, path.name, scenes, side, topics) for side in sides]
    return lessons
