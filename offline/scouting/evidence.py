"""All that is counted about one team."""

from ...models.game import Game
from ...models.learned.plan import Repertoire
from ...models.playbook import Playbook
from . import findings, habits
from .attacks import attacks_in, reached
from .dossier import Dossier
from .entries import play_entries, sightings
from .footage import Moment, whole

FEATURED = 3
"""Plays shown in full under each heading."""


class Evidence:
    """Without a dossier, as from a playbook that `--save-learned` wrote, nothing is known of the other side."""

    def __init__(self, game: Game, playbook: Playbook, dossier: Dossier | None) -> None:
        self.game, self.playbook, self.dossier = game, playbook, dossier
        self.display = game.display()
        notes = list(enumerate(dossier.matches if dossier else ()))
        self.attacks = [a for n, record in enumerate(playbook.matches) for a in attacks_in(game, n, record.actions)]
        self.reached = reached(game, (attack.outcome for attack in self.attacks))
        self.scoring = findings.successes(game, self.attacks)
        self.losses = findings.losses(game, self.attacks, {(n, c) for n, match in notes for c in match.turnovers})
        self.restarts = habits.restarts(game, self.attacks)
        self.network = habits.passing_network(game, self.attacks)

        self.faced = sum(match.faced for _, match in notes)
        threats = [attack for n, match in notes for attack in attacks_in(game, n, match.threats)]
        self.suffered = reached(game, (attack.outcome for attack in threats))
        self.conceding = findings.successes(game, threats)
        behind = {(n, match.threats[place]) for n, match in notes for place in match.breaches}
        self.breaches = [attack for attack in threats if any((attack.match, a) in behind for a in attack.actions)]
        """The attacks on them that had a pass behind their line."""

        entries = sorted(play_entries(game, playbook, self.attacks), key=lambda entry: -entry.play.strong)
        open_play = [entry for entry in entries if not entry.play.setting]
        dangerous = (entry for entry in open_play if entry.threat[0] > 1)
        self.dangerous = sorted(dangerous, key=lambda entry: entry.threat, reverse=True)[:FEATURED]
        self.frequent = [entry for entry in open_play if entry not in self.dangerous]
        self.set_plays = [entry for entry in entries if entry.play.setting]

        repertoire = Repertoire.of(playbook)
        self.labelled = bool(repertoire and repertoire.labelled)
        self.plans = [
            (plan, sightings(game, playbook, [Moment(match, *map(whole, span)) for match, *span in plan.examples]))
            for plan in (repertoire.plans if repertoire else ())
        ]
