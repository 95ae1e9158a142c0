"""Each command that works on files, as a user runs it, and how training scales."""

import os
import re
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.common import match_logs, playtell
from playtell.games.soccer import Soccer
from playtell.models.io.compression import read_bytes

COPIES = 10
_PLACE = re.compile(rb"\(\(b\) (\S+)")


def variant(data: bytes, copy: int) -> bytes:
    """The same match with the ball a few millimetres off, so that it does not count as a second copy."""
    return _PLACE.sub(lambda found: b"((b) %.4f" % (float(found[1]) + copy / 1000), data)


def measure(label: str, *arguments: object) -> float:
    seconds, memory = playtell(*arguments)
    print(f"{label}: {seconds:.2f} s, {memory:.0f} MiB", flush=True)
    return seconds


def main(folder: Path) -> None:
    os.environ["PLAYTELL_CACHE"] = str(folder / "cache")
    played = {log: Soccer().read(log).teams for log in match_logs()}
    team = Counter(team for teams in played.values() for team in teams).most_common(1)[0][0]
    logs, playbook = [log for log, teams in played.items() if team in teams], folder / "team.playbook"
    print(f"--help: {min(playtell('--help')[0] for _ in range(5)):.2f} s")
    playtell("train", logs[0], "--team", team, "-o", playbook, "--no-cache")
    once = measure(f"train on {len(logs)} matches of {team}", "train", *logs, "--team", team, "-o", playbook)
    measure("the same from the cache", "train", *logs, "--team", team, "-o", playbook)
    measure("show", "show", playbook)
    measure("report", "report", playbook, "-o", folder / "report.html")
    measure("replay a match", "replay", logs[0], "-p", playbook)
    measure("segment a match", "segment", logs[0], "-o", folder / "groups.svg")
    measure(f"actions of {len(played)} matches", "actions", *played, "-o", folder / "actions.parquet")
    measure("evaluate", "evaluate", *logs, "--team", team)
    (many := folder / "many").mkdir()
    for log in logs:
        data = read_bytes(log)[0]
        for copy in range(COPIES):
            (many / f"{copy}-{log.name}").write_bytes(variant(data, copy))
    label = f"train on {COPIES * len(logs)} matches"
    print(f"{measure(label, 'train', many, '--team', team, '-o', playbook, '--no-cache') / once:.1f}x as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
