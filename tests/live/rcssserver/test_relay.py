import random
import socket
import threading
import time
from contextlib import contextmanager

import pytest

from playtell.launch.coaching import GUEST_SHARE
from playtell.live.rcssserver.relay import Relay
from playtell.live.rcssserver.uplink import Uplink
from playtell.models.errors import InputError
from tests.support.rcssserver.coaching import Host, eager_assistant, unreliable
from tests.support.rcssserver.server import StandIn

HOST_WORDS = b'(say (freeform "(host)"))'


@contextmanager
def relaying(server, reports=None, share=0.25):
    """The relay's port. The block ends when the relay does."""
    relay = Relay(("127.0.0.1", 0), Uplink("127.0.0.1", server.port), lambda text: None)
    with server, eager_assistant(reports=reports, freeform_share=share) as assistant:
        thread = threading.Thread(target=relay.run, args=(assistant,), daemon=True)
        thread.start()
        yield relay.address[1]
        thread.join(60)
        assert not thread.is_alive()


def ours(commands):
    return [command for command in commands if b"(tell" in command or b"(info" in command]


def replies(datagrams):
    return [datagram for datagram in datagrams if datagram.startswith((b"(ok ", b"(error ", b"(warning "))]


def paced(**options):
    """Slow enough for a worker to keep up, as the players make a real server."""
    return StandIn(step=0.001, **options)


def test_traffic_is_untouched_and_each_side_gets_its_own_replies():
    def react(text):
        if text.startswith(b"(see_global") and (cycle := int(text.split()[1])) % 7 == 0 and 0 < cycle < 1200:
            return [b'(say (freeform "a,b"))', b"(say (advice (9 (true) (do our {2} (mark {3})))))"]
        return [b"(change_player_type 2 5)"] if text.endswith(b"referee corner_kick_r)") else []

    server = paced()
    with relaying(server) as port:
        host = Host(port, server.team, react)
    added = ours(server.received)
    assert len(added) > 10
    assert any(b"(tell" in command for command in added)
    assert [command for command in server.received if command not in added][: len(host.said)] == host.said
    unasked = [datagram for datagram in server.sent if datagram not in replies(server.sent)]
    heard = [datagram for datagram in host.heard if datagram not in replies(host.heard)]
    assert heard == unasked[: len(heard)]
    assert heard[-1] == b"(hear 1200 referee time_over)\0"
    assert [reply for reply in replies(host.heard) if b"error" in reply] == [f"{e}\0".encode() for e in server.errors]
    assert len(replies(host.heard)) == len([command for command in host.said if command != b"(done)\0"])
    assert b"(ok change_player_type 2 5)\0" in host.heard
    assert all(mode != "play_on" for *_, mode, command in server.rules.heard if ours([command.encode()]))
    assert all(heard - said <= 1 for said, heard, _, command in server.rules.heard if "(info" in command)
    assert server.rules.changes[0][1:] == (2, 5)
    assert not any(b"(pt " in command for command in server.received)
    assert server.missed == 0


@pytest.mark.parametrize("budget", [8, 40])
def test_a_host_that_spends_the_whole_budget_is_never_refused(budget):
    server = paced(say_coach_cnt_max=budget)
    spent = []

    def react(text):
        if b" referee " not in text or text.endswith(b"play_on)"):
            return []
        due = budget if text.startswith(b"(hear 1081") else budget * int(text.split()[1]) // 1200
        words = [HOST_WORDS] * (due - len(spent))
        spent.extend(words)
        return words if not text.startswith(b"(hear 1200") else []

    with relaying(server) as port:
        Host(port, server.team, react)
    assert server.errors == []
    assert server.received.count(HOST_WORDS + b"\0") == budget
    assert ours(server.received)


def test_by_default_a_host_may_save_its_whole_budget_for_the_last_stoppage():
    server = paced(say_coach_cnt_max=40)
    with relaying(server, share=GUEST_SHARE) as port:
        Host(port, server.team, lambda text: [HOST_WORDS] * 40 * text.startswith(b"(see_global 1083 "))
    assert (server.errors, server.rules.freeform) == ([], 40)
    assert any(b"(info" in command for command in server.received)


def test_a_host_that_compresses_and_keeps_its_eye_shut_sees_no_snapshot():
    server = paced()
    with relaying(server) as port:
        host = Host(port, server.team, opening=[b"(compression 6)"])
    assert replies(host.heard) == [b"(ok compression 6)\0"]
    assert not any(datagram.startswith((b"(see_global", b"(think")) for datagram in host.heard)
    assert (server.errors, server.missed) == ([], 0)
    assert ours(server.received)


def test_the_place_of_a_host_that_dies_is_kept_until_it_joins_again():
    hosts, reports = [], []

    def before(cycle):
        if cycle in (50, 700):
            hosts.append(Host(port, server.team))
            while not hosts[-1].heard:
                time.sleep(0.01)

    server = paced(before=before)
    with relaying(server, reports) as port:
        Host(port, server.team, leaves=lambda text: text.startswith(b"(see_global 300 "))
    second, returned = hosts
    assert second.heard == [b"(error already_have_coach)\0"]
    assert returned.heard[:20] == server.greeting[:20]
    assert sum(datagram.startswith(b"(see_global") for datagram in returned.heard) > 500
    assert (server.errors, server.missed) == ([], 0)
    assert [report for report in reports if "coach has gone" in report]


def test_bad_and_foreign_datagrams_stop_nothing():
    noise = random.Random(1)
    stranger = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)

    def before(cycle):
        for target in (server.coach, ("127.0.0.1", port)):
            words = [b"", b"x\x9c", b"(bye)\0", b"(hear 5 referee time_over)\0", b"(init", noise.randbytes(9000)]
            stranger.sendto(noise.choice(words), target)

    server = paced(mangle=unreliable(noise), before=before)
    with stranger, relaying(server) as port:
        host = Host(port, server.team)
    assert host.heard[-1] == b"(hear 1200 referee time_over)\0"
    assert b"(hear 5 referee time_over)\0" not in host.heard
    assert replies(host.heard) == [b"(ok eye on)\0"]
    assert (server.rules.time, server.missed) == (1200, 0)
    assert server.left_at in (None, 1200), "the stranger's (bye) was passed on"


def test_the_host_hears_that_its_team_is_absent_and_may_try_again():
    server = StandIn(absent=1)
    with relaying(server) as port:
        first = Host(port, server.team)
        first.join()
        Host(port, server.team, lambda text: [b"(bye)"] if text.startswith(b"(see_global 9 ") else [])
    assert first.heard == [b"(error no_such_team)\0"]
    assert server.left


def test_a_port_in_use_is_named():
    with StandIn() as server, pytest.raises(InputError, match=f"127.0.0.1:{server.port}: cannot listen"):
        Relay(("127.0.0.1", server.port), Uplink("127.0.0.1", server.port), print)
