"""The publisher and the subscriber, over real sockets."""

import subprocess
import sys
import time
from contextlib import closing

import pytest
import zmq

from playtell.live.streams.publisher import Publisher
from playtell.live.subscriber import Subscriber
from playtell.models.errors import PlaytellError
from playtell.models.io import sockets
from playtell.models.message import Envelope
from tests.support.sockets import free_address, wait_until


class Stream:
    def __init__(self, publisher):
        self.publisher, self.address, self.envelope = publisher, publisher.address, Envelope("final")

    def say(self, kind, **fields):
        message = self.envelope.stamp({"type": kind, **fields})
        self.publisher.send(None, [message])
        return message

    def join(self, **options):
        subscriber = Subscriber(self.address, **options)
        wait_until(lambda: self.say("status", state="live") and subscriber.alive)
        return subscriber

    def end(self, subscriber):
        self.say("status", state="ended")
        wait_until(lambda: subscriber.ended)


@pytest.fixture
def stream():
    with closing(Publisher(free_address())) as publisher:
        yield Stream(publisher)


def test_a_subscriber_gets_its_types_in_order_until_the_end(stream):
    with stream.join(types=["play"]) as subscriber:
        first = stream.say("play", state="announced", run=1, text="Über")
        stream.say("action", side="l")
        second = stream.say("play", state="completed", run=1)
        stream.end(subscriber)
        assert list(subscriber) == [first, second]
        assert subscriber.lost == 0


def test_a_gap_in_seq_counts_as_loss(stream):
    with stream.join(types=["action"]) as subscriber:
        stream.say("action")
        for _ in range(3):
            stream.envelope.stamp({"type": "action"})
        stream.say("action")
        stream.end(subscriber)
        assert [message["seq"] for message in subscriber] == [0, 4]
        assert subscriber.lost == 3


def test_a_slow_reader_gets_only_each_sides_newest_forecast(stream):
    with stream.join(types=["forecast", "action"], fresh_for=60) as subscriber:
        for agent in range(50):
            stream.say("forecast", side="l", agent=agent)
            stream.say("forecast", side="r", agent=agent)
            stream.say("action", agent=agent)
        stream.end(subscriber)
        messages = list(subscriber)
    assert [m["agent"] for m in messages if m["type"] == "action"] == list(range(50))
    assert [(m["side"], m["agent"]) for m in messages if m["type"] == "forecast"] == [("l", 49), ("r", 49)]


def test_a_forecast_that_has_waited_too_long_is_skipped(stream):
    with stream.join(types=["forecast", "action"], fresh_for=0.05) as subscriber:
        stream.say("forecast", side="l")
        action = stream.say("action")
        stream.end(subscriber)
        time.sleep(0.1)
        assert list(subscriber) == [action]


def test_a_late_joiner_gets_what_still_holds(stream):
    stream.say("play", state="announced", run=1, side="l")
    stream.say("play", state="abandoned", run=1, side="l")
    stream.say("strategy", side="l", text="old")
    stream.say("forecast", side="r")
    stream.envelope.frame += 1
    holding = [
        stream.say("status", state="live"),
        stream.say("strategy", side="l", text="new"),
        stream.say("play", state="announced", run=2, side="l"),
        stream.say("forecast", side="l"),
    ]
    with Subscriber(stream.address) as subscriber:
        assert sorted(subscriber.state(30), key=str) == sorted(holding, key=str)
        stream.say("status", state="silent")
        assert "forecast" not in [message["type"] for message in subscriber.state(30)]


def test_a_peer_that_never_reads_does_not_stall_the_publisher(stream):
    with zmq.Context() as context, context.socket(zmq.SUB) as deaf:
        deaf.rcvhwm, deaf.linger = 1, 0
        deaf.connect(stream.address)
        deaf.subscribe(b"")
        wait_until(lambda: stream.say("status", state="live") and deaf.poll(10))
        for _ in range(3 * sockets.QUEUE):
            last = stream.say("action", padding="x" * 1000)
        with Subscriber(stream.address, types=["action"]) as subscriber:
            assert subscriber.state(30) == [last]


def test_a_taken_port_and_a_silent_address_are_named(stream):
    with pytest.raises(PlaytellError, match=f"cannot listen on {stream.address}"):
        Publisher(stream.address)
    with Subscriber(address := free_address()) as subscriber:
        assert not subscriber.alive
        with pytest.raises(PlaytellError, match=f"nothing answers at {address}"):
            subscriber.state(0.05)


def test_an_ipc_address_is_never_taken_over(tmp_path):
    address, notes = f"ipc://{tmp_path}/a", tmp_path / "notes"
    with closing(Publisher(address)) as first:
        with pytest.raises(PlaytellError, match="already in use"):
            Publisher(address)
        Stream(first).join().close()
    Publisher(address).close()
    notes.write_text("mine")
    with pytest.raises(PlaytellError, match="a file is there"):
        Publisher(f"ipc://{notes}")
    assert notes.read_text() == "mine"


def test_the_subscriber_imports_nothing_heavy():
    code = "import sys, playtell.live.subscriber; print(sorted({'numpy', 'numba', 'scipy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
