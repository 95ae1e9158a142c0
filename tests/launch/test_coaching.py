"""`coach`, `relay` and the adapters with real recognition, against the stand-in server."""

import math
import os
import re
import signal
import socket
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from playtell.launch.coaching import assistant
from playtell.live.rcssserver import supervisor
from playtell.live.rcssserver.advice import decode
from playtell.live.rcssserver.coach import Coach
from playtell.live.rcssserver.pyrus2d import attach_coach
from playtell.live.rcssserver.relay import Relay
from playtell.live.rcssserver.uplink import Uplink
from playtell.live.subscriber import Subscriber
from playtell.models.errors import PlaytellError
from tests.support.commands import PATIENCE, of_type, playtell, refusal, running
from tests.support.data import BUNDLE, DATA, REALTIME
from tests.support.rcssserver.coaching import Host, check_arrival
from tests.support.rcssserver.server import StandIn
from tests.support.sockets import free_address, free_port, wait_until

BOTH = {"playbooks": [BUNDLE], "both_sides": True}


def advice_heard(server):
    return [advice for *_, command in server.rules.heard if (advice := decode(command))]


def check_advice(server, messages):
    """All that was said is legal, arrives at once and is published, and there is some of each kind."""
    assert (server.errors, server.missed) == ([], 0)
    check_arrival(server)
    assert [message["wire"] for message in of_type(messages, "advice")] == [entry[-1] for entry in server.rules.heard]
    assert any(advice.taker and advice.receivers and advice.marks for advice in advice_heard(server))
    assert any("formation" in advice.tendencies for advice in advice_heard(server))
    assert of_type(messages, "strategy", side="r") and of_type(messages, "play", state="announced")


@pytest.mark.parametrize("command", ["coach", "relay"])
def test_a_whole_match_is_published_advised_and_audited(command, tmp_path):
    address, port = free_address(), free_port(socket.SOCK_DGRAM)
    with Subscriber(address) as subscriber:
        server = StandIn(step=0.004, absent=math.inf)
        own = ["--team", server.team] if command == "coach" else ["--listen-port", port, "--freeform-share=0.5"]
        own += ["--record", tmp_path / "match.recording", "--port", server.port, "--publish", address]
        with server, running(command, *own, "-p", BUNDLE, "--both-sides") as process:
            wait_until(lambda: subscriber.status or process.poll() is not None, PATIENCE)
            server.absent = 0
            if command == "relay":
                Host(port, server.team)
            messages = list(iter(lambda: subscriber.receive(60), None))
            assert process.wait(60) == 0
    check_advice(server, messages)
    assert (messages[-1]["state"], messages[-1]["dropped"]) == ("ended", 0)
    report = playtell("audit", tmp_path / "match.recording").stdout
    theirs = [mode for _, _, mode, wire in server.rules.heard if (advice := decode(wire)) and advice.taker]
    assert re.match(r"Advised in time: [1-9]\d* of \d+ restarts", report) and all(m.endswith("_r") for m in theirs)
    assert f"Freeform messages sent: {server.rules.freeform}\n" in report


def test_in_real_time_on_the_right_the_hidden_opponent_is_known_by_its_play():
    messages = []
    with StandIn(REALTIME, step=0.01) as server, assistant(server.team, [BUNDLE], on_message=messages.append) as helper:
        Coach(Uplink("127.0.0.1", server.port), helper, print).run()
    assert messages[-1]["teams"] == ["", "HELIOS_base"]
    assert of_type(messages, "identity", side="l")[-1]["candidates"]["CYRUS_base"] > 0.6
    assert (server.errors, server.left) == ([], True)


def run_coach(server, helper):
    Coach(Uplink("127.0.0.1", server.port), helper, print).run()


def run_relay(server, helper):
    relay = Relay(("127.0.0.1", 0), Uplink("127.0.0.1", server.port), print)
    Host(relay.address[1], server.team)
    relay.run(helper)


@pytest.mark.parametrize(
    ("run", "fault"),
    [(run_coach, "killed"), (run_coach, "raises"), (run_relay, "hung")],
)
def test_the_socket_outlives_recognition_which_recovers(run, fault, monkeypatch, capfd):
    monkeypatch.setattr(supervisor, "HANG", 2.5)
    messages, struck = [], threading.Event()

    def before(cycle):
        if cycle == 150 and not struck.is_set():
            struck.set()
            if fault == "raises":
                helper.supervisor.tell("see", ["no snapshot"], 0)
            else:
                os.kill(helper.supervisor.process.pid, signal.SIGKILL if fault == "killed" else signal.SIGSTOP)
        if cycle > 160 and not any("fault" in message for message in of_type(messages, "status")):
            time.sleep(0.05)

    server = StandIn(step=0.002, before=before)
    with server, assistant(server.team, **BOTH, on_message=messages.append) as helper:
        run(server, helper)
    assert (server.errors, server.missed, server.rules.time) == ([], 0, 1200)
    assert re.search(r"recognition (stopped|hung): starting it again.*has recovered", capfd.readouterr().err, re.DOTALL)
    assert of_type(messages, "action")[-1]["time"] > 1100
    assert [message["seq"] for message in of_type(messages, "action")] == list(range(len(of_type(messages, "action"))))
    assert messages[-1]["state"] == "ended"


class PyrusLike:
    """The members of Pyrus2D's coach that the adapter touches, with two of its faults."""

    def __init__(self, udp, server):
        self.parsed, self._udp, self._server = [], udp, server
        self._client = SimpleNamespace(
            send_message=self._send, recv_message=self._receive, _socket=SimpleNamespace(_sock=udp)
        )

    def _send(self, text):
        return self._udp.sendto(text.encode() + b"\0", self._server)

    def _receive(self):
        datagram, self._server = self._udp.recvfrom(8192)
        return datagram.decode()

    def parse_message(self, message):
        if "time_up" in message:
            raise ValueError("no such play mode")
        self.parsed.append(message)
        if message.startswith(("(init", "(think", "(ok")):
            self._client.send_message("(eye on)" if message.startswith("(init") else "(done)")

    def run(self):
        while not any("time_over" in message for message in self.parsed[-4:-2]):
            self.parse_message(self._client.recv_message())


def test_the_pyrus2d_adapter_hands_over_messages_and_speaks():
    messages = []
    with StandIn(step=0.002) as server, socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.settimeout(20)
        coach = PyrusLike(udp, ("127.0.0.1", server.port))
        attach_coach(coach, assistant(**BOTH, on_message=messages.append, freeform_share=1))
        coach._client.send_message(f"(init {server.team} (version 18))")
        coach.run()
    check_advice(server, messages)
    assert "(ok say)\0" not in coach.parsed
    assert server.received.count(b"(done)\0") == server.sent.count(b"(think)\0")


def test_a_bad_playbook_is_refused_before_the_teams_one_slot_is_taken():
    bad = Path(DATA, "match.truth.csv")
    with pytest.raises(PlaytellError, match="is not a playbook"):
        assistant("A", [bad])
    with StandIn() as server:
        assert "is not a playbook" in refusal("coach", "--team", server.team, "--port", server.port, "-p", bad)
    assert server.coach is None
