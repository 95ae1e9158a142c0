"""A play or a plan as the report lists it: how often it was seen, against whom, and where to watch it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...models.game import Game
from ...models.learned.plan import Plan
from ...models.learned.play import Play
from ...models.playbook import Playbook
from .attacks import Attack, cited, reached
from .footage import CitedMoment, whole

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
    moments: list[CitedMoment]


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
    def moments(self) -> list[CitedMoment]:
        return [moment for row in self.against for moment in row.moments]


def sightings(game: Game, playbook: Playbook, moments: Sequence[CitedMoment]) -> Sightings:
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
    foregone: str
    """The outcome that every run has because it is one of the play's steps, or empty."""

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
            CitedMoment(match, start, max(end, finishes.get((match, start)) or end) if outcome else end, outcome)
            for match, start, end, outcome, *_ in play.occurrences
        ]
        steps = [attacks[0].finisher._replace(name=step.action) for step in play.steps if attacks]
        entries.append(PlayEntry(play, sightings(game, playbook, runs), game.outcome(steps)))
    return entries


@dataclass
class PlanEntry:
    plan: Plan
    seen: Sightings

    @property
    def name(self) -> str:
        return self.plan.name.replace("_", " ")


def plan_entry(game: Game, playbook: Playbook, plan: Plan, attacks: Sequence[Attack]) -> PlanEntry:
    """An example has the outcome of the latest of `attacks` that it overlaps, and is cited as far as that."""
    moments = []
    for match, start, end in plan.examples:
        moment = CitedMoment(match, whole(start), whole(end))
        during = [a for a in attacks if a.match == match and a.actions[0].start <= end and a.actions[-1].end >= start]
        during.sort(key=lambda a: a.actions[0].start)
        if during and (attack := during[-1]).outcome:
            moment = moment._replace(end=max(moment.end, attack.finisher.end), outcome=attack.outcome)
        moments.append(moment)
    return PlanEntry(plan, sightings(game, playbook, moments))
