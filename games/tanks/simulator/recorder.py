"""Playing a battle to its end, and keeping it."""

from collections.abc import Callable, Iterable

import numpy as np

from ....models.frame import PRESENT, Frame, Match
from ..battle_log import BattleLog, Truth
from ..orders import Move
from .battle import Battle

Commander = Callable[[Frame], Iterable[Move]]


class BattleRecorder:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._frames: list[Frame] = []
        self._engagements: list[list[str]] = []

    def keep(self) -> None:
        """Add the battle's present frame."""
        self._frames.append(self._battle.frame)
        self._engagements.append([script.engagement for script in self._battle.scripts])

    def recording(self) -> BattleLog:
        battle = self._battle
        match = Match.of(f"seed-{battle.seed}", self._frames)
        names, by_squad = np.unique(self._engagements, return_inverse=True)
        engagements = np.full(match.agents.shape[:3], -1, np.int32)
        for script, column in zip(battle.scripts, by_squad.reshape(len(match), -1).T, strict=True):
            engagements[:, script.side, script.rows] = column[:, None]
        engagements[match.agents[..., PRESENT] == 0] = -1
        truth = Truth(battle.seed, battle.scenario.plan, battle.scenario.thrust, names.tolist(), engagements)
        return BattleLog(match, truth)


def play(battle: Battle, commander: Commander = lambda frame: ()) -> BattleLog:
    """In this process and at full speed. The commander sees each frame, and its moves begin in the next."""
    recorder = BattleRecorder(battle)
    for frame in battle.frames():
        recorder.keep()
        for move in commander(frame):
            battle.move(*move)
    return recorder.recording()
