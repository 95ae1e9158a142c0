"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from tests.support.commands import COMMAND


def match_logs() -> list[Path]:
    """The rcg logs in the folder named by PLAYTELL_MATCHES, sorted by name."""
    folder = os.environ.get("PLAYTELL_MATCHES")
    logs = sorted(Path(folder).glob("*.rcg*")) if folder else []
    if not logs:
        sys.exit("skipped: set PLAYTELL_MATCHES to a folder of rcg logs")
    return logs


def scored_logs() -> list[Path]:
    """The second half of them, which nothing is tuned on."""
    logs = match_logs()
    return logs[len(logs) // 2 :]


def setting(name: str) -> str:
    return os.environ.get(name) or sys.exit(f"skipped: set {name}, as docs/performance.md describes")


def truth_of(log: Path) -> Path:
    """The reference events beside a log."""
    return log.with_name(log.name.partition(".rcg")[0] + ".truth.csv")


def best_time(run: Callable[[], object], repeats: int = 5) -> float:
    """The shortest of several runs, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def playtell(*arguments: object) -> tuple[float, float]:
    """Run a command. Returns its seconds, and the MiB that it and its workers held together at the most."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                family = [parent := psutil.Process(run.pid), *parent.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
                run.wait(0.2)
    if run.returncode:
        sys.exit(f"playtell {arguments[0]} failed")
    return time.perf_counter() - start, peak / 2**20


def spread(seconds: Sequence[float]) -> str:
    mean, high, most = 1e3 * np.mean(seconds), 1e3 * np.percentile(seconds, 99), 1e3 * max(seconds)
    return f"mean {mean:.2f} ms, p99 {high:.2f} ms, longest {most:.1f} ms"
