"""A small client for playtell's messages. It imports nothing heavy."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

import zmq

from ..models.errors import PlaytellError
from ..models.io import codec, sockets
from ..models.message import VERSION, Message
from .streams.backlog import Backlog

HEARTBEAT_TIMEOUT = 3.0
POLL_MS = 20


class Subscriber:
    """Receives in the background, so that a slow reader gets fresh forecasts and misses no event.

    Iterating over it gives the messages until the stream ends. Here nothing publishes:

    >>> with Subscriber("inproc://nobody", types=["play"]) as messages:
    ...     messages.receive(timeout=0), messages.alive
    (None, False)
    """

    def __init__(
        self, address: str = sockets.MESSAGES, types: Iterable[str] = (), fresh_for: float | None = 0.5
    ) -> None:
        """A reader that is `fresh_for` seconds behind gets only the newest of the frequent types. None keeps all."""
        self.address = address
        self._gaps = 0
        self.status: Message | None = None
        """The latest `status`."""
        self._types = set(types)
        self._fresh_for = fresh_for
        self._heard: float | None = None
        self._next_seq: dict[str, int] = {}
        self._backlog = Backlog(fresh_for)
        self._arrival = threading.Condition()
        self._closed = False
        self._context = zmq.Context()
        socket = sockets.open_socket(self._context, zmq.SUB, address, bind=False)
        for topic in {*self._types, "status"} if self._types else {""}:
            socket.subscribe(topic)
        self._thread = threading.Thread(target=self._listen, args=(socket,), name="playtell subscriber", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        """Whether playtell is being heard. Whether it has frames is in `status["state"]`."""
        return self._heard is not None and time.monotonic() - self._heard < HEARTBEAT_TIMEOUT

    @property
    def lost(self) -> int:
        """Messages that never arrived, by the gaps in `seq`, or that overflowed the backlog."""
        return self._gaps + self._backlog.overflowed

    @property
    def ended(self) -> bool:
        return self.status is not None and self.status.get("state") == "ended"

    def receive(self, timeout: float | None = None) -> Message | None:
        """The next message, or None after `timeout` seconds or once the stream has ended."""
        deadline = None if timeout is None else time.monotonic() + timeout
        with self._arrival:
            while True:
                if message := self._backlog.take(time.monotonic()):
                    return message
                left = None if deadline is None else deadline - time.monotonic()
                if self.ended or self._closed or not self._arrival.wait(left):
                    return None

    def state(self, timeout: float = 2.0) -> list[Message]:
        """Ask for the messages that still hold: the latest of each kind, and the plays under way."""
        with sockets.open_socket(self._context, zmq.REQ, sockets.state_address(self.address), bind=False) as socket:
            socket.send(codec.pack({"v": VERSION, "type": "state_request"}))
            if not socket.poll(int(timeout * 1000)):
                raise PlaytellError(f"nothing answers at {self.address}: is `playtell watch` running?")
            return [message for message in sockets.receive(socket)["messages"] if self._wanted(message)]

    def close(self) -> None:
        with self._arrival:
            self._closed = True
            self._arrival.notify_all()
        self._thread.join()
        self._context.term()

    def __iter__(self) -> Iterator[Message]:
        return iter(self.receive, None)

    def __enter__(self) -> Subscriber:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _wanted(self, message: Message) -> bool:
        return not self._types or message["type"] in self._types

    def _listen(self, socket: zmq.Socket) -> None:
        awake = doubtful_until = time.monotonic()
        with socket:
            while not self._closed:
                ready = socket.poll(POLL_MS)
                now = time.monotonic()
                if self._fresh_for is not None and now - awake > self._fresh_for:
                    # This whole process stood still, so what arrives next has waited for an unknown time.
                    doubtful_until = now + self._fresh_for
                awake = now
                if ready:
                    with suppress(ValueError), self._arrival:
                        self._take(sockets.receive(socket), now, doubtful=now < doubtful_until)
                        self._arrival.notify_all()

    def _take(self, message: Message, now: float, doubtful: bool) -> None:
        kind, seq = message["type"], message.get("seq", 0)
        self._heard = now
        if kind == "status":
            self.status = message
        if not self._wanted(message):
            return
        self._gaps += max(0, seq - self._next_seq.get(kind, seq))
        self._next_seq[kind] = seq + 1
        self._backlog.add(message, now, stale=doubtful)
