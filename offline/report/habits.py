"""What a team's recorded actions say beside its plays: how attacks end, who passes to whom, how it restarts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from ...models.action import Action
from ...models.frame import Point
from ...models.game import Game
from ...models.playbook import Playbook
from ..masda.actiongraph import chains_of


class Attack(NamedTuple):
    """One chain of actions."""

    match: int
    actions: list[Action]
    outcome: str


def attacks_of(game: Game, playbook: Playbook) -> list[Attack]:
    return [
        Attack(match, chain, game.outcome(chain))
        for match, record in enumerate(playbook.matches)
        for chain in chains_of(record)
    ]


def reached(game: Game, outcomes: Iterable[str]) -> dict[str, int]:
    """For each of the game's outcomes, how many of these were that or better."""
    counts = Counter(outcomes)
    return {name: sum(counts[o] for o in game.outcomes[: rank + 1]) for rank, name in enumerate(game.outcomes)}


def finishers(game: Game, attacks: Sequence[Attack]) -> Counter[int]:
    """How often each agent took the action by which an attack reached its outcome."""

    def finisher(attack: Attack) -> int:
        actions = attack.actions
        return next(a.agent for end, a in enumerate(actions, 1) if game.outcome(actions[:end]) == attack.outcome)

    return Counter(finisher(attack) for attack in attacks if attack.outcome)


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
    """Who acted next after the taker."""
    reached: dict[str, int]


def restarts(game: Game, attacks: Sequence[Attack]) -> list[Restart]:
    """The most frequent first."""
    found = []
    for setting, _ in Counter(a.actions[0].setting for a in attacks if a.actions[0].setting).most_common():
        chosen = [attack for attack in attacks if attack.actions[0].setting == setting]
        firsts = [attack.actions[0] for attack in chosen]
        pairs = [attack.actions[:2] for attack in chosen if len(attack.actions) > 1]
        found.append(
            Restart(
                setting,
                chosen,
                Counter(first.agent for first in firsts),
                Counter(first.name for first in firsts),
                Counter(second.agent for first, second in pairs if second.agent != first.agent),
                reached(game, (attack.outcome for attack in chosen)),
            )
        )
    return found
