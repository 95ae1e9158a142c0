import random
import re
import sys

import pytest

from playtell.live.rcssserver import supervisor
from playtell.live.rcssserver.assistant import Assistant
from playtell.live.rcssserver.coach import Coach, check_team
from playtell.live.rcssserver.speaking.clang import Dialect
from playtell.live.rcssserver.uplink import Uplink
from playtell.models.errors import InputError
from tests.support.data import REALTIME, SYNCH, capture, text_log
from tests.support.rcssserver.coaching import EAGER_WORKER, Host, check_arrival, eager_assistant, unreliable
from tests.support.rcssserver.server import Rules, StandIn, script, whole_parameters


def coach(server, **options):
    reports = []
    with server, eager_assistant(server.team, reports, **options) as assistant:
        Coach(Uplink("127.0.0.1", server.port), assistant, lambda text: None).run()
    return reports


def freeform(server):
    return [(said, command) for said, _, _, command in server.rules.heard if "freeform" in command]


@pytest.mark.parametrize("folder", [SYNCH, REALTIME])
def test_the_stand_in_answers_as_the_real_server_did(folder):
    rules = Rules(whole_parameters(script(folder)[0]))
    real, standing_in = [], []
    for record in capture(folder / "coach.jsonl.xz"):
        text = record["data"].rstrip(b"\0").decode()
        rules.follow(record["data"])
        if text.startswith("(say"):
            standing_in.append(rules.say(text))
        elif text.startswith(("(ok say", "(error")):
            real.append(text)
    assert len(set(real)) >= 3
    assert standing_in == real


def test_an_eager_coach_waits_for_its_team_and_breaks_no_rule():
    server = StandIn(absent=2, say_coach_cnt_max=20)
    assert coach(server, clang=Dialect.FULL) == []
    assert (server.errors, server.missed, server.left) == ([], 0, True)
    check_arrival(server)
    times = [said for said, _ in freeform(server)]
    assert 15 <= len(times) <= 20
    assert 6 <= sum(said <= 600 for said in times) <= 12
    commands = [command for *_, command in server.rules.heard]
    assert all("(info" in commands[at + 1] for at, command in enumerate(commands) if "(tell" in command)


@pytest.mark.parametrize("version", [15, 17])
def test_older_servers_take_it(version):
    server = StandIn(version=version, until=200)
    coach(server)
    assert (server.errors, len(server.rules.changes)) == ([], 11)


def test_a_server_that_is_too_old_is_named():
    with pytest.raises(InputError, match="use rcssserver 15 or later"):
        coach(StandIn(version=14))


def test_restarts_are_advised_when_the_ball_is_never_dropped():
    server = StandIn(drop_ball_time=0)
    coach(server)
    assert any(mode == "corner_kick_r" for _, _, mode, command in server.rules.heard if "(tell" in command)


def test_it_fields_each_type_once_and_tells_the_opponents_types():
    server = StandIn()
    coach(server)
    assert sorted(number for _, number, _ in server.rules.changes) == list(range(1, 12))
    assert len({kind for *_, kind in server.rules.changes}) == 11
    show = next(line for line in text_log().splitlines() if line.startswith(b"(show 500 "))
    truth = "".join(chr(ord("A") + int(kind)) for kind in re.findall(rb"\(\(r \d+\) (\d+)", show))
    told = [command for _, command in freeform(server) if "(pt " in command]
    assert told[-1] == f'(say (freeform "(pt {truth})"))'
    assert len(told) <= 4


def test_a_coach_that_is_too_late_to_pick_types_says_so():
    server = StandIn(until=400)
    server.cycles = server.cycles[300:]
    assert "joined after the kick-off" in coach(server)[0]
    assert server.rules.changes == []


def test_it_follows_a_smaller_message_size():
    server = StandIn(say_coach_msg_size=12, until=400)
    coach(server)
    assert server.errors == []
    assert server.rules.heard
    assert not freeform(server)


def test_nothing_is_spent_on_players_without_the_handshake():
    server = StandIn(until=400)
    server.greeting = [datagram for datagram in server.greeting if not datagram.startswith(b"(clang")]
    reports = coach(server)
    assert server.rules.heard == []
    assert "none can hear advice" in reports[0]
    assert "went away before the end" in reports[1]


def test_a_lost_greeting_and_a_lost_think_are_made_up_for():
    thinks = iter(range(10**6))
    server = StandIn(mangle=lambda datagram: [] if datagram == b"(think)\0" and next(thinks) == 200 else [datagram])
    send = server._send
    server._send = lambda datagram: datagram.startswith(b"(init") or send(datagram)
    coach(server)
    assert (server.errors, server.missed, server.left) == ([], 0, True)
    assert freeform(server)


def test_a_coach_that_is_still_loading_says_so_and_loses_no_snapshot(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "STALE", 1.0)
    loading = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'loaded')!r}): time.sleep(0.05)"
    reports = []

    def report(text):
        reports.append(text)
        if text.startswith("waiting for recognition"):
            (tmp_path / "loaded").touch()

    program = [sys.executable, "-c", loading + EAGER_WORKER]
    server = StandIn(REALTIME, step=0.005)
    with server, Assistant(server.team, supervisor.Supervisor(program, {}, report), report) as assistant:
        Coach(Uplink("127.0.0.1", server.port), assistant, print).run()
    assert "while recognition is loading" in reports[0]
    assert len(server.rules.changes) == 11
    assert (assistant.supervisor.recognised, assistant.supervisor.dropped) == (assistant.situation.snapshots, 0)


def test_a_bad_network_stops_nothing():
    server = StandIn(mangle=unreliable(random.Random(5), rate=0.1))
    coach(server)
    assert (server.missed, server.left, server.rules.time) == (0, True, 1200)


def test_a_second_coach_is_sent_to_the_relay():
    with StandIn() as server, eager_assistant(server.team) as assistant:
        Host(server.port, server.team, opening=[], leaves=lambda text: True).join()
        with pytest.raises(InputError, match="playtell relay"):
            Coach(Uplink("127.0.0.1", server.port), assistant, print).run()


@pytest.mark.parametrize("team", ["", "two words", "a)(bye", "sixteen_letters_", "Équipe"])
def test_names_that_the_server_would_misread_are_refused(team):
    with pytest.raises(InputError, match="no team name"):
        check_team(team)
