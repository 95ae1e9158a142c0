"""Plays as a topic of training."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...models.action import Action, Scene
from ...models.game import Game
from ...models.learned.distance import Metric
from ...models.playbook import MatchRecord, Playbook
from ..calibration.playbook import calibrate
from ..choices import Examples, Misses
from ..lesson import Lesson
from .abstraction import AbstractGraph
from .induction import add_rules
from .mining import SELECTION, Selection, find_plays, graph_for
from .situations import Situations, note_situations
from .validation import LEVELS, cross_validate


@dataclass
class PlaysTopic:
    level: float | None = None
    """Chosen by cross-validation unless given."""
    selection: Selection = SELECTION
    examples: Examples = Examples.CONNECTION
    misses: Misses = Misses.BOTH
    key = "plays"

    def notes(self, game: Game, scenes: Sequence[Scene], side: int) -> Any:
        return note_situations(game, scenes, side)

    def learn(self, game: Game, lessons: Sequence[Lesson], playbook: Playbook) -> None:
        levels = LEVELS if self.level is None else (self.level,)
        metric = Metric.of(game, playbook)
        validation = cross_validate(metric, playbook.matches, levels, self.selection)
        playbook.sections["validation"] = validation
        playbook.level = validation["level"]
        playbook.outcome = self.selection.outcome
        abstract = graph_for(metric, playbook.matches, playbook.level)
        findings = find_plays(abstract, self.selection)
        situations = Situations(abstract.graph, [lesson.notes[self.key] for lesson in lessons])
        add_rules(abstract, situations, findings, self.examples, self.misses)
        playbook.plays = [finding.play for finding in findings]
        calibrate(game, playbook)


def abstract_graph(game: Game, playbook: Playbook, level: float | None = None) -> AbstractGraph:
    """The graph of a playbook's matches, at its own level or another."""
    level = playbook.level if level is None else level
    return graph_for(Metric.of(game, playbook), playbook.matches, level)


def attack_graph(game: Game, playbook: Playbook, outcome: str, level: float | None = None) -> AbstractGraph:
    """The graph of only those chains that reached `outcome` or a better one, as in the paper's Figure 10."""
    good = game.outcomes[: game.outcomes.index(outcome) + 1]

    def successful(record: MatchRecord) -> MatchRecord:
        chains: dict[int, list[Action]] = {}
        for action in record.actions:
            chains.setdefault(action.chain, []).append(action)
        return replace(record, actions=[a for chain in chains.values() if game.outcome(chain) in good for a in chain])

    records = list(map(successful, playbook.matches))
    return abstract_graph(game, replace(playbook, matches=records), level)
