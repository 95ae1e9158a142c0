"""The three questions of the report's first page, answered by counting."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...models.action import Action
from ...models.frame import Point
from ...models.game import Game
from .attacks import Attack, reached
from .footage import CitedMoment

ENOUGH = 10
"""With fewer attacks that reached the best outcome, those that reached the next best are studied too."""


def area(game: Game, point: Point) -> str:
    return game.display().area(point) or f"at {game.describe_place(point)}"


@dataclass
class Successes:
    """The attacks that reached an outcome or a better one."""

    outcome: str
    attacks: list[Attack]
    sources: dict[str, list[Attack]]
    """By where the `approach` began, the commonest first."""
    sudden: dict[str, list[Attack]]
    """Those in open play that had no approach, by the area that they kept to, the commonest first."""
    finishes: dict[str, list[Attack]]
    """By where they were finished, the commonest first."""
    finishers: Counter[int]
    links: dict[tuple[int, int], list[Attack]]
    """By the last pass before the finish, the commonest first."""
    restarted: int


def approach(game: Game, attack: Attack) -> Action | None:
    """The action that brought an attack into the area where it was finished."""
    there = area(game, attack.finisher.origin)
    return next((a for a in attack.actions[: attack.finish][::-1] if area(game, a.origin) != there), None)


def successes(game: Game, attacks: Sequence[Attack]) -> Successes | None:
    counts = reached(game, (attack.outcome for attack in attacks))
    if not any(counts.values()):
        return None
    outcome = next(name for name, count in counts.items() if count >= min(ENOUGH, max(counts.values())))
    good = [attack for attack in attacks if attack.outcome in game.outcomes[: game.outcomes.index(outcome) + 1]]
    sources, sudden, finishes, links = defaultdict(list), defaultdict(list), defaultdict(list), defaultdict(list)
    for attack in good:
        finishes[there := area(game, attack.finisher.origin)].append(attack)
        if action := approach(game, attack):
            sources[area(game, action.origin)].append(attack)
        elif not attack.actions[0].setting:
            sudden[there].append(attack)
        passes = [action for action in attack.actions[: attack.finish] if game.is_pass(action.name)]
        if passes and passes[-1].target is not None:
            links[passes[-1].agent, passes[-1].target].append(attack)
    return Successes(
        outcome,
        good,
        _commonest_first(sources),
        _commonest_first(sudden),
        _commonest_first(finishes),
        Counter(attack.finisher.agent for attack in good),
        _commonest_first(links),
        sum(bool(attack.actions[0].setting) for attack in good),
    )


def _commonest_first(groups: dict[Any, list[Attack]]) -> dict[Any, list[Attack]]:
    return dict(sorted(groups.items(), key=lambda pair: -len(pair[1])))


class LostAttack(NamedTuple):
    attack: Attack
    place: Point
    agent: int

    @property
    def moment(self) -> CitedMoment:
        return self.attack.moment._replace(start=self.attack.finisher.start)


@dataclass
class Losses:
    """A team's attacks in one area."""

    area: str
    visits: int
    """How many came there."""
    lost: list[LostAttack]

    @property
    def losers(self) -> Counter[int]:
        return Counter(loss.agent for loss in self.lost)

    @property
    def moments(self) -> list[CitedMoment]:
        return [loss.moment for loss in self.lost]


def losses(game: Game, attacks: Sequence[Attack], turnovers: Container[tuple[int, int]]) -> list[Losses]:
    """For each area, the one with most losses first. Empty if there was none anywhere.

    An attack with no outcome is lost where a losing action began or, if its match and chain are in `turnovers`,
    where its last action ended.
    """
    display, visits, lost = game.display(), Counter[str](), defaultdict(list)
    for attack in attacks:
        ends = (a.destination for a in attack.actions if not display.is_loss(a))
        visits.update({area(game, point) for point in (*(a.origin for a in attack.actions), *ends)})
        last = attack.finisher
        if attack.outcome:
            continue
        if display.is_loss(last):
            lost[area(game, last.origin)].append(LostAttack(attack, last.origin, last.agent))
        elif (attack.match, last.chain) in turnovers:
            holder = last.target if last.target and game.is_pass(last.name) else last.agent
            lost[area(game, last.destination)].append(LostAttack(attack, last.destination, holder))
    found = [Losses(name, count, lost.get(name, [])) for name, count in sorted(visits.items())]
    return sorted(found, key=lambda there: -len(there.lost)) if lost else []
