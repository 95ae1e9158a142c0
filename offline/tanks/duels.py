"""Scoring the call of the attacker's plan, and what it is worth to a defender."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...games.tanks.defence import PREDICTING, REACTIVE, Defender
from ...games.tanks.layout import ENDINGS, FIRE
from ...games.tanks.simulator.battle import Battle
from ...games.tanks.simulator.plans import attack
from ...games.tanks.simulator.recorder import play
from ...models.frame import Match
from ...models.message import Message
from .battles import Informed

Z_95 = 1.959964


@dataclass(frozen=True)
class Duel:
    """One attack, fought once against each defender."""

    plan: str
    predicting_won: bool
    reactive_won: bool
    first_shot: int
    """Against the predicting defender. If there is none, the end of the battle."""
    settled: int | None
    """Since when the right plan had been on top at the first shot. None if it was not."""


def duel(seed: int) -> Duel:
    scenario, informed = attack(seed), Informed(Defender(PREDICTING))
    predicted = play(Battle(scenario, seed), informed).match
    reacted = play(Battle(scenario, seed), Defender(REACTIVE).moves).match
    shot = first_shot(predicted)
    won = [match.modes[-1] == ENDINGS[0] for match in (predicted, reacted)]
    return Duel(scenario.plan, won[0], won[1], shot, settled_since(informed.strategies, scenario.plan, shot))


def first_shot(match: Match) -> int:
    shots = [index for index, events in match.events.items() if any(event.name == FIRE for event in events)]
    return int(match.times[min(shots, default=-1)])


def settled_since(strategies: Sequence[Message], plan: str, before: int) -> int | None:
    since = None
    for message in strategies:
        if message["time"] < before:
            right = max(message["plans"], key=message["plans"].get, default=None) == plan
            since = None if not right else message["time"] if since is None else since
    return since


def gain_interval(duels: Sequence[Duel]) -> tuple[float, float]:
    """Agresti and Min's 95% interval for the difference between two rates that were measured on the same seeds."""
    gained = sum(each.predicting_won > each.reactive_won for each in duels) + 0.5
    lost = sum(each.predicting_won < each.reactive_won for each in duels) + 0.5
    count = len(duels) + 2
    middle, error = (gained - lost) / count, math.sqrt(gained + lost - (gained - lost) ** 2 / count) / count
    return max(middle - Z_95 * error, -1), min(middle + Z_95 * error, 1)
