"""The evidence on a team, what to do about it, and every moment that is cited for either."""

from collections.abc import Iterator
from itertools import zip_longest

from ...models.game import Game
from ...models.playbook import Playbook
from .attacks import cited
from .counters import countermeasures
from .dossier import Dossier
from .evidence import FEATURED, Evidence
from .footage import CitedMoment

CITED = 4
"""For each answer on the first page."""


class Scout(Evidence):
    def __init__(self, game: Game, playbook: Playbook, dossier: Dossier | None) -> None:
        super().__init__(game, playbook, dossier)
        self.countermeasures = countermeasures(self)
        examples = {
            "scoring": [attack.moment for attack in self.scoring.attacks] if self.scoring else [],
            "conceding": [attack.moment for attack in self.conceding.attacks] if self.conceding else [],
            "losing": self.losses[0].moments if self.losses else [],
            "breaches": [attack.moment for attack in self.breaches],
        }
        self.examples = {name: cited(game, moments, CITED) for name, moments in examples.items()}

    def moments(self) -> Iterator[CitedMoment]:
        """The most prominent first, and then one of each other play in turn."""
        featured = [*self.dangerous, *self.frequent[:FEATURED], *self.set_plays[:FEATURED]]
        for moments in self.examples.values():
            yield from moments
        for measure in self.countermeasures:
            yield from measure.moments
        for restart in self.restarts:
            yield from restart.moments
        for seen in [entry.seen for entry in self.plans] + [entry.seen for entry in featured]:
            yield from seen.moments
        for turn in zip_longest(*(entry.seen.moments for entry in (*self.set_plays, *self.frequent))):
            yield from filter(None, turn)
