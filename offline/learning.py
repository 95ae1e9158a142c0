"""Learning a side's plays from the match that is under way."""

import math

from ..models.action import Action, Scene
from ..models.game import Game
from ..models.learner import Learner
from ..models.playbook import MatchRecord, Playbook
from .lesson import match_record, take_lesson
from .masda import Selection, mine

LEVEL = 15.0
"""One match has too few actions for a finer level."""
SEEN_TWICE = Selection(chance=math.inf)
FRESH = 15
"""How many new actions make it worth mining again."""
WINDOW = 400
"""Only the latest actions are mined, which bounds the time that it takes."""
MATCH_NAME = "watched live"


class MatchLearner(Learner):
    """Mines between a side's chains, in the caller's thread, so that the same frames give the same plays."""

    def __init__(self, game: Game, keep_scenes: bool = False) -> None:
        """`keep_scenes` keeps the whole match in memory, for `whole_playbook`."""
        self._game = game
        self._scenes: list[Scene] = []
        self._keep_scenes = keep_scenes
        self._actions: tuple[list[Action], list[Action]] = [], []
        self._fresh = [0, 0]
        self._playbooks: list[Playbook | None] = [None, None]
        self._mine([])

    def observe(self, scene: Scene) -> None:
        if not self._keep_scenes:
            self._scenes.clear()
        self._scenes.append(scene)
        for action in scene.settled:
            if not action.beside:
                self._actions[action.side].append(action)
                del self._actions[action.side][:-WINDOW]
                self._fresh[action.side] += 1

    def playbook(self, side: int) -> Playbook | None:
        if self._fresh[side] >= FRESH and side not in self._scenes[-1].chains.values():
            self._fresh[side] = 0
            record = match_record(self._game, MATCH_NAME, self._scenes[-1].frame, side, self._actions[side])
            self._playbooks[side] = self._mine([record])
        return self._playbooks[side]

    def has_seen(self, side: int) -> bool:
        return bool(self._actions[side])

    def whole_playbook(self, side: int, team: str) -> Playbook:
        """All that training learns from the match so far: plays, rules, forecasts and style. It takes seconds."""
        from .training import TOPICS, train

        lesson = take_lesson(self._game, MATCH_NAME, self._scenes, side, TOPICS)
        lesson.team = team
        return train(self._game, [lesson])

    def _mine(self, records: list[MatchRecord]) -> Playbook:
        plays = mine(self._game, records, LEVEL, SEEN_TWICE)
        return Playbook(self._game.name, [""], records, level=LEVEL, plays=plays)
