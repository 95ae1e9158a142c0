"""The real rcssserver, where one is on PATH, with teams of one player who stands still."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from ..commands import playtell, running
from ..data import ROOT
from ..sockets import wait_until

OPTIONS = {"auto_mode": "true", "nr_extra_halfs": 0, "penalty_shoot_outs": "false", "text_logging": "false"}
OPTIONS |= {"game_logging": "false", "connect_wait": 1000000, "kick_off_wait": 1, "game_over_wait": 30}
STRANGER = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if os.geteuid() == 0 else []
"""To run a command as a user who has no home. Only root can."""
REMOTE = "192.0.2.1"
"""An address that is not loopback's, which exists only in a test's private network."""
INSIDE = "PLAYTELL_PRIVATE_NETWORK"


def is_offline():
    return [name for _, name in socket.if_nameindex()] == ["lo"]


def hands_over(test):
    """The server listens on every interface. So run the test again in a private network and say True, if not in one."""
    if not shutil.which("rcssserver"):
        pytest.skip("rcssserver is not on PATH")
    if INSIDE in os.environ and is_offline():
        return False
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    offline = [*unshare, "sh", "-c", f'ip link set lo up && ip address add {REMOTE} dev lo && exec "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.run([*offline, "true"], capture_output=True).returncode:
        pytest.skip("no private network can be made with unshare and ip")
    again = [*offline, sys.executable, "-m", "pytest", "-q", "--tb=short", test.nodeid]
    done = subprocess.run(again, cwd=ROOT, env=os.environ | {INSIDE: "1"}, capture_output=True, text=True)
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout
    return True


class RealServer(ExitStack):
    """It runs in real time on the standard ports, and waits for `kick_off`. Keywords are the server's options."""

    def __init__(self, *teams, **options):
        super().__init__()
        self._teams, self._options = teams, OPTIONS | options

    def __enter__(self):
        home = self.enter_context(tempfile.TemporaryDirectory())
        options = [f"server::{name}={value}" for name, value in self._options.items()]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": os.environ | {"HOME": home}}
        self.process = self.enter_context(running(*options, command=["rcssserver"], cwd=home, **quiet))
        wait_until(lambda: b":1770 " in Path("/proc/net/udp").read_bytes())  # port 6000
        self.players = [self._client(f"(init {team} (version 15))", b"(init ")[0] for team in self._teams]
        return self

    def kick_off(self):
        monitor, session = self._client("(dispinit version 4)", b"(server_param")
        for command in (b"(dispstart)\0", b"(dispbye)\0"):
            monitor.sendto(command, session)

    def hear(self, start):
        """The next message to the first team's player that begins so."""
        while not (message := self.players[0].recv(8192)).startswith(start):
            pass
        return message

    def _client(self, greeting, answer):
        udp = self.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
        udp.settimeout(60)
        udp.sendto(greeting.encode() + b"\0", ("127.0.0.1", 6000))
        message, session = udp.recvfrom(8192)
        assert message.startswith(answer), message
        return udp, session


@contextmanager
def handed_in(*arguments):
    """A folder that `playtell prepare` has made, after a plain copy to another path, where nobody may write."""
    with tempfile.TemporaryDirectory() as home:
        made, folder = Path(home, "made"), Path(home, "the team")
        playtell("prepare", made, *arguments)
        shutil.copytree(made, folder, copy_function=shutil.copy)
        shutil.rmtree(made)
        subprocess.run(["chmod", "-R", "a-w,a+rX", home], check=True)
        try:
            yield folder
        finally:
            subprocess.run(["chmod", "-R", "u+w", home], check=True)


def started(folder, *options, **environment):
    """As a tournament starts the coach: as another user if that can be, and with no home."""
    command = [*STRANGER, folder / "start", "127.0.0.1", folder, "12"]
    return running(*options, command=command, cwd="/", env={"PATH": "/usr/bin:/bin", **environment})
