"""`python -m benchmarks.plans.scale`: how the time grows with the logs in training, and with the units live."""

import tempfile
import time
from collections import Counter
from pathlib import Path

from playtell.games.tracks import Tracks
from playtell.offline.training.plans.topic import PlansTopic
from playtell.offline.training.study import study
from playtell.offline.training.trainer import train

from . import flags
from .scoring import TEAM, follow
from .setting import SEED, playbook_of
from .timing import timed_stages

TICKS = 120
spent: Counter[str] = Counter()

with tempfile.TemporaryDirectory() as name:
    flags.record(folder := Path(name), SEED, trials=0)
    playbook = playbook_of(folder)
    for units in (20, 200, 2000):
        flags.write(log := folder / "army.csv", flags.play(SEED, ["raid_top"], units).places[:TICKS])
        spent.clear()
        messages = follow(Tracks().read(log), playbook, timed_stages(spent))
        samples = sum(message["type"] == "routes" for message in messages)
        print(f"{units:5} units, ms a sample:", *(f"{it} {1e3 * spent[it] / samples:.2f} " for it in list(spent)[1:]))
    lessons = study(Tracks(), [folder / "train"], [TEAM], [PlansTopic()], jobs=1, cache=False)
for count in (30, 240, 990):
    repeated, start = lessons * (count // len(lessons)), time.process_time()
    train(Tracks(), repeated, [PlansTopic()])
    print(f"Discovering plans in {count} lessons, once read: {time.process_time() - start:.1f} s")
