"""Attacks: chains of actions, and how they ended."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...models.action import Action
from ...models.game import Game
from .footage import CitedMoment

BUILD_UP = 3
"""Actions before the finish that an attack's clip shows."""


class Attack(NamedTuple):
    match: int
    actions: list[Action]
    """Those that run beside the chain count only if the chain has no others, or if they reach an outcome."""
    outcome: str
    finish: int
    """The place of the action that reached the outcome, or of the last."""

    @property
    def finisher(self) -> Action:
        return self.actions[self.finish]

    @property
    def moment(self) -> CitedMoment:
        start = min(action.start for action in self.actions[max(0, self.finish - BUILD_UP) : self.finish + 1])
        return CitedMoment(self.match, start, self.finisher.end, self.outcome)


def attacks_in(game: Game, match: int, actions: Iterable[Action]) -> list[Attack]:
    chains: dict[int, list[Action]] = {}
    for action in actions:
        chains.setdefault(action.chain, []).append(action)
    attacks = []
    for chain in chains.values():
        links = [action for action in chain if not action.beside or game.outcome([action])] or chain
        outcome = game.outcome(links)
        reaching = (end for end in range(len(links)) if game.outcome(links[: end + 1]) == outcome)
        attacks.append(Attack(match, links, outcome, next(reaching) if outcome else len(links) - 1))
    return attacks


def reached(game: Game, outcomes: Iterable[str]) -> dict[str, int]:
    """For each of the game's outcomes, how many of these were that or better."""
    counts = Counter(outcomes)
    return {name: sum(counts[o] for o in game.outcomes[: rank + 1]) for rank, name in enumerate(game.outcomes)}


def cited(game: Game, moments: Iterable[CitedMoment], most: int) -> list[CitedMoment]:
    """Those with the best outcomes, taken from each match in turn, in the order in which they happened."""
    rank = {name: place for place, name in enumerate((*game.outcomes, ""))}
    turns: Counter[tuple[int, str]] = Counter()
    order = {}
    for moment in dict.fromkeys(moments):
        turns[moment.match, moment.outcome] += 1
        order[moment] = rank[moment.outcome], turns[moment.match, moment.outcome]
    return sorted(sorted(order, key=order.__getitem__)[:most])


def spread[Item](items: Sequence[Item], most: int) -> Sequence[Item]:
    """An even sample, to draw."""
    return items[:: -(-len(items) // most) or 1]
