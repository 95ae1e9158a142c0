"""Scoring the call of the attacker's plan, and what it is worth to a defender."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...games.tanks.defence import PREDICTING, Defender
from ...games.tanks.layout import BLUE, ENDINGS, FIRE
from ...games.tanks.simulator.battle import Battle
from ...games.tanks.simulator.plans import attack
from ...games.tanks.simulator.recorder import Commander
from ...models.frame import Time
from ...models.playbook import Playbook
from .commanders import Informed, commander

Z_95 = 1.959964
DEFENDERS = ("reactive", "predicting", "told")


class Fight(NamedTuple):
    won: bool
    """By Blue."""
    first_shot: Time
    """If there is none, the end of the battle."""


@dataclass(frozen=True)
class Testimony:
    """What playtell said of an attack while the predicting defender fought it."""

    plan: str
    fight: Fight
    said: list[tuple[str, float]]
    """For each second, the top plan of the last `strategy` message and its probability."""

    def before_shot(self, seconds: int) -> str:
        return self.said[max(self.fight.first_shot - seconds, 0)][0]

    @property
    def settled(self) -> int | None:
        """Since when the right plan had been on top at the first shot. None if it was not."""
        wrong = [time for time, (plan, _) in enumerate(self.said[: self.fight.first_shot + 1]) if plan != self.plan]
        return None if self.before_shot(0) != self.plan else max(wrong, default=-1) + 1


@dataclass(frozen=True)
class Duel:
    """One attack, fought once against each defender."""

    reading: Testimony
    won: dict[str, bool]


def fight(battle: Battle, blue: Commander) -> Fight:
    shot = None
    for frame in battle.frames():
        if shot is None and any(event.name == FIRE for event in frame.events):
            shot = frame.time
        for move in blue(frame):
            battle.move(*move)
    return Fight(battle.frame.mode == ENDINGS[BLUE], battle.time if shot is None else shot)


def read(battle: Battle, playbooks: Sequence[Playbook] = ()) -> Testimony:
    fought = fight(battle, informed := Informed(Defender(PREDICTING), playbooks))
    news, said = {message["time"]: message["plans"] for message in informed.strategies}, []
    plans: dict[str, float] = {}
    for time in range(battle.time + 1):
        plans = news.get(time, plans)
        said.append(max(plans.items(), key=lambda entry: entry[1], default=("", 0.0)))
    return Testimony(battle.scenario.plan, fought, said)


def duel(seed: int, fog: bool = False) -> Duel:
    scenario = attack(seed)
    reading = read(Battle(scenario, seed, fog))
    others = {name: fight(Battle(scenario, seed, fog), commander(name, scenario)).won for name in ("reactive", "told")}
    return Duel(reading, others | {"predicting": reading.fight.won})


def gain_interval(pairs: Sequence[tuple[bool, bool]]) -> tuple[float, float]:
    """Agresti and Min's 95% interval for how much more often the first of a pair is true than the second.

    >>> [round(end, 2) for end in gain_interval([(True, False)] * 30 + [(False, True)] * 10 + [(True, True)] * 60)]
    [0.08, 0.31]
    """
    gained = sum(first > second for first, second in pairs) + 0.5
    lost = sum(first < second for first, second in pairs) + 0.5
    count = len(pairs) + 2
    middle, error = (gained - lost) / count, math.sqrt(gained + lost - (gained - lost) ** 2 / count) / count
    return max(middle - Z_95 * error, -1), min(middle + Z_95 * error, 1)
