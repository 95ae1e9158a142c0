"""Keeping recognition alive in a process of its own, where it can hold up nothing.

The two exchange msgpack lists over a socket pair. To the worker go `["start", settings, past]`, then
`["rules", message]`, `["see", snapshot, dropped]` and `["said", ...]`. Back come `["checked"]` and `["ready"]` or else
`["refused", cause]`, `["messages", list]` before they are published, `["tactic", notice]` when it changes,
`["seen", offer]` for each snapshot, and `["ending"]` once the worker's input has closed.
"""

import os
import select
import socket
import subprocess
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgpack

from ...models.message import Message
from ...models.runtime.threads import ONE_THREAD
from .hearing.match_state import Snapshot
from .speaking.notices import Notice

HANG = 5.0
"""Seconds of silence after which a worker, which has a heartbeat, counts as hung."""
LOADING = 600.0
"""The same while it loads, which the first time includes compiling."""
LONGEST_PAUSE = 30.0
STEADY = 10.0
"""A worker that lasts this many seconds is replaced at once. Each that fails sooner doubles the pause."""
WINDOW = 16
"""Snapshots that a worker holds at a time, and so the most that are lost with it."""
STALE = 15.0
"""Seconds after which a snapshot that still waits is dropped."""
BACKLOG = 10_000


class Past:
    """As much of the stream as a new worker needs to carry it on."""

    def __init__(self) -> None:
        self.latest: dict[str, Message] = {}
        self.plays: dict[int, Message] = {}
        self.faults: list[str] = []

    def add(self, message: Message) -> None:
        self.latest[message["type"]] = message
        if message["type"] == "play":
            self.plays[message["run"]] = message
            if message["state"] in ("completed", "abandoned"):
                del self.plays[message["run"]]

    def plain(self) -> dict[str, Any]:
        return {"latest": self.latest, "plays": list(self.plays.values()), "faults": self.faults}


