"""Plays as a topic of training."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...models.action import Scene
from ...models.game import Game
from ...models.learned.distance import Metric
from ...models.learned.play import HIGHEST_LEVEL, Play
from ...models.playbook import MatchRecord, Playbook
from ..training.choices import Examples, Misses
from ..training.lesson import Lesson
from .abstraction import AbstractGraph
from .actiongraph import chains_of
from .induction import add_rules
from .mining import ROUTINES, SELECTION, Selection, find_plays, graph_for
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
        notes = [lesson.notes[self.key] for lesson in lessons]
        playbook.plays = self._plays(metric, playbook.matches, notes, playbook.level, self.selection)
        level = min(self.level or HIGHEST_LEVEL, HIGHEST_LEVEL)
        routines = replace(ROUTINES, outcome=self.selection.outcome)
        playbook.routines = self._plays(metric, playbook.matches, notes, level, routines)

    def _plays(
        self, metric: Metric, records: Sequence[MatchRecord], notes: Sequence[Any], level: float, selection: Selection
    ) -> list[Play]:
        """What was seen only once gets no rules."""
        abstract = graph_for(metric, records, level, selection)
        findings = find_plays(abstract, selection)
        repeated = [finding for finding in findings if finding.play.strong > 1]
        add_rules(abstract, Situations(abstract.graph, notes), repeated, self.examples, self.misses)
        return [finding.play for finding in findings]


def abstract_graph(game: Game, playbook: Playbook, level: float | None = None) -> AbstractGraph:
    """The graph of a playbook's matches, at its own level or another."""
    level = playbook.level if level is None else level
    return graph_for(Metric.of(game, playbook), playbook.matches, level, SELECTION)


def attack_graph(game: Game, playbook: Playbook, outcome: str, level: float | None = None) -> AbstractGraph:
    """The graph of only those chains that reached `outcome` or a better one, as in the paper's Figure 10."""
    good = game.outcomes[: game.outcomes.index(outcome) + 1]
    records = [
        replace(record, actions=[a for chain in chains_of(record) if game.outcome(chain) in good for a in chain])
        for record in playbook.matches
    ]
    return abstract_graph(game, replace(playbook, matches=records), level)
