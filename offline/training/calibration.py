"""Fitting a game's play odds on matches that the playbooks and the general model have not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
from msgspec.structs import replace

from ...live.recognizer import Recognizer
from ...live.stages.board import Board
from ...live.stages.forecast import ForecastStage
from ...live.stages.groups import SegmentStage
from ...live.stages.plays import PlayStage
from ...live.stages.plays.odds import Evidence, Odds
from ...live.stages.plays.run import Run
from ...models.action import Scene
from ...models.learned.distance import Doubles
from ...models.learned.forecast_model import NOTICE
from ...models.message import Message
from ...models.playbook import Playbook
from ..corpus.finding import read_match

SOURCES = ("prefix", "rules", "forecast", "groups")
CALLS = 17.5
LEAD_SHARE = 0.58
"""The thresholds give the best precision with this many calls a side, and this share of right ones NOTICE ahead."""
PENALTY = 20.0
THRESHOLDS = np.arange(0.02, 1.1, 0.02)


@dataclass
class Trial:
    """A call that could have been made, and how it would have gone."""

    side: int
    frame: int
    time: int
    notice: float
    evidence: Evidence
    until: int = 1 << 30
    """The frame of its verdict."""
    lead: int | None = None
    """The ticks to its last decisive action, if it came true."""
    struck: bool = False


class Rehearsal(PlayStage):
    """Announces nothing, but follows every candidate to its verdict."""

    def __init__(self, board: Board, trials: list[Trial], forecast: bool = True) -> None:
        super().__init__(board, Odds({"forecast": 0.0} if forecast else {}, 0.0, 2.0, 2.0, 0.0))
        self._trials = trials
        self._open: list[tuple[Run, Trial]] = []

    def update(self, scene: Scene) -> Iterable[Message]:
        self._chains.update(scene)
        for run, trial in self._open:
            run.follow(scene)
            if run.verdict:
                trial.until = scene.index
                trial.lead = run.finish - trial.time if run.verdict == "completed" else None
            elif underway := run.candidate.chain.underway:
                trial.struck |= run.show(underway.action) and not run.promises()
        self._open = [(run, trial) for run, trial in self._open if not run.verdict]
        for candidate in self.candidates(scene):
            trial = Trial(candidate.chain.side, scene.index, scene.frame.time, candidate.notice, candidate.evidence)
            self._open.append((Run(self._game, scene, candidate), trial))
            self._trials.append(trial)
        return ()


def rehearse(task: tuple[str, Sequence[Playbook], str, bool]) -> list[Trial]:
    """For a log, its playbooks, the way of matching, and whether to use the forecast."""
    (source, playbooks, model, forecast), trials = task, list[Trial]()
    game, match = read_match(source)
    stages = ForecastStage, partial(Rehearsal, trials=trials, forecast=forecast), SegmentStage
    recognizer = Recognizer(game, playbooks, model=model, stages=stages)
    for frame in match.frames():
        recognizer.update(frame)
    return trials


class Trials:
    """The trials of several matches, in columns."""

    def __init__(self, matches: Sequence[Sequence[Trial]], sources: Iterable[str]) -> None:
        """Only the evidence of these sources is used."""
        sides = [[trial for trial in match if trial.side == side] for match in matches for side in (0, 1)]
        trials = [trial for side in sides for trial in side]
        self.sides = len(sides)
        self.names = sorted({name for trial in trials for name in trial.evidence if name.startswith(tuple(sources))})
        self.evidence = np.array([[trial.evidence.get(name, 0.0) for name in self.names] + [1.0] for trial in trials])
        self.leads = np.array([-1 if trial.lead is None else trial.lead for trial in trials])
        self.struck = np.array([trial.struck for trial in trials])
        self._notice = np.array([trial.notice for trial in trials])
        base = np.repeat(np.arange(len(sides)) << 31, list(map(len, sides)))
        self._frames, self._until = base + [trial.frame for trial in trials], base + [trial.until for trial in trials]

    def probabilities(self, odds: Odds) -> Doubles:
        return _logistic(self.evidence @ [*(odds.weights.get(name, 0.0) for name in self.names), odds.bias])

    def calls(self, odds: Odds) -> list[int]:
        """The trials that `PlayStage` would announce."""
        probabilities = self.probabilities(odds)
        ready = np.flatnonzero(probabilities >= odds.threshold(self._notice))
        ready = ready[np.lexsort((-probabilities[ready], self._frames[ready]))]
        following, calls, place = np.searchsorted(self._frames[ready], self._until[ready]).tolist(), [], 0
        while place < len(ready):
            calls.append(int(ready[place]))
            place = following[place]
        return calls


def fit_odds(trials: Trials) -> Odds:
    """A logistic regression on all trials, set right on those that get called, since they are the lucky ones."""
    weights = _regress(trials.evidence, trials.leads >= 0, np.zeros(trials.evidence.shape[1]))
    odds = _with_thresholds(trials, _odds(trials, weights))
    for _ in range(2):
        calls = trials.calls(odds)
        weights = _regress(trials.evidence[calls], trials.leads[calls] >= 0, weights)
        odds = _with_thresholds(trials, _odds(trials, weights))
    return replace(odds, struck=round(float(np.mean(trials.leads[trials.struck] >= 0)), 3))


def _odds(trials: Trials, weights: Doubles) -> Odds:
    *values, bias = weights.round(3).tolist()
    return Odds(dict(zip(trials.names, values, strict=True)), bias, 0.0, 0.0, 0.0)


def _with_thresholds(trials: Trials, odds: Odds) -> Odds:
    def merit(tried: Odds) -> float:
        leads = trials.leads[trials.calls(tried)]
        right = leads[leads >= 0]
        few = max(0.0, 1 - len(leads) / trials.sides / CALLS)
        late = max(0.0, LEAD_SHARE - np.count_nonzero(right >= NOTICE) / max(len(right), 1))
        return len(right) / max(len(leads), 1) - 3 * (few + late)

    pairs = product(THRESHOLDS.round(2).tolist(), repeat=2)
    return max((replace(odds, early=early, late=late) for early, late in pairs if early <= late), key=merit)


def _regress(evidence: Doubles, right: np.ndarray, start: Doubles) -> Doubles:
    """Newton's method, with a pull towards `start` for all but the bias."""
    weights, pull = start.copy(), np.append(np.full(len(start) - 1, PENALTY), 0.01)
    for _ in range(12):
        odds = _logistic(evidence @ weights)
        curve = evidence.T @ (evidence * (odds * (1 - odds))[:, None]) + np.diag(pull)
        weights -= np.linalg.solve(curve, evidence.T @ (odds - right) + pull * (weights - start))
    return weights


def _logistic(totals: Doubles) -> Doubles:
    return 0.5 + 0.5 * np.tanh(totals / 2)
