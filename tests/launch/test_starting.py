"""How `coach` and `relay` start, and what they outlast."""

import math
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from playtell.launch.coaching import assistant
from playtell.live.rcssserver.advice import Tactic, decode
from playtell.live.rcssserver.coach import Coach
from playtell.live.rcssserver.uplink import Uplink
from playtell.live.streams.recording import Recording
from playtell.live.subscriber import Subscriber
from playtell.models.learned.tactic import SparredTactic
from tests.support.commands import PATIENCE, refusal, running
from tests.support.data import DATA, demo_playbooks
from tests.support.rcssserver.coaching import ONE_INIT
from tests.support.rcssserver.server import StandIn
from tests.support.sockets import free_address, wait_until


def ending(*arguments):
    """The command's status and its last line."""
    with running(*arguments) as process:
        reports = process.communicate(timeout=PATIENCE)[1]
    return process.returncode, reports.splitlines()[-1]


def test_a_coach_that_the_relay_starts_keeps_its_match_though_recognition_cannot_start():
    with StandIn(step=0.001) as server:
        host = sys.executable, "-c", ONE_INIT, server.team, "{host}", "{port}"
        status, line = ending("relay", "--port", server.port, "-p", DATA / "match.truth.csv", "--", *host)
    assert status == 1 and "nothing of the match was recognised" in line and "is not a playbook" in line
    assert (server.rules.time, server.missed, server.rules.changes) == (1200, 0, [(0, 1, 7)])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["./no-such-coach", "{port}"], "cannot be started"),
        (["sh", "-c", "exit 3", "{port}"], "ended with status 3"),
        (["true", "{port}"], "ended with status 0 before it had joined: it never asked"),
    ],
)
def test_a_coach_that_does_not_start_ends_the_relay(command, cause):
    with StandIn() as server:
        status, line = ending("relay", "--port", server.port, "--publish=off", "--", *command)
    assert status == 1 and cause in line


def test_with_no_stderr_and_a_name_taken_it_recovers_and_says_bye_on_a_hang_up(tmp_path):
    (tmp_path / "X-2.recording").write_text("mine")
    address, server = free_address(), StandIn(step=0.05, absent=math.inf)
    options = "--team", server.team, "--port", server.port, "--publish", address, "--record", tmp_path / "X.recording"
    with server, Subscriber(address) as subscriber, running("coach", *options) as process:
        process.stderr.close()
        wait_until(lambda: subscriber.status, PATIENCE)
        server.absent = 0
        wait_until(lambda: subscriber.status["state"] == "live")
        os.kill(int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()), signal.SIGKILL)
        wait_until(lambda: (tmp_path / "X-3.recording").exists(), PATIENCE)
        seen = subscriber.status["seq"]
        wait_until(lambda: subscriber.status["seq"] > seen + 3 and subscriber.status["state"] == "live", PATIENCE)
        process.send_signal(signal.SIGHUP)
        process.wait(60)
        wait_until(lambda: server.left and subscriber.ended)
    assert (tmp_path / "X-2.recording").read_text() == "mine"
    assert Recording(tmp_path / "X-3.recording").length > 0


def test_the_playbooks_tactic_is_named_once_and_other_physics_are_used_and_told(tmp_path, capfd):
    sparred = SparredTactic("low", {"depth": -5.0}, 2.0, 1.0, 3.0, 12)
    replace(demo_playbooks()[1], tactic=sparred).save(tmp_path / "helios.playbook")
    server = StandIn(until=450, step=0.002, ball_decay=0.9)
    with server, assistant(server.team, [tmp_path], freeform_share=1, record=tmp_path / "X.recording") as helper:
        Coach(Uplink("127.0.0.1", server.port), helper, print).run()
    named = [(said, advice.tactic) for said, *_, wire in server.rules.heard if (advice := decode(wire))]
    assert [entry for entry in named if entry[1]] == [(0, Tactic("low", {"depth": -5.0}))]
    published = [message for _, messages in Recording(tmp_path / "X.recording") for message in messages]
    assert [message["tactic"] for message in published if "tactic" in message] == ["low depth=-5"]
    assert "this match has other physics than the server's defaults (ball_decay is 0.9" in capfd.readouterr().err
    assert {str(frame.context) for frame, _ in Recording(tmp_path / "X.recording") if frame} == {
        "{'physics': {'ball_decay': 0.9}}"
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--team", "A"], "exists, so it was left alone"),
        ([], "give either --team"),
        (["--team", "a b"], "no team name"),
    ],
)
def test_prepare_refuses_before_it_writes(arguments, cause, tmp_path):
    (tmp_path / "start").write_text("mine")
    assert cause in refusal("prepare", tmp_path, *arguments)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
