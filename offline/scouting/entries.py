"""A play or a plan as the report lists it: how often it was seen, against whom, and where to watch it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...models.game import Game
from ...models.learned.play import Play
from ...models.playbook import Playbook
from .attacks import Attack, cited, reached
from .footage import Moment

MOST_OPPONENTS = 6
CITED = 5
"""Against each opponent."""


@dataclass
class Against:
    opponent: str
    matches: int
    """How many they played, with or without the play."""
    runs: int
    reached: dict[str, int]
    moments: list[Moment]


@dataclass
class Sightings:
    count: int
    reached: dict[str, int]
    matches: set[int]
    against: list[Against]
    """The opponents that it was seen most against."""
    others: int
    """How many more it was seen against."""
    never: list[str]

    @property
    def moments(self) -> list[Moment]:
        return [moment for row in self.against for moment in row.moments]


def sightings(game: Game, playbook: Playbook, moments: Sequence[Moment]) -> Sightings:
    played = Counter(record.opponent for record in playbook.matches)
    by_opponent = defaultdict(list)
    for moment in moments:
        by_opponent[playbook.matches[moment.match].opponent].append(moment)
    rows = [
        Against(name, played[name], len(own), reached(game, (m.outcome for m in own)), cited(game, own, CITED))
        for name, own in sorted(by_opponent.items(), key=lambda pair: -len(pair[1]))
    ]
    return Sightings(
        len(moments),
        reached(game, (moment.outcome for moment in moments)),
        {moment.match for moment in moments},
        rows[:MOST_OPPONENTS],
        len(rows[MOST_OPPONENTS:]),
        sorted(set(played) - set(by_opponent)),
    )


@dataclass
class PlayEntry:
    play: Play
    seen: Sightings

    @property
    def threat(self) -> tuple[int, int]:
        """For ranking: the number of good endings, of which better ones count more often."""
        return sum(self.seen.reached.values()), -self.play.strong


def play_entries(game: Game, playbook: Playbook, attacks: Sequence[Attack]) -> list[PlayEntry]:
    """A run that led to an outcome is cited as far as that."""
    finishes = {(a.match, action.start): a.finisher.end for a in attacks if a.outcome for action in a.actions}
    entries = []
    for play in playbook.plays:
        runs = [
            Moment(match, start, max(end, finishes.get((match, start), end)) if outcome else end, outcome)
            for match, start, end, outcome, *_ in play.occurrences
        ]
        entries.append(PlayEntry(play, sightings(game, playbook, runs)))
    return entries
