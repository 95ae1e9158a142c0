"""A small game of capture the flag, for measuring and testing the plan learner.

Its agents steer with momentum, are tagged and start again from home, and follow plans that hold, loop and shuttle.
A change of plan takes effect wherever they happen to be.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

HOME, FLAG = 20 + 60j, 180 + 60j
TOP, BOTTOM = (60 + 20j, 140 + 20j), (60 + 100j, 140 + 100j)


class Job(NamedTuple):
    share: float
    waypoints: Sequence[complex]
    loops: bool = False


GUARD = [HOME + 8]
PLANS = {
    "turtle": [Job(1, GUARD)],
    "patrol": [Job(0.7, [60 + 60j, 90 + 35j, 120 + 60j, 90 + 85j], loops=True), Job(0.3, GUARD)],
    "all_in": [Job(1, [60 + 60j, FLAG])],
    "raid_top": [Job(0.6, [*TOP, FLAG, *TOP[::-1], HOME], loops=True), Job(0.4, GUARD)],
    "raid_bottom": [Job(0.6, [*BOTTOM, FLAG, *BOTTOM[::-1], HOME], loops=True), Job(0.4, GUARD)],
    "siege": [Job(0.5, [TOP[0], 165 + 30j]), Job(0.5, [BOTTOM[0], 165 + 90j])],
}
*KNOWN, STRANGER = PLANS
SHOWS = 30.0
"""A plan is taken to show once its runners have had time to go this far past the place where all plans agree."""
AGREED = {"patrol": 40.0, "all_in": 40.0}
HORIZON = 20
"""In ticks. Routes are judged this far ahead."""
TAGGED = 0.001
"""The chance in each tick that an agent in Blue's half is sent home."""


class Played(NamedTuple):
    places: np.ndarray
    """[tick, side, agent] as x + iy. Blue is side 0."""
    shows: int
    """The tick from which the last plan can be told."""


def play(seed: int, plans: Sequence[str], agents: int = 0) -> Played:
    random = np.random.default_rng(seed)
    agents, speed = agents or int(random.integers(9, 17)), random.uniform(0.8, 1.5)

    def scatter(size: float, *shape: int) -> np.ndarray:
        return random.normal(0, size, shape) + 1j * random.normal(0, size, shape)

    place, velocity, slot = HOME + scatter(5, agents), np.zeros(agents, complex), scatter(4, agents)
    track, delay, shows = [], int(random.integers(12)), 0
    for plan in plans:
        jobs = PLANS[plan]
        job = np.searchsorted(np.cumsum([job.share for job in jobs]), (random.permutation(agents) + 0.5) / agents)
        routes = np.array([np.pad(job.waypoints, (0, 8 - len(job.waypoints)), "edge") for job in jobs])
        routes += scatter(4, len(jobs), 8)
        last, loops = np.array([(len(job.waypoints) - 1, job.loops) for job in jobs]).T[:, job]
        leg, detour = np.zeros(agents, int), np.abs(place - routes[job, 0]).max() if track else 0
        shows = len(track) + delay + int((detour + AGREED.get(plan, 0) + SHOWS) / speed)
        for _ in range(int(random.integers(330, 480) if plan is plans[-1] else random.integers(80, 160))):
            to_go = routes[job, leg] + slot - place
            wish = speed * to_go / np.maximum(np.abs(to_go), 6) * (len(track) >= delay)
            velocity += 0.25 * (wish - velocity) + scatter(0.12, agents)
            leg = np.where(np.abs(to_go) > 6, leg, np.where(leg < last, leg + 1, last * (1 - loops)))
            tagged = (place.real > 100) & (random.random(agents) < TAGGED)
            place, leg = np.where(tagged, HOME + slot, place + velocity), leg * ~tagged
            track.append(place)
    blue = FLAG + scatter(8, agents) + scatter(0.1, len(track), agents).cumsum(axis=0)
    return Played(np.stack([blue, track], axis=1), shows)


def write(path: Path, places: np.ndarray) -> None:
    """As a table of tracks."""
    rows = (
        f"{tick},{('Blue', 'Red')[side]},{'br'[side]}{agent},{place.real:.2f},{place.imag:.2f}\n"
        for (tick, side, agent), place in np.ndenumerate(places)
    )
    path.write_text("tick,team,id,x,y\n" + "".join(rows))


def record(folder: Path, seed: int, examples: int = 6, trials: int = 5) -> None:
    """Games to learn from with `labels.csv`, and others with `truth.csv`: known plans, changes and the stranger."""
    changes = [[first, KNOWN[(index + gap) % len(KNOWN)]] for gap in (1, 2) for index, first in enumerate(KNOWN)]
    games = [("train", [plan]) for plan in KNOWN * examples] + [("known", [plan]) for plan in KNOWN * trials]
    games += [("switch", plans) for plans in changes[: 2 * trials]] + [("stranger", [STRANGER])] * trials
    labels, truth = ["log,team,plan"], ["log,kind,plan,shows,strikes,horizon"]
    for number, (kind, plans) in enumerate(games, seed):
        places, shows = play(number, plans)
        log = folder / ("train" if kind == "train" else "test") / f"game-{number}.csv"
        log.parent.mkdir(parents=True, exist_ok=True)
        write(log, places)
        if kind == "train":
            labels.append(f"{log.name},Red,{plans[0]}")
        else:
            truth.append(f"{log.name},{kind},{plans[-1]},{shows},{len(places) - 1},{HORIZON}")
    for name, lines in (("labels.csv", labels), ("truth.csv", truth)):
        (folder / name).write_text("\n".join(lines) + "\n")
