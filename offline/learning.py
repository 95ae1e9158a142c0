"""Learning a side's playbook from the match that is under way."""

from ..models.action import Scene
from ..models.game import Game
from ..models.learned.learner import Learner
from ..models.playbook import Playbook
lazy from .lesson import take_lesson
lazy from .training.trainer import TOPICS, train

MATCH_NAME = "watched live"


class MatchLearner(Learner):
    """Keeps a match, to train a playbook from when it ends. Calls learn from the match with or without it.

    Parameters:
        game: the game that is played.
        keep_scenes: keeps the whole match in memory, for `whole_playbook`.

    >>> from playtell.games.soccer import Soccer
    >>> MatchLearner(Soccer(), keep_scenes=True).has_seen(0)
    False
    """

    def __init__(self, game: Game, keep_scenes: bool = False) -> None:
        self._keep_scenes = keep_scenes
        self.restart(game)

    def restart(self, game: Game) -> None:
        self._game = game
        self._scenes: list[Scene] = []

    def observe(self, scene: Scene) -> None:
        if self._keep_scenes:
            self._scenes.append(scene)

    def has_seen(self, side: int) -> bool:
        return any(action.side == side and not action.beside for scene in self._scenes for action in scene.settled)

    def whole_playbook(self, side: int, team: str) -> Playbook:
        """All that training learns from the match so far: plays, rules, forecasts and style. It takes seconds."""
        lesson = take_lesson(self._game, MATCH_NAME, self._scenes, side, TOPICS)
        lesson.team = team
        return train(self._game, [lesson])
