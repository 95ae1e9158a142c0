"""`watch`, the coach, the relay and a prepared folder on the real rcssserver. Skipped unless one is on PATH."""

import signal
import sys
import time
from contextlib import contextmanager

from playtell.live.rcssserver import coach
from playtell.live.rcssserver.hearing.protocol import COACH_PORT
from playtell.live.rcssserver.uplink import Uplink
from playtell.live.subscriber import Subscriber
from tests.support.commands import PATIENCE, of_type, running
from tests.support.data import BUNDLE
from tests.support.rcssserver.coaching import ONE_INIT, eager_assistant
from tests.support.rcssserver.real_server import REMOTE, RealServer, handed_in, hands_over, started

ADDRESS = "tcp://127.0.0.1:7400"


class Stream(list):
    """The messages so far."""

    def __init__(self, subscriber):
        self._subscriber = subscriber

    def until(self, after=-1, **fields):
        """Read on to a `status` with these fields, and a time later than `after`."""
        for message in iter(lambda: self._subscriber.receive(PATIENCE), None):
            self.append(message)
            if of_type([message], "status", **fields) and message["time"] > after:
                return message
        raise AssertionError(f"the stream ended with {self[-1:]}")

    def matches(self):
        """The teams and the last time of each match that had frames."""
        last = {status["match"]: status for status in of_type(self, "status") if any(status["teams"])}
        return [(*status["teams"], status["time"]) for status in last.values()]


@contextmanager
def following(start):
    with Subscriber(ADDRESS) as subscriber, start as process:
        (stream := Stream(subscriber)).until()
        yield stream, process


def watching(*options):
    return following(running("watch", "--no-dashboard", *options))


def test_watch_outlasts_a_restart_of_the_server_before_the_kick_off(request):
    if hands_over(request.node):
        return
    with watching() as (stream, process):
        with RealServer("A", "B"):
            stream.until(teams=["A", "B"])
        with RealServer("C", "D", half_time=2) as server:
            stream.until(teams=["C", "D"])
            server.kick_off()
            last = stream.until(state="ended")
        assert process.wait(60) == 0
    assert (last["teams"], last["time"], last["dropped"]) == (["C", "D"], 40, 0)


def test_watch_that_rejoins_in_a_later_match_keeps_the_two_apart(request):
    if hands_over(request.node):
        return
    with watching("--follow") as (stream, process):
        with RealServer("A", "B") as server:
            server.kick_off()
            stream.until(after=1)
            process.send_signal(signal.SIGSTOP)
        with RealServer("C", "D") as server:
            server.kick_off()
            server.hear(b"(sense_body 120 ")
            process.send_signal(signal.SIGCONT)
            stream.until(teams=["C", "D"])
    (*first, left_at), (*second, joined_at) = stream.matches()
    assert (first, second) == (["A", "B"], ["C", "D"])
    assert left_at < 120 <= joined_at


def test_watch_follows_past_the_end_to_the_next_match_and_no_other(request):
    if hands_over(request.node):
        return
    with watching("--follow") as (stream, process):
        for _ in range(2):
            with RealServer("A", "B", half_time=2) as server:
                stream.until(state="live", teams=["A", "B"])
                server.kick_off()
                stream.until(state="waiting")
                server.process.wait(60)
        process.terminate()
        stream.until(state="ended")
    assert stream.matches() == [("A", "B", 40)] * 2


def test_the_relay_starts_a_coach_that_asks_only_once_and_reaches_a_remote_server(request):
    if hands_over(request.node):
        return
    relay = running("relay", "--host", REMOTE, "--", sys.executable, "-c", ONE_INIT, "A", "{host}", "{port}")
    with RealServer("A", "B", half_time=2) as server, following(relay) as (stream, process):
        server.hear(b"(change_player_type 1 7)")
        server.kick_off()
        assert stream.until(state="ended")["time"] == 40
        assert process.wait(60) == 0


def test_the_coach_knows_that_the_opponents_name_is_hidden(request):
    if hands_over(request.node):
        return
    with (
        RealServer("A", "B", half_time=2, fixed_teamname_r="'HELIOS2015'") as server,
        following(running("coach", "--team", "A", "-p", BUNDLE)) as (stream, _),
    ):
        server.hear(b"(change_player_type 1 ")
        server.kick_off()
        assert stream.until(state="ended")["teams"] == ["A", ""]
    assert not any(message["candidates"].get("HELIOS2015") == 1 for message in of_type(stream, "identity"))


def test_a_server_that_refuses_the_newer_protocol_takes_the_older_one(request, monkeypatch):
    if hands_over(request.node):
        return
    monkeypatch.setattr(coach, "VERSION", 99)
    with RealServer("A"), eager_assistant("A") as assistant:
        deadline, situation = time.monotonic() + 60, assistant.situation
        joiner = coach.Coach(Uplink("127.0.0.1", COACH_PORT), assistant, print)
        joiner.run(lambda: situation.snapshots > 0 or time.monotonic() > deadline)
    assert (situation.side, len(situation.player_types)) == (0, 18)


def test_a_prepared_folder_coaches_without_compiling_as_a_stranger_from_a_read_only_copy(request):
    if hands_over(request.node):
        return
    with (
        handed_in("--team", "A", "-p", BUNDLE) as folder,
        RealServer("A", "HELIOS2015", half_time=2) as server,
        following(started(folder, "--publish", ADDRESS, NUMBA_DEBUG_CACHE="1")) as (stream, process),
    ):
        server.hear(b"(change_player_type 1 ")
        server.kick_off()
        last = stream.until(state="ended")
        cache, reports = process.communicate(timeout=60)
    assert (process.returncode, last["time"], last["dropped"]) == (0, 40, 0), reports
    assert of_type(stream, "identity", side="r")[-1]["candidates"]["HELIOS2015"] == 1
    assert "data loaded" in cache and "saved" not in cache
