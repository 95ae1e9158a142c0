"""What the benchmarks share."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path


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
