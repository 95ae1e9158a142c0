"""The process that runs one match: the server, then each team. It imports only the standard library.

It is given its orders as JSON, and prints why if it gives up. When its input closes, which happens however its
parent ends, it stops. Whatever the teams started goes with it.
"""

import ctypes
import fcntl
import json
import os
import re
import select
import signal
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

Process = subprocess.Popen[bytes]

PLAYERS = 11
POLL_SECONDS = 0.1
GRACE_SECONDS = 5.0
SERVER_OUTPUT = "server.txt"
STOOD_STILL = "the match stood still (a team that lacks synch mode needs --server-option synch_mode=false)"
_JOINED = re.compile(rb"player \(\S+ \d+\) connected")
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1
_PR_SET_CHILD_SUBREAPER = 36


class GaveUpError(Exception):
    """The match cannot go on. The text says why."""


class Ringside:
    def __init__(self, folder: str, patience: float) -> None:
        self._folder, self._patience = Path(folder), patience
        self._started: list[Process] = []

    def play(self, server_command: list[str], port: int, teams: list[dict[str, Any]]) -> None:
        """The first team to join plays on the left, so the second starts when the first is whole."""
        server = self._start(server_command, SERVER_OUTPUT, {"HOME": str(self._folder)}, self._folder)
        self._wait(lambda: _answers(port), server, "the server did not start")
        for count, team in enumerate(teams, 1):
            self._join(team, count * PLAYERS, server)
        while server.poll() is None:
            self._await_progress(server)

    def clear(self) -> None:
        """Ask every process to end, so that a coach can close its files, then kill what is left."""
        for ending in (signal.SIGTERM, signal.SIGKILL):
            told: set[int] = set()
            deadline = time.monotonic() + GRACE_SECONDS
            with suppress(ChildProcessError):
                while time.monotonic() < deadline:
                    for group in self._groups() - told:
                        told.add(group)
                        with suppress(ProcessLookupError, PermissionError):
                            os.killpg(group, ending)
                    if not os.waitpid(-1, os.WNOHANG)[0]:
                        time.sleep(POLL_SECONDS / 10)

    def _groups(self) -> set[int]:
        """Each command's process group, and on Linux that of whatever left one and so fell to this process."""
        listing = Path(f"/proc/self/task/{os.getpid()}/children")
        children = listing.read_text().split() if listing.exists() else []
        return {process.pid for process in self._started} | {os.getpgid(int(child)) for child in children}

    def _join(self, team: dict[str, Any], players: int, server: Process) -> None:
        role, output = team["role"], f"{team['role']}.txt"
        process = self._start(["/bin/sh", "-c", team["command"]], output, team["environment"])

        def joined() -> bool:
            if len(_JOINED.findall((self._folder / SERVER_OUTPUT).read_bytes())) >= players:
                return True
            if b"no_more_player" in (self._folder / output).read_bytes():
                raise GaveUpError(f"the server turned the {role}'s players away, as when two teams share a name")
            if process.poll():
                raise GaveUpError(f"the {role}'s command ended with status {process.returncode}")
            return False

        self._wait(joined, server, f"the {role} did not bring {PLAYERS} players")

    def _await_progress(self, server: Process) -> None:
        before = self._logged()
        self._wait(lambda: server.poll() is not None or self._logged() != before, None, STOOD_STILL)

    def _start(self, command: list[str], output: str, added: dict[str, str], within: Path | None = None) -> Process:
        with (self._folder / output).open("wb") as file:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=file, stderr=file,
                env=os.environ | added, cwd=within, process_group=0,
            )  # fmt: skip
        self._started.append(process)
        return process

    def _wait(self, done: Callable[[], bool], server: Process | None, complaint: str) -> None:
        for _ in range(round(self._patience / POLL_SECONDS)):
            if select.select([sys.stdin], [], [], POLL_SECONDS)[0]:
                raise GaveUpError("it was stopped")
            if done():
                return
            if server and server.poll() is not None:
                raise GaveUpError("the server ended before the kick-off")
        raise GaveUpError(complaint)

    def _logged(self) -> int:
        with suppress(FileNotFoundError):  # The server renames its log as it ends.
            return sum(log.stat().st_size for log in self._folder.glob("*.rcg*"))
        return 0


def _answers(port: int) -> bool:
    """A server that is up complains of a command that it does not know. What it prints is not flushed by then."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
        link.sendto(b"(hello)\0", ("127.0.0.1", port))
        return bool(select.select([link], [], [], POLL_SECONDS)[0])


def main(orders: dict[str, Any]) -> None:
    if orders["isolated"]:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            fcntl.ioctl(handle, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("it was stopped"))
    ringside = Ringside(orders["folder"], orders["patience"])
    try:
        ringside.play(orders["server"], orders["port"], orders["teams"])
    except (GaveUpError, OSError) as error:
        sys.exit(str(error))
    finally:
        ringside.clear()


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
