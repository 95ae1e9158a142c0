"""Who passes to whom, and how a team restarts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ...models.frame import Point
from ...models.game import Game
from .attacks import Attack, cited, reached
from .footage import CitedMoment

CITED = 8
OPENING = 3
"""The actions that a clip shows of a restart that led to nothing."""


@dataclass
class Passer:
    number: int
    role: str
    place: Point
    """The mean of where it passed and received."""
    given: int
    received: int


@dataclass
class PassMap:
    passers: dict[int, Passer]
    links: Counter[tuple[int, int]]
    """Passes from one number to another."""


def passing_network(game: Game, attacks: Sequence[Attack]) -> PassMap:
    names = set(filter(game.is_pass, game.taxonomies.actions.leaves()))
    links: Counter[tuple[int, int]] = Counter()
    places: dict[int, list[Point]] = defaultdict(list)
    roles: dict[int, Counter[str]] = defaultdict(Counter)
    for action in (action for attack in attacks for action in attack.actions):
        roles[action.agent][action.role] += 1
        if action.name in names and action.target is not None:
            links[action.agent, action.target] += 1
            places[action.agent].append(action.origin)
            places[action.target].append(action.destination)
    passers = {
        number: Passer(
            number,
            max(roles[number], key=roles[number].__getitem__, default=game.taxonomies.roles.root),
            (fmean(x for x, _ in points), fmean(y for _, y in points)),
            sum(count for (giver, _), count in links.items() if giver == number),
            sum(count for (_, receiver), count in links.items() if receiver == number),
        )
        for number, points in sorted(places.items())
    }
    return PassMap(passers, links)


@dataclass
class Restart:
    """All the attacks that began with one kind of restart."""

    setting: str
    attacks: list[Attack]
    takers: Counter[int]
    openings: Counter[str]
    """The first action."""
    receivers: Counter[int]
    """Whom the first action was a pass to."""
    reached: dict[str, int]
    moments: list[CitedMoment]


def restarts(game: Game, attacks: Sequence[Attack]) -> list[Restart]:
    """The most frequent first."""
    found = []
    for setting, _ in Counter(a.actions[0].setting for a in attacks if a.actions[0].setting).most_common():
        chosen = [attack for attack in attacks if attack.actions[0].setting == setting]
        firsts = [attack.actions[0] for attack in chosen]
        found.append(
            Restart(
                setting,
                chosen,
                Counter(first.agent for first in firsts),
                Counter(first.name for first in firsts),
                Counter(first.target for first in firsts if first.target is not None and game.is_pass(first.name)),
                reached(game, (attack.outcome for attack in chosen)),
                cited(game, map(from_the_restart, chosen), CITED),
            )
        )
    return found


def from_the_restart(attack: Attack) -> CitedMoment:
    last = attack.finisher if attack.outcome else attack.actions[:OPENING][-1]
    return CitedMoment(attack.match, attack.actions[0].start, last.end, attack.outcome)
