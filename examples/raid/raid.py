"""A tiny game: raiders make for one of two gates, and slow guards try to be there first. It knows nothing of playtell.

`python raid.py FOLDER` plays twelve raids, and saves each as a table, with their labels.
"""

import csv
import math
import random
import sys
from pathlib import Path

GATES = {"north": (85, 8), "south": (85, 52)}
PLANS = {
    "north": [(20, 30), (45, 6), GATES["north"]],
    "south": [(20, 30), (45, 54), GATES["south"]],
    "feint": [(20, 30), (45, 22), (62, 22), GATES["south"]],
}
POST = (85, 30)
RAIDERS, GUARDS = 8, 3
GUARD_SPEED = 0.2


def towards(place, goal, speed):
    share = min(1, speed / max(math.dist(place, goal), 1e-9))
    return place[0] + share * (goal[0] - place[0]), place[1] + share * (goal[1] - place[1])


class Raid:
    def __init__(self, plan, seed):
        self.random = dice = random.Random(seed)
        self.route = [(x + dice.gauss(0, 1.5), y + dice.gauss(0, 1.5)) for x, y in PLANS[plan]]
        self.speed = dice.uniform(0.3, 0.4)
        self.offsets = [(dice.gauss(0, 1.5), dice.gauss(0, 1.5)) for _ in range(RAIDERS)]
        self.tick, self.raiders, self.guards = 0, (5, 30), POST

    def step(self, goal=POST):
        """Move everybody, the guards towards `goal`. False once the raiders are at their gate."""
        self.tick += 1
        self.guards = towards(self.guards, goal, GUARD_SPEED)
        self.raiders = towards(self.raiders, self.route[0], self.speed)
        if math.dist(self.raiders, self.route[0]) < 0.01:
            del self.route[0]
        return bool(self.route)

    def rows(self):
        """A team, an id, x and y for each unit."""
        (x, y), (guard_x, guard_y) = self.raiders, self.guards
        rows = [("Raiders", f"r{n}", round(x + dx, 2), round(y + dy, 2)) for n, (dx, dy) in enumerate(self.offsets)]
        return rows + [("Guards", f"g{n}", round(guard_x + n, 2), round(guard_y, 2)) for n in range(GUARDS)]

    @property
    def stopped(self):
        return math.dist(self.guards, self.raiders) < 8


def record(raid, path):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["tick", "team", "id", "x", "y"])
        while raid.step():
            writer.writerows((raid.tick, *row) for row in raid.rows())


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    labels = ["log,team,plan"]
    for seed, plan in enumerate(4 * list(PLANS)):
        record(Raid(plan, seed), folder / f"raid-{seed}.csv")
        labels.append(f"raid-{seed}.csv,Raiders,{plan}")
    (folder / "labels.csv").write_text("\n".join(labels) + "\n")
    places = [f'"the {name} gate" = {list(place)}' for name, place in GATES.items()]
    (folder / "tracks.toml").write_text("\n".join(["rate = 10", "", "[places]", *places]) + "\n")
