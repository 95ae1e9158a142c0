"""The defenders of the `passes` map. `tune` searches for their doctrines, and `series` tries the learned prior.

With no argument, it plays some simpler defenders.
"""

import sys
from collections.abc import Callable, Iterable
from dataclasses import astuple
from functools import cache, partial

import numpy as np

from playtell.games.tanks.defence import MIDDLE_TANK, PREDICTING, REACTIVE, SPACING, THINK, TOLD, Defender, Doctrine
from playtell.games.tanks.foresight import Prior
from playtell.games.tanks.layout import BLUE, FIGHTING, PASSES_X, RED, RIDGE_Y
from playtell.games.tanks.orders import Move
from playtell.games.tanks.simulator.battle import Battle
from playtell.games.tanks.simulator.plans import attack, favoured_attack
from playtell.games.tanks.simulator.recorder import Commander
from playtell.models.frame import PRESENT, Frame, X
from playtell.models.message import Message
from playtell.offline.tanks.commanders import Informed, told
from playtell.offline.tanks.duels import fight

TUNING = range(700, 850)
"""The bundled playbook was learned on seeds before these."""
SCORED = range(1200, 1400)
RANGES = {
    "depth": (-300, 800),
    "inset": (0, 800),
    "sideways": (100, 1400),
    "lookahead": (0, 240),
    "urgency": (-2, 3),
    "picket": (0, 1.5),
    "focus": (0.5, 8),
    "inertia": (0, 4),
    "trust": (0, 20),
    "doubt": (0, 0.8),
}
ROUNDS, CANDIDATES, ELITE, BATTLES = 6, 16, 4, 40
OPPONENTS, SERIES = range(30), 12


class Listener(Defender):
    """Keeps what it hears at the moments when a defender thinks."""

    def __init__(self, doctrine: Doctrine) -> None:
        super().__init__(doctrine)
        self.heard: dict[int, list[Message]] = {}

    def hear(self, message: Message) -> None:
        super().hear(message)
        if message["type"] == "routes" and message["time"] % THINK == 0:
            self.heard[message["time"]] = [message]


@cache
def heard(seed: int, doctrine: Doctrine) -> dict[int, list[Message]]:
    """Until the first shot, a battle's messages hardly depend on the defender."""
    fight(Battle(attack(seed), seed), Informed(listener := Listener(doctrine)))
    return listener.heard


def rehearsed(doctrine: Doctrine, seed: int, prior: Prior | None = None, witness: Doctrine = REACTIVE) -> Commander:
    """A defender that hears what playtell said when the `witness` fought this battle."""
    defender, messages = Defender(doctrine, prior), heard(seed, witness)

    def command(frame: Frame) -> list[Move]:
        for message in messages.get(frame.time, ()):
            defender.hear(message)
        if frame.mode != FIGHTING:
            defender.finish()
        return defender.moves(frame)

    return command


KINDS: dict[str, Callable[[Doctrine, int], Commander]] = {
    "reactive": lambda doctrine, seed: Defender(doctrine).moves,
    "predicting": rehearsed,
    "told": lambda doctrine, seed: told(attack(seed), doctrine),
}


def win_rate(make: Callable[[int], Commander], seeds: Iterable[int]) -> float:
    return float(np.mean([fight(Battle(attack(seed), seed), make(seed)).won for seed in seeds]))


def tune(kind: str) -> None:
    """The cross-entropy method, from the present doctrines and random ones. The last elite play off on all seeds."""
    random, (low, high) = np.random.default_rng(0), np.array(list(RANGES.values())).T
    draws = random.uniform(low, high, (2 * CANDIDATES, len(RANGES)))
    draws[:3] = astuple(REACTIVE), astuple(PREDICTING), astuple(TOLD)
    for _ in range(ROUNDS):
        seeds = random.choice(TUNING, BATTLES, replace=False).tolist()
        tried = [Doctrine(**dict(zip(RANGES, row, strict=True))) for row in draws.round(2).tolist()]
        best = np.argsort([-win_rate(partial(KINDS[kind], each), seeds) for each in tried], kind="stable")[:ELITE]
        elite = draws[best]
        fresh = random.normal(elite.mean(axis=0), elite.std(axis=0) + (high - low) / 25, draws[:CANDIDATES].shape)
        draws = np.vstack([elite, fresh.clip(low, high)[ELITE:]])
    for index in best:
        print(f"{kind}: {win_rate(partial(KINDS[kind], tried[index]), TUNING):.1%}", tried[index], flush=True)


def series() -> None:
    """Each opponent's battles are drawn from the scored ones by its habits, so that each needs a recognizer once."""
    random, plans, wins = np.random.default_rng(0), {seed: attack(seed).plan for seed in SCORED}, []
    for opponent in OPPONENTS:
        prior = Prior()
        for battle in range(SERIES):
            plan = favoured_attack(opponent, SERIES * opponent + battle).plan
            seed = int(random.choice([seed for seed in SCORED if plans[seed] == plan]))
            even, learning = (rehearsed(PREDICTING, seed, it, PREDICTING) for it in (None, prior))
            blues = Defender(REACTIVE).moves, even, learning
            wins.append([fight(Battle(attack(seed), seed), blue).won for blue in blues])
    by_battle = np.reshape(wins, (len(OPPONENTS), SERIES, -1))
    for name, some in (("whole series", by_battle), ("second halves", by_battle[:, SERIES // 2 :])):
        reactive, predicting, learned = some.mean(axis=(0, 1))
        print(f"{name}: reactive {reactive:.1%}, predicting {predicting:.1%}, with its prior {learned:.1%}")


def shadow(frame: Frame) -> list[Move]:
    """Keep opposite the enemy's centre, behind the ridge."""
    own, enemies = frame.agents[BLUE], frame.agents[RED]
    x = float(np.clip(2 * np.average(enemies[:, X], weights=enemies[:, PRESENT]), PASSES_X[0], PASSES_X[-1]))
    spots = {row + 1: x + SPACING * (MIDDLE_TANK - row - 1) for row in np.flatnonzero(own[:, PRESENT]).tolist()}
    far = {number: spot for number, spot in spots.items() if abs(own[number - 1, X] - spot) > 300}
    return [Move(BLUE, number, (spot, RIDGE_Y - 400)) for number, spot in far.items() if frame.time % 10 == 0]


def spread(frame: Frame) -> list[Move]:
    """Two tanks dig in at each pass."""
    spots = [(x + offset, RIDGE_Y - 400) for x in PASSES_X[::-1] for offset in (25, -25)]
    return [Move(BLUE, number, spot) for number, spot in enumerate(spots, 1) if frame.time == 0]


def main() -> None:
    if sys.argv[1:2] == ["tune"]:
        for kind in sys.argv[2:] or KINDS:
            tune(kind)
    elif sys.argv[1:] == ["series"]:
        series()
    else:
        simple = {"hold the centre": lambda frame: (), "two at each pass": spread, "shadow their centre": shadow}
        for name, blue in simple.items():
            print(f"{name}: wins {win_rate(lambda seed, blue=blue: blue, SCORED):.1%}", flush=True)


if __name__ == "__main__":
    main()