class Supervisor:
    """No method blocks but `wait` and `close`. Call `pump` when `socket` is readable, and a few times a second."""

    def __init__(self, program: Sequence[str], settings: dict[str, Any], report: Callable[[str], None]) -> None:
        """`program` is run with its end of the socket pair as stdin."""
        self.checked = self.ready = False
        self.loading = True
        """Whether the first worker has yet to become ready or to fail."""
        self.tactic: Notice | None = None
        self.refusal: str | None = None
        """Why no worker could start, if it is for the user to put right."""
        self.recognised = self.dropped = 0
        self.offer: dict[str, Any] | None = None
        """What the worker would say to the players, as of the last snapshot that it has seen."""
        self.on_message: Callable[[Message], None] | None = None
        self.socket: socket.socket | None = None
        self.process: subprocess.Popen[bytes] | None = None
        self._program, self._settings, self._report = program, settings, report
        self._past = Past()
        self._rules: dict[bytes, bytes] = {}
        self._waiting: deque[tuple[float, Snapshot, int]] = deque()
        self._held = 0
        self._outgoing = bytearray()
        self._incoming = msgpack.Unpacker()
        self._pause = self._restart_at = self._started = self._heard = self._loaded = 0.0
        self._closing = self._ending = self._ended = False
        self.pump()

    @property
    def behind(self) -> int:
        """Snapshots not yet recognised."""
        return len(self._waiting) + self._held

    def see(self, snapshot: Snapshot, lost: int) -> None:
        now = time.monotonic()
        self._waiting.append((now, snapshot, lost))
        while (now - max(self._waiting[0][0], self._loaded) > STALE and not self.loading) or len(
            self._waiting
        ) > BACKLOG:
            self._waiting.popleft()
            self.dropped += 1

    def hear_rules(self, message: bytes) -> None:
        """Take a `server_param` or `player_param`, for this worker and any later one."""
        self._rules[message.partition(b" ")[0]] = message
        self.tell("rules", message)

    def tell(self, *note: object) -> None:
        self._outgoing += msgpack.packb(note)

    def pump(self) -> None:
        now = time.monotonic()
        if self.socket is None and now >= self._restart_at and not self._ended:
            self._start(now)
        if self.socket is None:
            return
        try:
            self._read(self.socket, now)
            self._write(self.socket)
        except OSError, EOFError, ValueError:
            self._replace("stopped", now)
        else:
            if now - self._heard > (HANG if self.ready and not self._ending else LOADING):
                self._replace("hung", now)

    def wait(self, until: Callable[[], object], timeout: float) -> None:
        deadline = time.monotonic() + timeout
        self.pump()
        while not until() and (left := deadline - time.monotonic()) > 0:
            select.select([self.socket] if self.socket else [], [], [], min(left, 0.1))
            self.pump()

    def finish(self) -> None:
        """Have the worker end the stream, once it has seen what waits."""
        self._closing = True

    def close(self) -> None:
        self.finish()
        try:
            if not (self.loading or self.refusal):
                self._restart_at = 0.0
                self.wait(lambda: self._ended, 2 * STALE)
        finally:
            self._ended = True
            self._stop()
            if self.process:
                self.process.wait()

    def _start(self, now: float) -> None:
        self._started = self._heard = now
        self._outgoing, self._incoming = bytearray(), msgpack.Unpacker(strict_map_key=False)
        try:
            self.socket, theirs = socket.socketpair()
            with theirs:
                self.process = subprocess.Popen(
                    self._program, stdin=theirs.fileno(), env=ONE_THREAD | os.environ, process_group=0
                )
        except OSError as error:
            self._replace(f"could not start ({error.strerror})", now)
            return
        self.socket.setblocking(False)
        self.tell("start", self._settings, self._past.plain())
        for message in self._rules.values():
            self.tell("rules", message)

    def _read(self, link: socket.socket, now: float) -> None:
        try:
            data = link.recv(1 << 18)
        except BlockingIOError:
            return
        if not data:
            raise EOFError
        self._heard = now
        self._incoming.feed(data)
        for kind, *content in self._incoming:
            if kind == "seen":
                self._held -= 1
                self.recognised += 1
                self.offer = content[0]
            elif kind == "messages":
                for message in content[0]:
                    self._past.add(message)
                    if self.on_message:
                        self.on_message(dict(message))
            elif kind == "tactic":
                self.tactic = Notice(*content[0])
            elif kind == "checked":
                self.checked = True
            elif kind == "ending":
                self._ending = True
            elif kind == "refused":
                self.refusal = content[0]
            elif kind == "ready":
                self._loaded = now if self.loading else self._loaded
                self.checked, self.ready, self.loading, self.refusal, self._started = True, True, False, None, now
                if self._past.faults:
                    self._report("recognition has recovered")

    def _write(self, link: socket.socket) -> None:
        while self.ready and self._waiting and self._held < WINDOW:
            _, snapshot, lost = self._waiting.popleft()
            self._held += 1
            self.tell("see", snapshot, lost + self.dropped)
        if self._outgoing:
            with suppress(BlockingIOError):
                del self._outgoing[: link.send(self._outgoing)]
        if self._closing and self.ready and not (self._outgoing or self._waiting or self._ending):
            link.shutdown(socket.SHUT_WR)

    def _replace(self, fault: str, now: float) -> None:
        steady = self.ready and now - self._started > STEADY
        self._ended = self._ending or (self._closing and not self.ready)
        self.dropped += self._held
        self.loading = False
        self._stop()
        if self._ending:
            return
        self._pause = 0.0 if steady else min(LONGEST_PAUSE, 2 * self._pause or 0.25)
        self._restart_at = now + self._pause
        if not self.refusal:
            self._past.faults.append(f"recognition {fault}")
            self._report(f"recognition {fault}" + ("" if self._ended else ": starting it again"))

    def _stop(self) -> None:
        if self.socket:
            self.socket.close()
        if self.process:
            self.process.kill()
        self.socket, self.ready, self._held, self.offer = None, False, 0, None
