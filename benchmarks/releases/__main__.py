"""This release against an earlier one, in turns, as users run them. Each learns its own playbooks.

PLAYTELL_EARLIER names the Python of an environment in which the earlier release is installed.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.common import match_logs, setting
from benchmarks.tanks import large_battle
from playtell.games.soccer import Soccer
from playtell.games.tanks.simulator.battle import Battle
from playtell.games.tanks.simulator.recorder import play
from playtell.models.io.compression import read_bytes
from playtell.models.runtime.threads import ONE_THREAD
from tests.support.data import sample

TANKS = 64
"""A side. It is the most that a battle file of 0.1 holds."""


class Release:
    """It starts with no compiled kernel and no cached log."""

    def __init__(self, python: str, folder: Path) -> None:
        folder.mkdir()
        self.python, self.folder = python, folder
        caches = {"NUMBA_CACHE_DIR": str(folder / "kernels"), "PLAYTELL_CACHE": str(folder / "lessons")}
        self.settings = os.environ | ONE_THREAD | caches

    @property
    def playbooks(self) -> list[Path]:
        return sorted(self.folder.glob("*.playbook"))

    def run(self, *arguments: object, output: int = subprocess.PIPE) -> str:
        command = [self.python, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, env=self.settings, stdout=output, stderr=subprocess.PIPE)
        if done.returncode:
            sys.exit(f"{' '.join(command)} failed: {done.stderr.decode()}")
        return (done.stdout or b"").decode()

    def seconds(self, *arguments: object) -> list[float]:
        start = time.perf_counter()
        self.run("-m", "playtell.launch", *arguments, output=subprocess.DEVNULL)
        return [time.perf_counter() - start]

    def frame(self, *arguments: object) -> list[float]:
        return [1e3 * float(word) for word in self.run(Path(__file__).with_name("frames.py"), *arguments).split()]


def main(folder: Path) -> None:
    releases = Release(setting("PLAYTELL_EARLIER"), folder / "earlier"), Release(sys.executable, folder / "this")

    def compare(labels: list[str], measure: Callable[[Release], list[float]], repeats: int) -> None:
        best = np.min([[measure(release) for release in releases] for _ in range(repeats)], axis=0)
        for label, (earlier, this) in zip(labels, best.T, strict=True):
            print(f"{label}: {earlier:.3g} then, {this:.3g} now, which is {this / earlier:.2f} of it", flush=True)

    played = {log: Soccer().read(log).teams for log in match_logs()}
    teams = [team for team, _ in Counter(team for pair in played.values() for team in pair).most_common(4)]
    logs = {team: [log for log, pair in played.items() if team in pair] for team in teams}
    (plain := folder / "match.rcg").write_bytes(read_bytes(logs[teams[0]][0])[0])
    play(Battle(large_battle(TANKS))).save(battle := folder / "large.battle")

    compare(["The first replay, of 400 cycles (s)"], lambda it: it.seconds("replay", sample("v4")), 1)
    compare(["actions on one plain log (s)"], lambda it: it.seconds("actions", plain), 5)
    for release in releases:
        for team in teams:
            release.seconds("train", *logs[team], "--team", team, "-o", f"{team}.playbook")
    compare(
        [f"replay with {len(teams)} playbooks (s)"],
        lambda it: it.seconds("replay", plain, *(f"--playbook={path}" for path in it.playbooks)),
        3,
    )
    compare(["A frame's mean (ms)", "A frame's p99 (ms)"], lambda it: it.frame("soccer", plain, *it.playbooks), 2)
    compare([f"A frame with {TANKS} tanks a side (ms)"], lambda it: it.frame("tanks", battle)[:1], 1)
    learning = [*logs[teams[0]], "--team", teams[0], "--no-cache"]
    compare([f"train on {len(logs[teams[0]])} (s)"], lambda it: it.seconds("train", *learning, "-o", "again"), 1)
    compare([f"evaluate on {len(logs[teams[0]])} (s)"], lambda it: it.seconds("evaluate", *learning), 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
