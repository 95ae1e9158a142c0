"""`python -m patrol_logs FOLDER` makes up six nights. The guards mostly keep to one round, and the thieves to none."""

import json
import sys
from pathlib import Path

import numpy as np
from patrol import ROOMS

ROUND = ["Gallery", "Vault", "Shop", "Lobby"]
FRAMES = 900


def track(random: np.random.Generator, habit: float, speed: float) -> np.ndarray:
    places = [np.array(ROOMS["Lobby"])] * 2
    while len(places) < FRAMES:
        for room in ROUND if random.random() < habit else random.permutation(ROUND):
            goal = random.normal(ROOMS[room], 1)
            steps = 2 + int(np.linalg.norm(goal - places[-1]) / speed)
            places += [*np.linspace(places[-1], goal, steps)[1:], *[goal] * random.integers(2, 6)]
    return np.array(places[:FRAMES])


def night(seed: int) -> str:
    random = np.random.default_rng(seed)
    leaders = np.stack([track(random, habit=0.8, speed=4), track(random, habit=0, speed=9)], axis=1)
    places = np.stack([leaders, leaders + 2], axis=2)
    return json.dumps({"patrol": places.round(2).tolist(), "teams": ["Guards", "Thieves"]})


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    for number in range(6):
        (folder / f"night-{number}.json").write_text(night(number))
