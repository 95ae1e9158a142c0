"""Where matches are played: a server each, off the network where the system allows."""

import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...live.rcssserver.advice import TACTIC_VARIABLE
from ...models.errors import InputError, PlaytellError
from .scoreline import Scoreline, VoidMatchError

RINGSIDE = Path(__file__).with_name("ringside.py")
STANDARD_PORT = 6000
PORTS = ("port", "coach_port", "olcoach_port")
"""The server's names for the ports of the players, the trainer and the coaches, in order."""
PORT_FIELD, COACH_PORT_FIELD = "{port}", "{coach_port}"
PATIENCE = 120.0
"""Seconds for which a team may take to join, or a match stand still."""
SERVER_OPTIONS = (
    "auto_mode=true",
    "synch_mode=true",
    "synch_micro_sleep=500",
    "connect_wait=1000000",
    "kick_off_wait=200",
    "game_over_wait=10",
    "nr_extra_halfs=0",
    "penalty_shoot_outs=false",
    "fixed_teamname_l='Left'",
    "fixed_teamname_r='Right'",
    "text_logging=false",
    "game_log_compression=3",
)
_NETWORK = ("--user", "--map-root-user", "--net")
_PROCESSES = ("--pid", "--fork", "--kill-child", "--mount-proc")


@dataclass(frozen=True)
class Entrant:
    """Our side of a match: its start command, and the tactic that its players are held to."""

    command: str
    tactic: str | None = None
    """The empty one is the team's default. With None, the players follow their coach."""


class Bout:
    """One match under way. `side` is ours: 0 for the left."""

    def __init__(self, command: list[str], folder: Path, side: int) -> None:
        self.folder, self.side = folder, side
        environment = {name: value for name, value in os.environ.items() if name != TACTIC_VARIABLE}
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, env=environment, process_group=0
        )

    def is_over(self) -> bool:
        return self._process.poll() is not None

    def stop(self) -> str:
        """Returns once all its processes are gone, with its complaint if it has one."""
        return self._process.communicate()[1].decode(errors="replace").strip()

    def finish(self) -> Scoreline:
        """Raises VoidMatchError unless both teams played it out."""
        if complaint := self.stop():
            raise VoidMatchError(complaint.splitlines()[-1])
        return Scoreline.read(self.folder, self.side)


class Venue:
    """Starts matches against one opponent.

    Parameters:
        opponent: its start command.
        server: the server's program.
        options: the server's options beyond `SERVER_OPTIONS`, such as `half_time=150`.
    """

    def __init__(self, opponent: str, server: str = "rcssserver", options: Sequence[str] = ()) -> None:
        program = shutil.which(server)
        if not program:
            raise InputError(server, "is not a program on PATH: install the server, or give its path with --server")
        self.opponent = opponent
        self.options = [option if "::" in option else f"server::{option}" for option in options]
        self._server = [
            str(Path(program).absolute()),
            *(f"server::{option}" for option in SERVER_OPTIONS),
            *self.options,
        ]
        self._isolation = isolation()

    @property
    def is_isolated(self) -> bool:
        return bool(self._isolation)

    def has_room_for_many(self, commands: Sequence[str]) -> bool:
        """Matches that share a network need ports of their own, and so commands that can be told which."""
        return self.is_isolated or all(PORT_FIELD in command for command in (*commands, self.opponent))

    def start(self, entrant: Entrant, side: int, folder: Path) -> Bout:
        own_ports = not self.is_isolated and self.has_room_for_many([entrant.command])
        ports = [STANDARD_PORT + offset for offset in range(len(PORTS))]
        if not self.is_isolated:
            ports = _free([0] * len(PORTS) if own_ports else ports)
        teams = [
            {
                "role": role,
                "command": team.command.replace(PORT_FIELD, str(ports[0])).replace(COACH_PORT_FIELD, str(ports[2])),
                "environment": {} if team.tactic is None else {TACTIC_VARIABLE: team.tactic},
            }
            for role, team in (("team", entrant), ("opponent", Entrant(self.opponent)))
        ]
        ours = [f"{name}={port}" for name, port in zip(PORTS, ports, strict=True)]
        ours += ["game_log_version=6", "game_log_dir='.'"]
        orders = {
            "folder": str(folder.resolve()),
            "isolated": self.is_isolated,
            "patience": PATIENCE,
            "server": [*self._server, *(f"server::{option}" for option in ours)],
            "port": ports[0],
            "teams": teams[::-1] if side else teams,
        }
        return Bout([*self._isolation, sys.executable, "-I", str(RINGSIDE), json.dumps(orders)], folder, side)


def isolation() -> list[str]:
    """What to put before a command to give it a network of its own, and its own processes too. Empty if nothing can."""
    if shutil.which("unshare"):
        for flags in (_NETWORK + _PROCESSES, _NETWORK, ("--net", *_PROCESSES)):
            if subprocess.run(["unshare", *flags, "true"], capture_output=True).returncode == 0:
                return ["unshare", *flags]
    return []


def _free(ports: list[int]) -> list[int]:
    """These ports, with any free one for 0. On a taken one, the teams would join somebody else's server."""
    handles = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in ports]
    try:
        for handle, port in zip(handles, ports, strict=True):
            handle.bind(("127.0.0.1", port))
        return [handle.getsockname()[1] for handle in handles]
    except OSError as error:
        raise PlaytellError(f"port {port} is in use, perhaps by another server: stop it first") from error
    finally:
        for handle in handles:
            handle.close()
