"""`python frames.py GAME LOG [PLAYBOOK...]` prints the mean and p99 seconds of a frame.

It uses only what every release documents, so that benchmarks/releases/__main__.py can run it with each.
"""

import gc
import sys
import time
from importlib import import_module

import numpy as np

from playtell.live.recognizer import Recognizer
from playtell.models.playbook import Playbook

if __name__ == "__main__":
    name, log, *playbooks = sys.argv[1:]
    game = getattr(import_module(f"playtell.games.{name}"), name.title())()
    frames, seconds = list(game.read(log).frames()), []
    recognizer = Recognizer(game, [Playbook.load(path) for path in playbooks])
    gc.freeze()
    for frame in frames:
        start = time.perf_counter()
        recognizer.update(frame)
        seconds.append(time.perf_counter() - start)
    print(np.mean(seconds[1:]), np.percentile(seconds[1:], 99))
