"""The game `tracks` at size: a frame with thousands of units (`crowds`), and training on many logs (`corpus`).

Numbers after the name take the place of the usual sizes.
"""

import gc
import os
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import playtell, spread
from playtell.games.tracks import Tracks
from playtell.live.recognizer import Recognizer
from playtell.offline.training.trainer import learn
from tests.support.tracks import NORTH, SOUTH, instants, marched, saved

PLANS = [(NORTH,), (SOUTH,), (NORTH, SOUTH), ([(0, 0), (1, 0)],)]
CROWDS = (500, 2000, 4000)
MELEE_FRAMES = 200
CORPORA = (100, 1000)


def game(seed: int, **options: float) -> list[tuple]:
    return marched(seed, PLANS[seed % len(PLANS)], noise=0.002, hidden=0.1, **options)


def melee(units: int) -> list[tuple]:
    """Units all over the field, each going its own way. One in a hundred dies in each frame, and another is born."""
    random, rows = np.random.default_rng(0), []
    ids, places = np.arange(2 * units), random.uniform(50, 150, (2 * units, 2))
    moves = random.normal(0, 0.4, places.shape)
    for tick in range(MELEE_FRAMES):
        born = random.random(2 * units) < 0.01
        ids, places = ids + 2 * units * born, places + moves
        places[born] = random.uniform(50, 150, (born.sum(), 2))
        rows += zip([tick] * 2 * units, ["Red", "Blue"] * units, ids.tolist(), *places.T.tolist(), strict=True)
    return rows


def crowds(folder: Path, sizes: Sequence[int]) -> None:
    """From the rows to the messages, with both sides watched and Red's playbook loaded."""
    playbook = learn([saved(folder / "few", map(game, range(16)))], "Red", jobs=1, cache=False)
    for name, rows_of in {"march": lambda units: game(102, units=units, guards=units), "melee": melee}.items():
        for units in sizes or CROWDS:
            recognizer, seconds, played = Recognizer(Tracks(), [playbook]), [], instants(rows_of(units))
            gc.freeze()  # A live game would not hold all its rows for the collector to go through.
            for tick, rows in played:
                start = time.process_time()
                recognizer.update_rows(tick, rows)
                seconds.append(time.process_time() - start)
            each = 1e6 * np.mean(seconds[1:]) / units / 2
            print(f"{name}, {units} a side: {spread(seconds[1:])}; {each:.1f} µs a unit; first {seconds[0]:.2f} s")


@contextmanager
def cluster() -> Iterator[tuple[str, list[psutil.Process]]]:
    """A Dask cluster on this machine, with a worker for each core."""
    from distributed import LocalCluster

    with LocalCluster(host="127.0.0.1", threads_per_worker=1, dashboard_address=None) as local:
        yield local.scheduler_address, [psutil.Process(), *psutil.Process().children(recursive=True)]


def corpus(folder: Path, sizes: Sequence[int]) -> None:
    os.environ["PLAYTELL_CACHE"] = str(folder / "cache")
    for count in sizes or CORPORA:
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
        for part in sys.argv[1:2] or ("crowds", "corpus"):
            {"crowds": crowds, "corpus": corpus}[part](Path(temporary), list(map(int, sys.argv[2:])))
