"""All that is counted about one team."""

from collections import Counter
from collections.abc import Iterable

from ...models.game import Game
from ...models.learned.plan import Repertoire
from ...models.playbook import Playbook
from . import findings, habits
from .attacks import Attack, attacks_in, reached
from .dossier import Dossier
from .entries import plan_entry, play_entries
from .footage import CitedMoment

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
        possessions = self.attacks if self.display.object else ()
        self.plans = [plan_entry(game, playbook, it, possessions) for it in (repertoire.plans if repertoire else ())]

    def result(self, match: int) -> str:
        """`won`, `drawn` or `lost`, or empty where the log does not tell."""
        if not self.dossier or not (standing := self.dossier.matches[match].standing).over:
            return ""
        return {None: "drawn", self.playbook.matches[match].side: "won"}.get(standing.winner, "lost")

    def record(self, matches: Iterable[int]) -> tuple[int, int]:
        """How many of these matches they won, and how many had a result."""
        results = [result for result in map(self.result, matches) if result]
        return results.count("won"), len(results)

    def opponents(self, cases: Iterable[Attack | CitedMoment]) -> Counter[str]:
        return Counter(self.playbook.matches[case.match].opponent for case in cases)
