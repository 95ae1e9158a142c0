"""`playtell watch`, with real sockets on both sides of it."""

import shutil
import subprocess
import sys
from contextlib import closing
from urllib.request import urlopen

import pytest

from playtell.live.subscriber import Subscriber
from playtell.models.sender import FrameSender
from tests.support.commands import PATIENCE, of_type, playtell, replayed, running
from tests.support.data import BUNDLE, ROOT, SYNCH, soccer_match
from tests.support.rcssserver.monitor_server import MonitorServer, captured_datagrams
from tests.support.sockets import free_address, wait_until

LOG = SYNCH / "match.rcg.xz"


@pytest.fixture(scope="module")
def from_the_log():
    return replayed(LOG, "--playbook", BUNDLE)


def gist(messages, kind):
    return [[message[name] for name in ("side", "agent", "action", "start")] for message in of_type(messages, kind)]


def test_a_subscriber_hears_calls_from_a_server_over_udp(from_the_log, tmp_path):
    address, recording = free_address(), tmp_path / "match.recording"
    with (
        Subscriber(address) as subscriber,
        closing(MonitorServer(captured_datagrams(SYNCH), gap=0.004, ready=lambda: subscriber.alive)) as server,
        running(
            "watch", f"127.0.0.1:{server.port}", "-p", BUNDLE, "--publish", address, "--record", recording
        ) as watch,
    ):
        with urlopen(watch.stdout.readline().split()[-1]) as page:
            assert b"playtell" in page.read()
        heard = list(iter(lambda: subscriber.receive(60), None))
        assert watch.wait(60) == 0
    assert gist(heard, "action") == gist(from_the_log, "action")
    assert len(of_type(heard, "play", state="announced")) >= 2
    assert (heard[-1]["state"], heard[-1]["dropped"], subscriber.lost) == ("ended", 0, 0)
    again = tmp_path / "again.recording"
    shown = playtell(
        "watch", recording, "--speed=0", "--publish=off", "--no-dashboard", "--terminal", "--record", again
    )
    assert of_type(heard, "play", state="announced")[0]["text"][:30] in shown.stdout


def test_any_program_can_send_frames(from_the_log):
    address = free_address()
    with Subscriber(address, fresh_for=None) as subscriber:
        sender = FrameSender("soccer", free_address())
        with running("watch", sender.address, "-p", BUNDLE, "--publish", address, "--no-dashboard"):
            wait_until(lambda: subscriber.alive, PATIENCE)
            with sender:
                sender.wait_for_listeners()
                for frame in soccer_match(LOG).frames():
                    sender.send(frame)
                heard = [subscriber.receive(60)]
                while heard[-1]["frame"] < len(soccer_match(LOG)):
                    heard.append(subscriber.receive(60))
            heard += iter(lambda: subscriber.receive(60), None)
    for kind in ("action", "play", "forecast", "strategy"):
        assert [m | {"match": ""} for m in of_type(heard, kind)] == [
            m | {"match": ""} for m in of_type(from_the_log, kind)
        ]


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_the_cpp_example_hears_calls(from_the_log, tmp_path):
    program, address = tmp_path / "subscriber", free_address()
    if subprocess.run(
        ["g++", "-E", "-xc++", "-", "-o", program], input=b"#include <zmq.h>\n#include <msgpack/object_fwd_decl.hpp>"
    ).returncode:
        pytest.skip("needs the headers of libzmq and msgpack-cxx")
    subprocess.run(["g++", "-std=c++17", ROOT / "examples/subscriber.cpp", "-lzmq", "-o", program], check=True)
    with running(address, command=[program], stdout=(output := tmp_path / "heard").open("w")) as subscriber:
        playtell("watch", LOG, "-p", BUNDLE, "--speed=30", "--publish", address, "--no-dashboard")
        assert subscriber.wait(30) == 0
    call = of_type(from_the_log, "play", state="announced")[-1]
    assert f"{call['time']} play {call['side']} {call['text']}" in output.read_text().splitlines()


def test_a_predicting_defender_commands_the_simulator_from_outside():
    frames, orders, messages = free_address(), free_address(), free_address()
    play = "tanks", "play", "left_flank", "--seed=3", "--listeners=2", "--speed=100"
    with (
        running(*play, "--frames", frames, "--orders", orders) as simulator,
        running("watch", frames, "--game=tanks", "--publish", messages, "--no-dashboard"),
        Subscriber(messages) as subscriber,
    ):
        wait_until(lambda: subscriber.alive, PATIENCE)
        addresses = "--frames", frames, "--orders", orders, "--messages", messages
        with running(*addresses, command=[sys.executable, ROOT / "examples/defender.py"]) as defender:
            assert "meeting the thrust: left" in defender.communicate(timeout=PATIENCE)[0]
        assert simulator.communicate(timeout=60)[0].startswith("Blue wins")
