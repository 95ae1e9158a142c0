"""The speed of the tank simulator, and of recognition in a large battle.

With `new`, attacks that were never seen. With `spacings`, the elements of `parallel` as its fights move apart.
"""

import sys
import time
from statistics import fmean

from benchmarks.common import best_time, spread
from playtell.games.tanks import Tanks
from playtell.games.tanks.defence import REACTIVE, Defender
from playtell.games.tanks.layout import NEW_PLANS, PASSES_X, RIDGE_Y
from playtell.games.tanks.simulator.battle import Battle
from playtell.games.tanks.simulator.plans import attack
from playtell.games.tanks.simulator.recorder import play
from playtell.games.tanks.simulator.scenario import Instruction, Scenario, Squad, load_scenario
from playtell.live.recognizer import Recognizer
from playtell.models.learned.plan import UNKNOWN
from playtell.offline.parallel import parallel_map
from playtell.offline.tanks.bundle import STUDIED, observe, plans_playbook
from playtell.offline.tanks.duels import read
from playtell.offline.tanks.elements import ELEMENTS, SPACINGS, SPREAD_OUT, score_elements

SQUAD = 8
EXAMPLES = 10
SCORED = range(1000, 1200)


def large_battle(tanks: int) -> Scenario:
    """So many a side, in squads that meet at the three passes."""
    squads = []
    for index in range(tanks // SQUAD):
        x, row = -2100 + 600 * (index % 8), index // 8
        onward = (Instruction((PASSES_X[index % 3], RIDGE_Y - 600), halt_within=500),)
        squads += [
            Squad("blue", (x, RIDGE_Y - 400 - 150 * row), SQUAD),
            Squad("red", (x, 500 * row), SQUAD, steps=onward),
        ]
    return Scenario(tuple(squads), "passes", seconds=300)


def speed() -> None:
    gorge = load_scenario("gorge")
    seconds = len(play(Battle(gorge)).match)
    print(f"15 tanks at the gorge, recorded: {seconds / best_time(lambda: play(Battle(gorge))):,.0f}x real time")
    start, seconds = time.perf_counter(), 0
    for seed in range(50):
        seconds += len(play(Battle(attack(seed), seed), Defender(REACTIVE).moves).match)
    print(f"18 to 20 tanks, with a defender: {seconds / (time.perf_counter() - start):,.0f}x real time")
    for tanks in (24, 256):
        recognizer, times = Recognizer(Tanks()), []
        for frame in play(Battle(large_battle(tanks))).match.frames():
            start = time.thread_time()
            recognizer.update(frame)
            times.append(time.thread_time() - start)
        print(f"A frame with {tanks} tanks a side, both watched: {spread(times[1:])}")


def new_attacks() -> None:
    """Each before and after ten examples of it join ten of every other attack."""
    examples = [(200 + seed, plan) for plan in NEW_PLANS for seed in range(EXAMPLES)]
    playbook = plans_playbook(parallel_map(observe, [*STUDIED[: 6 * EXAMPLES], *examples]))
    for index, plan in enumerate(NEW_PLANS):
        for playbooks, answer in (([], UNKNOWN), ([playbook], plan)):
            readings = [read(Battle(attack(seed, plan), seed), playbooks) for seed in SCORED[index::14]]
            early, late = (fmean(it.before_shot(seconds) == answer for it in readings) for seconds in (120, 0))
            print(f"{plan} is `{answer}` in {early:.0%} of {len(readings)} battles 120 s before the", end=" ")
            print(f"first shot, {late:.0%} at it", flush=True)


def spacings() -> None:
    for index, spacing in enumerate(SPACINGS):
        seeds = [seed for seed in SCORED if seed % len(SPACINGS) == index]
        scores = list(parallel_map(score_elements, [(SPREAD_OUT, seed) for seed in seeds]))
        right = fmean(score.count == ELEMENTS[SPREAD_OUT] for score in scores)
        ours, kmeans = (fmean(score.ari[method] for score in scores) for method in ("paper", "kmeans"))
        print(f"x{spacing}: three in {right:.1%} of {len(seeds)} seeds, ARI {ours:.2f}, k-means {kmeans:.2f}")


def main() -> None:
    if sys.argv[1:] == ["new"]:
        new_attacks()
    elif sys.argv[1:] == ["spacings"]:
        spacings()
    else:
        speed()


if __name__ == "__main__":
    main()
