"""`python guard.py raiders.playbook`: guards who go where playtell says that the raid is going, in the same process."""

import math
import sys

from raid import GATES, PLANS, POST, Raid

from playtell.games.tracks import Tracks
from playtell.live.recognizer import Recognizer
from playtell.models.playbook import Playbook

SURE = 0.7
RAIDS = 12


def guard_by_plan(raid, playbook):
    recognizer, goal = Recognizer(Tracks(), [playbook]), POST
    while raid.step(goal):
        for message in recognizer.update_rows(raid.tick, raid.rows()):
            if message["type"] == "strategy":
                for plan, probability in message["plans"].items():
                    if plan in PLANS and probability > SURE:
                        goal = PLANS[plan][-1]
    return raid.stopped


def guard_by_eye(raid):
    """For comparison: go to the gate that the raiders are nearer to."""
    while raid.step(min(GATES.values(), key=lambda gate: math.dist(gate, raid.raiders))):
        pass
    return raid.stopped


if __name__ == "__main__":
    playbook = Playbook.load(sys.argv[1])
    raids = [(list(PLANS)[seed % len(PLANS)], seed) for seed in range(100, 100 + RAIDS)]
    print(f"by plan: stopped {sum(guard_by_plan(Raid(*raid), playbook) for raid in raids)} of {RAIDS} raids")
    print(f"by eye: stopped {sum(guard_by_eye(Raid(*raid)) for raid in raids)} of {RAIDS} raids")
