"""A game's calibration: follow every call that could be made in held-out matches, and fit to how they went."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from ...live.recognizer import Recognizer
from ...live.stages.board import Board, Stage
from ...live.stages.forecast import ForecastStage
from ...live.stages.plays.chains import Chains
from ...live.stages.plays.choice import THRESHOLD, steps_to_call
from ...live.stages.plays.proposer import Proposer
from ...models.action import Scene
from ...models.frame import Match
from ...models.game import Game
from ...models.learned.calibration import UNFITTED, Calibration
from ...models.learned.forecast_model import ForecastModel
from ...models.message import Message
from ...models.playbook import Playbook
from ...models.prediction.call import Call
from .regression import Judged, regress

LOWEST = 0.5
"""The threshold of a rehearsal, so that legs on both sides of the usual one are seen."""
PULL = 10.0


@dataclass
class Trial:
    """What could have been called in one frame. Each list has an entry for a call of one step, then of two."""

    side: int
    frame: int
    in_time: bool
    evidence: list[dict[str, float]]
    kept: list[bool] = field(default_factory=list)
    until: list[int] = field(default_factory=list)
    """The frame of the verdict."""
    under_way: bool = False
    """Whether the first leg was seen to begin on course."""

    def legs(self) -> Sequence[Judged]:
        """A leg is put to the test only if those before it were kept."""
        return list(zip(self.evidence, self.kept, strict=True))[: sum(self.kept) + 1]


class Rehearsal(Stage):
    """Announces nothing, but follows every possible call to its verdict."""

    def __init__(self, board: Board, trials: list[Trial]) -> None:
        self._game, self._trials = board.game, trials
        self._chains = Chains(board)
        self._proposer = Proposer(board, self._chains, UNFITTED)
        self._open: list[tuple[Call, Trial]] = []

    def update(self, scene: Scene) -> Iterable[Message]:
        self._chains.update(scene)
        quiet = not scene.settled and not any(self._game.call_kind(action.name) for action in scene.underway)
        for call, trial in self._open:
            if quiet and call.chain in scene.chains:
                continue
            call.follow(scene)
            trial.under_way |= call.state == "advanced" and not trial.kept
            if not call.is_open:
                trial.kept.append(call.state == "completed")
                trial.until.append(scene.index)
        self._open = [(call, trial) for call, trial in self._open if call.is_open]
        for number, chain in self._chains.open.items() if scene.playing else ():
            if legs := [way[-1] for way in self._proposer.ways(scene, chain)]:
                in_time = self._proposer.is_in_time(scene, chain)
                self._trials.append(Trial(chain.side, scene.index, in_time, [dict(leg.evidence) for leg in legs]))
                for steps in range(1, len(legs) + 1):
                    self._open.append(
                        (Call(self._game, chain.side, number, scene.index, [], legs[:steps]), self._trials[-1])
                    )
        return ()


def rehearse(game: Game, match: Match, playbooks: Sequence[Playbook], general: ForecastModel | None) -> list[Trial]:
    trials: list[Trial] = []
    stages = partial(ForecastStage, general=general), partial(Rehearsal, trials=trials)
    recognizer = Recognizer(game, playbooks, threshold=LOWEST, stages=stages)
    for frame in match.frames():
        recognizer.update(frame)
    return [trial for trial in trials if len(trial.kept) == len(trial.evidence)]


def called(trials: Sequence[Trial], calibration: Calibration, threshold: float = THRESHOLD) -> list[tuple[Trial, int]]:
    """The trials of one match that would be announced, each with its number of steps."""
    calls, free = [], [0, 0]
    for trial in trials:
        if trial.frame >= free[trial.side]:
            probabilities = list(map(calibration.probability, trial.evidence))
            if steps := steps_to_call(probabilities, trial.in_time, threshold):
                calls.append((trial, steps))
                free[trial.side] = trial.until[steps - 1]
    return calls


def fit_calibration(matches: Sequence[Sequence[Trial]]) -> Calibration:
    calibration = regress([leg for match in matches for trial in match for leg in trial.legs()], UNFITTED, PULL)
    begun = [trial.kept[0] for match in matches for trial, _ in called(match, calibration) if trial.under_way]
    return replace(calibration, under_way=round(sum(begun) / max(len(begun), 1), 3))
