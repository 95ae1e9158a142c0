"""A synch-mode match between two helios-base teams on a real server.

rcssserver is looked for on PATH, and PLAYTELL_HELIOS names the folder of helios-base's programs. The server listens
on every interface, so run this where only loopback exists.
"""

import os
import shutil
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from subprocess import DEVNULL

from benchmarks.common import setting
from tests.support.commands import running

TEAMS = ("Left", "Right")
HALF_TIME = 300
SERVER = ["synch_mode=true", "auto_mode=true", "nr_extra_halfs=0", "penalty_shoot_outs=false"]
SERVER += ["kick_off_wait=100", "connect_wait=1000000", "game_over_wait=10"]
QUIET = {"stdout": DEVNULL, "stderr": DEVNULL}


class RealMatch(ExitStack):
    """On entering, all but the last player join, so that coaches can. The logs go into `folder`."""

    def __init__(self, folder: Path, half_time: int = HALF_TIME) -> None:
        super().__init__()
        if not shutil.which("rcssserver"):
            sys.exit("skipped: rcssserver is not on PATH")
        self._folder, self._helios = folder, Path(setting("PLAYTELL_HELIOS"))
        self._options = [f"server::{option}" for option in (*SERVER, f"half_time={half_time}")]

    def __enter__(self) -> RealMatch:
        home = os.environ | {"HOME": str(self._folder)}
        self._server = self.enter_context(
            running(*self._options, command=["rcssserver"], cwd=self._folder, env=home, **QUIET)
        )
        time.sleep(1)
        for index in range(21):
            self._join(TEAMS[index // 11], goalie=index % 11 == 0)
        return self

    def play(self) -> float:
        """Returns the seconds from the last player's joining to the server's end."""
        self._join(TEAMS[1], goalie=False)
        start = time.perf_counter()
        self._server.wait()
        return time.perf_counter() - start

    def _join(self, team: str, goalie: bool) -> None:
        options = ["--player-config", "player.conf", "--config_dir", "formations-dt", "-h", "127.0.0.1", "-t", team]
        player = running(*options, *["-g"] * goalie, command=["./sample_player"], cwd=self._helios, **QUIET)
        self.enter_context(player)
        time.sleep(0.5 if goalie else 0.05)
