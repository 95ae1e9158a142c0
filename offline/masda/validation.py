"""How well plays foretell matches that they were not learned from, and so which level to learn them at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...models.learned.distance import Metric
from ...models.learned.play import Play
from ...models.playbook import MatchRecord
from ...models.prediction.call import TOLERANCE
from .abstraction import Abstraction
from .actiongraph import ActionGraph
from .mining import Selection, find_plays

LEVELS = (5, 7, 9, 11, 13, 15)
FALLBACK_LEVEL = 13
"""For one match, or when no level foretells anything."""
FOLDS = 3
SEEN = 2
"""The steps that must have matched before a play foretells the next."""


@dataclass
class LevelScore:
    chances: int = 0
    """Actions with `SEEN` others before them in their chain."""
    calls: int = 0
    right: int = 0

    @property
    def f(self) -> float:
        return 2 * self.right / max(self.chances + self.calls, 1)

    def figures(self) -> dict[str, float]:
        precision, recall = self.right / max(self.calls, 1), self.right / max(self.chances, 1)
        return {**vars(self), "precision": precision, "recall": recall, "f": self.f}


def foretell(plays: Sequence[Play], test: ActionGraph, tally: LevelScore) -> None:
    """Wherever plays' first steps match, the one that goes on most often calls the next action."""
    game, scale = test.metric.game, 1 / test.metric.game.unit
    tree = game.taxonomies.actions
    rates, right = np.zeros(len(test)), np.zeros(len(test), bool)
    for play in plays:
        firsts = np.flatnonzero(test.ahead >= SEEN)
        if play.setting:
            firsts = firsts[np.array(test.settings)[test.setting[firsts]] == play.setting]
        for index, step in enumerate(play.steps):
            firsts = firsts[test.ahead[firsts] >= index]
            if index >= SEEN:
                rate = play.strong / (play.begun[index - 1] + 2)
                called = firsts[rates[firsts + index] < rate] + index
                kind = tree.parent.get(step.usual_action, tree.root)
                alike = np.array([tree.is_a(test.actions[action].name, kind) for action in called], bool)
                starts = np.abs(test.origin[called] - complex(*step.origin))
                ends = np.abs(test.destination[called] - complex(*step.destination))
                rates[called], right[called] = rate, alike & (np.maximum(starts, ends) * scale <= TOLERANCE)
            firsts = firsts[test.distances(step, firsts + index) <= play.level]
    tally.chances += int(np.count_nonzero(test.ahead >= SEEN))
    tally.calls += int(np.count_nonzero(rates))
    tally.right += int(right.sum())


def cross_validate(
    metric: Metric, records: Sequence[MatchRecord], levels: Sequence[float], selection: Selection
) -> dict[str, Any]:
    """The playbook's `validation` section: each level's figures on held-out matches, and the best level.

    The best level's figures flatter it, since they chose it. They are never shown as the playbook's accuracy.
    """
    names = list(dict.fromkeys(record.name for record in records))  # both sides of one match stay together
    folds = min(FOLDS, len(names)) if len(names) > 1 else 0
    tallies = {level: LevelScore() for level in levels} if folds else {}
    for fold in range(folds):
        held = set(names[fold::folds])
        abstraction = Abstraction(ActionGraph(metric, [r for r in records if r.name not in held]), max(levels))
        test = ActionGraph(metric, [record for record in records if record.name in held])
        for level, tally in tallies.items():
            foretell([finding.play for finding in find_plays(abstraction.at(level), selection)], test, tally)
    best = max(levels, key=lambda level: (tallies[level].f if folds else 0, -abs(level - FALLBACK_LEVEL)))
    return {
        "version": 1,
        "folds": folds,
        "tolerance": TOLERANCE * metric.game.unit,
        "level": float(best),
        "levels": [{"level": float(level), **tally.figures()} for level, tally in tallies.items()],
    }
