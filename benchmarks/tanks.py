"""The tank simulator's speed. With `defenders`, the simple defenders; with `tune`, the search for tactics."""

import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, astuple
from functools import cache, partial

import numpy as np

from benchmarks.common import best_time
from playtell.games.tanks.defence import BLUE, PREDICTING, REACTIVE, SPACING, Defender, Tactics
from playtell.games.tanks.layout import ENDINGS, PASSES_X, RIDGE_Y
from playtell.games.tanks.orders import Move
from playtell.games.tanks.reading.bearings import centre, living
from playtell.games.tanks.simulator.battle import Battle
from playtell.games.tanks.simulator.plans import attack
from playtell.games.tanks.simulator.recorder import Commander, play
from playtell.games.tanks.simulator.scenario import load_scenario
from playtell.models.frame import Frame
from playtell.models.message import Message
from playtell.offline.tanks.battles import Informed

TUNING = range(700, 1000)
"""The plan classifier was fitted on the seeds before these."""
RANGES = {
    "depth": (-300, 800),
    "inset": (0, 800),
    "sideways": (100, 1400),
    "lookahead": (0, 240),
    "urgency": (-2, 3),
    "picket": (0, 1.5),
    "focus": (0.5, 8),
    "inertia": (0, 4),
    "trust": (0, 6),
}
FAMILIES = {"positions": {"lookahead": 0, "trust": 0}, "velocities": {"trust": 0}, "predictions": {}}
"""What a defender may use, and the settings that this fixes."""
ROUNDS, CANDIDATES, ELITE, BATTLES = 6, 20, 4, 50


def win_rate(make: Callable[[int], Commander], seeds: Iterable[int]) -> float:
    wins = []
    for seed in seeds:
        battle, commander = Battle(attack(seed), seed), make(seed)
        for frame in battle.frames():
            for move in commander(frame):
                battle.move(*move)
        wins.append(battle.frame.mode == ENDINGS[BLUE])
    return float(np.mean(wins))


@cache
def heard(seed: int) -> dict[int, Message]:
    """A battle's `strategy` messages by time. Until the first shot they do not depend on the defender."""
    informed = Informed(Defender(PREDICTING))
    play(Battle(attack(seed), seed), informed)
    return {message["time"]: message for message in informed.strategies}


def rehearsed(tactics: Tactics, seed: int) -> Commander:
    defender, messages = Defender(tactics), heard(seed) if tactics.trust else {}

    def command(frame: Frame) -> list[Move]:
        if frame.time in messages:
            defender.hear(messages[frame.time])
        return defender.moves(frame)

    return command


def tune(family: str) -> None:
    """The cross-entropy method, from the present tactics and random ones. The last elite play off on all seeds."""
    random, (low, high) = np.random.default_rng(0), np.array(list(RANGES.values())).T
    draws = random.uniform(low, high, (2 * CANDIDATES, len(RANGES)))
    draws[:2] = astuple(REACTIVE), astuple(PREDICTING)
    for _ in range(ROUNDS):
        seeds = random.choice(TUNING, BATTLES, replace=False).tolist()
        tried = [Tactics(**dict(zip(RANGES, row, strict=True)) | FAMILIES[family]) for row in draws.round(2).tolist()]
        best = np.argsort([-win_rate(partial(rehearsed, tactics), seeds) for tactics in tried], kind="stable")[:ELITE]
        elite = draws[best]
        fresh = random.normal(elite.mean(axis=0), elite.std(axis=0) + (high - low) / 25, draws[:CANDIDATES].shape)
        draws = np.vstack([elite, fresh.clip(low, high)[ELITE:]])
    for index in best:
        print(f"{family}: {win_rate(partial(rehearsed, tried[index]), TUNING):.1%}", asdict(tried[index]), flush=True)


def chase(frame: Frame) -> list[Move]:
    """Drive at the nearest enemy until it is within 500 m."""
    own, enemies = living(frame)
    moves = []
    for number, tank in own.items() if frame.time % 10 == 0 else ():
        distance, x, y = min((np.hypot(x - tank[0], y - tank[1]), x, y) for x, y, *_ in enemies.values())
        moves.append(Move(BLUE, number, (x, y) if distance > 500 else (tank[0], tank[1])))
    return moves


def shadow(frame: Frame) -> list[Move]:
    """Keep opposite the enemy's centre, behind the ridge."""
    own, enemies = living(frame)
    x = float(np.clip(2 * centre(list(enemies.values()))[0], PASSES_X[0], PASSES_X[-1]))
    spots = {number: x + SPACING * (3.5 - number) for number in own if frame.time % 10 == 0}
    return [Move(BLUE, n, (spot, RIDGE_Y - 400)) for n, spot in spots.items() if abs(own[n][0] - spot) > 300]


def spread(frame: Frame) -> list[Move]:
    """Two tanks dig in at each pass."""
    spots = [(x + offset, RIDGE_Y - 400) for x in PASSES_X[::-1] for offset in (25, -25)]
    return [Move(BLUE, number, spot) for number, spot in enumerate(spots, 1) if frame.time == 0]


def defenders() -> None:
    makers: dict[str, Callable[[int], Commander]] = {
        "hold the centre": lambda seed: lambda frame: (),
        "two at each pass": lambda seed: spread,
        "chase the nearest": lambda seed: chase,
        "shadow the centre of mass": lambda seed: shadow,
        "reactive": lambda seed: Defender(REACTIVE).moves,
    }
    for name, make in makers.items():
        print(f"{name}: wins {win_rate(make, TUNING):.1%}", flush=True)


def main() -> None:
    if sys.argv[1:2] == ["tune"]:
        for family in sys.argv[2:] or FAMILIES:
            tune(family)
    elif sys.argv[1:] == ["defenders"]:
        defenders()
    else:
        gorge = load_scenario("gorge")
        seconds = len(play(Battle(gorge)).match)
        print(f"15 tanks at the gorge, recorded: {seconds / best_time(lambda: play(Battle(gorge))):,.0f}x real time")
        start, seconds = time.perf_counter(), 0
        for seed in range(50):
            seconds += len(play(Battle(attack(seed), seed), Defender(REACTIVE).moves).match)
        print(f"18 to 20 tanks, with a defender: {seconds / (time.perf_counter() - start):,.0f}x real time")


if __name__ == "__main__":
    main()
