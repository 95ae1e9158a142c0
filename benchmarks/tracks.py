"""The game `tracks` at size: a frame with thousands of units (`crowds`), and training on many logs (`corpus`)."""

import gc
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import playtell, spread
from playtell.games.tracks import Tracks
from playtell.live.recognizer import Recognizer
from playtell.offline.learning import MatchLearner
from playtell.offline.training.trainer import learn
from tests.support.tracks import NORTH, SOUTH, instants, marched, saved

PLANS = [(NORTH,), (SOUTH,), (NORTH, SOUTH), ([(0, 0), (1, 0)],)]
CROWDS = (250, 500, 1000, 2000, 4000)
CORPORA = (100, 1000)


def game(seed: int, **options: float) -> list[tuple]:
    return marched(seed, PLANS[seed % len(PLANS)], noise=0.002, hidden=0.1, **options)


def crowds(folder: Path) -> None:
    """From the rows to the messages, with both sides watched and Red's playbook loaded."""
    playbook = learn([saved(folder / "few", map(game, range(16)))], "Red", jobs=1)
    for units in CROWDS:
        recognizer, seconds = Recognizer(Tracks(), [playbook], learner=MatchLearner(Tracks())), []
        played = instants(game(102, units=units, guards=units))
        gc.freeze()  # A live game would not hold all its rows for the collector to go through.
        for tick, rows in played:
            start = time.process_time()
            recognizer.update_rows(tick, rows)
            seconds.append(time.process_time() - start)
        each = 1e6 * np.mean(seconds[1:]) / units / 2
        print(f"{units} units a side: {spread(seconds[1:])}; {each:.1f} µs a unit; first frame {seconds[0]:.2f} s")


@contextmanager
def cluster() -> Iterator[tuple[str, list[psutil.Process]]]:
    """A Dask cluster on this machine, with a worker for each core."""
    from distributed import LocalCluster

    with LocalCluster(host="127.0.0.1", threads_per_worker=1, dashboard_address=None) as local:
        yield local.scheduler_address, [psutil.Process(), *psutil.Process().children(recursive=True)]


def corpus(folder: Path) -> None:
    os.environ["PLAYTELL_CACHE"] = str(folder / "cache")
    for count in CORPORA:
        logs = saved(folder / str(count), map(game, range(count)))
        command = "train", logs, "--team", "Red", "-o", folder / "red.playbook", "--no-cache"
        seconds, memory = playtell(*command)
        print(f"{count} logs on all cores: {seconds:.1f} s, {1e3 * seconds / count:.0f} ms a log, {memory:.0f} MiB")
        with cluster() as (address, processes):
            seconds, memory = playtell(*command, "--scheduler", address)
            held = sum(process.memory_info().rss for process in processes) / 2**20
        print(f"{count} logs on Dask: {seconds:.1f} s, {memory:.0f} MiB, and {held:.0f} MiB in the cluster at the end")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for part in sys.argv[1:] or ("crowds", "corpus"):
            {"crowds": crowds, "corpus": corpus}[part](Path(temporary))
