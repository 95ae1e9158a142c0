"""`python -m benchmarks.plans.attacks [TEAM...]`: soccer's strategy messages, and the attacks that they announce.

Each team's attacks are learned from the logs in PLAYTELL_MATCHES, and told in those in PLAYTELL_SCORED, which the
general model must not have seen.
"""

import sys
from pathlib import Path

import numpy as np

from playtell.games.soccer import Soccer
from playtell.live.recognizer import Recognizer
from playtell.live.stages.order import STAGES
from playtell.live.stages.plays import PlayStage
from playtell.offline.training.plans.topic import PlansTopic
from playtell.offline.training.trainer import learn
from tests.support.attacks import Announcement, announcements

from ..common import match_logs, setting

game, teams = Soccer(), sys.argv[1:] or ["HELIOS2015"]
scored = {log.name: log for log in sorted(Path(setting("PLAYTELL_SCORED")).glob("*.rcg*"))}
logs = [log for log in match_logs() if log.name not in scored]
playbooks = [learn(logs, team, topics=[PlansTopic()], jobs=1) for team in teams]
told, arrivals, counts = [], 0, []
for match in map(game.read, scored.values()):
    if sides := [side for side in (0, 1) if match.teams[side] in teams]:
        recognizer = Recognizer(game, playbooks, stages=[stage for stage in STAGES if stage is not PlayStage])
        said = [it for frame in match.frames() for it in recognizer.update(frame) if it["type"] == "strategy"]
        for side in sides:
            found, arrived = announcements(game, match, said, side)
            told, arrivals = told + found, arrivals + arrived
            counts.append(sum(message["side"] == "lr"[side] for message in said))
every, true = (Announcement(*np.array(some, float).T) for some in (told, [it for it in told if it.arrived]))
steady = np.abs(true.lead - np.median(true.lead)).mean()
print(f"{len(counts)} sides: {np.mean(counts):.0f} strategy messages each, and at most {max(counts)}")
print(f"{len(told) / len(counts):.1f} attacks told a side, at a probability of {every.probability.mean():.2f}")
print(f"{every.arrived.mean():.2f} of them arrived")
print(f"{len(true.lead) / arrivals:.2f} of all arrivals were told, a median {np.median(true.lead):.0f} cycles before")
print(f"Off across the pitch by {true.place_error.mean():.1f} m (the ball's place then: {true.ball_error.mean():.1f})")
print(f"Off in time by {true.time_error.mean():.1f} cycles (always the median lead: {steady:.1f})")
