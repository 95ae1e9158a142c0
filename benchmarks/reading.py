"""Reading plain logs and detecting their actions on one core. With `derived`, the accuracy of poorer formats.

The peers rcg2data and loganalyzer3 are looked for on PATH. The second needs each log's .rcl beside it.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import best_time, playtell, scored_logs, truth_of
from playtell.games.soccer import Soccer
from playtell.games.soccer.logs.derive import derive_velocities
from playtell.models.frame import Match
from playtell.models.io.compression import read_bytes
from tests.support.data import truth_rows
from tests.support.soccer import as_csv

GAME = Soccer()
PEERS = {"rcg2data": [], "loganalyzer3": ["--side", "l"]}


def peer_time(name: str, logs: Sequence[Path], folder: Path) -> float:
    def run(targets: Sequence[Path]) -> None:
        for target in targets:
            subprocess.run([name, target, *PEERS[name]], cwd=folder, check=True, capture_output=True)

    return best_time(lambda: run(logs), 3) if name == "rcg2data" else best_time(lambda: run([folder]), 1)


def speed(originals: Sequence[Path], folder: Path) -> None:
    logs = [folder / (log.name.partition(".rcg")[0] + ".rcg") for log in originals]
    for original, log in zip(originals, logs, strict=True):
        log.write_bytes(read_bytes(original)[0])
        if (commands := original.with_name(log.stem + ".rcl")).exists():
            log.with_suffix(".rcl").symlink_to(commands.absolute())
    ours = best_time(lambda: [GAME.detector().actions(GAME.read(log)) for log in logs], 3)
    command = min(playtell("actions", *logs, "--jobs=1")[0] for _ in range(3))
    print(f"{len(logs)} logs: {ours / len(logs):.3f} s each; `playtell actions` {command / len(logs):.3f} s")
    print(f"one log, from the keystroke: {min(playtell('actions', logs[0])[0] for _ in range(5)):.3f} s")
    for name in PEERS:
        if not shutil.which(name):
            print(f"skipped: {name} is not on PATH")
        elif name == "loganalyzer3" and not all(log.with_suffix(".rcl").exists() for log in logs):
            print("skipped: loganalyzer3 needs .rcl files")
        else:
            theirs = peer_time(name, logs, folder)
            print(f"{name}: {theirs / len(logs):.3f} s each, {theirs / ours:.1f}x; {theirs / command:.1f}x the command")


def coarse(match: Match) -> Match:
    """As rcg versions 1 and 2 have it."""
    for table in (match.agents, match.objects):
        table[..., :2], table[..., 2:4] = np.rint(table[..., :2] * 16) / 16, 0
    derive_velocities(match, 1 / 16)
    return match


def derived(logs: Sequence[Path]) -> None:
    """F1 as the reference scorer counts it: the same players, and a start within two cycles."""
    forms = {
        "whole": lambda match: match,
        "rcg 1 and 2": coarse,
        "CSV": lambda match: GAME.parse(as_csv(match).encode(), "csv"),
        "CSV without velocities": lambda match: GAME.parse(as_csv(match, velocities=False).encode(), "csv"),
    }
    for name, degrade in forms.items():
        counts = {"pass": [0, 0], "shot": [0, 0]}
        for log in logs:
            actions = GAME.detector().actions(degrade(GAME.read(log)))
            for kind, count in counts.items():
                found = {("lr"[a.side], a.agent, a.target, a.start) for a in actions if GAME.call_kind(a.name) == kind}
                for row in (rows := truth_rows(kind, truth_of(log))):
                    who = row["side"], int(row["player"]), int(row["receiver"]) if row["receiver"] else None
                    count[0] += 2 * any((*who, int(row["time"]) + slack) in found for slack in range(-2, 3))
                count[1] += len(found) + len(rows)
        print(f"{name}:", ", ".join(f"{kind} F1 {hits / total:.3f}" for kind, (hits, total) in counts.items()))


if __name__ == "__main__":
    if sys.argv[1:] == ["derived"]:
        derived(scored_logs())
    else:
        with tempfile.TemporaryDirectory() as temporary:
            speed(scored_logs(), Path(temporary))
