"""Learning a side's plays from the match that is under way."""

from ..models.action import Action, Scene
from ..models.game import Game
from ..models.learned.learner import Learner
from ..models.learned.play import HIGHEST_LEVEL, SHORTEST
from ..models.playbook import MatchRecord, Playbook
from .masda import ROUTINES, mine
from .training.lesson import match_record, take_lesson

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
        self._mine([_rehearsal(game)])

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
        from .training.trainer import TOPICS, train

        lesson = take_lesson(self._game, MATCH_NAME, self._scenes, side, TOPICS)
        lesson.team = team
        return train(self._game, [lesson])

    def _mine(self, records: list[MatchRecord]) -> Playbook:
        routines = mine(self._game, records, HIGHEST_LEVEL, ROUTINES)
        return Playbook(self._game.name, [""], records, level=HIGHEST_LEVEL, routines=routines)


def _rehearsal(game: Game) -> MatchRecord:
    """One path taken twice. Mining it loads the compiled kernels before the first frame."""
    trees = game.taxonomies
    role, name = trees.roles.leaves()[0], next(filter(game.call_kind, trees.actions.leaves()))
    steps = [(chain, (float(step), 0.0)) for chain in range(2) for step in range(SHORTEST)]
    actions = [Action(0, 1, role, name, 0, 0, place, place, None, chain, 0) for chain, place in steps]
    return MatchRecord("", 0, "", (0, 0), actions)
