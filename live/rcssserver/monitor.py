"""A monitor of a running rcssserver. It only listens: it sends nothing but `dispinit` and `dispbye`."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress

from ...games.soccer.logs.monitor import MonitorDecoder
from ...games.soccer.physics import misfit
from ...models.errors import InputError
from ...models.frame import Frame
from ..streams.clock import Reading
from ..streams.ordered import OrderedSource

PORT = 6000
HELLO = b"(dispinit version 4)\0"
"""The newest protocol that means the same to every server from 13 on."""
BYE = b"(dispbye)\0"
OVER = "time_over"
TICK = 0.1
RETRY = 0.25
SILENCE = 3.0
"""Seconds without a datagram after which the monitor connects afresh."""
RECEIVE_BUFFER = 8 << 20


class Monitor(OrderedSource[Frame]):
    """Waits for the server to appear, and reconnects when it falls silent."""

    def __init__(
        self, host: str = "127.0.0.1", port: int = PORT, warn: Callable[[str], None] = lambda text: None
    ) -> None:
        super().__init__(TICK)
        try:
            self._server = (socket.gethostbyname(host), port)
        except (OSError, UnicodeError) as error:
            raise InputError(host, "is not a host that this machine can find") from error
        self._name = f"{host}:{port}"
        self._warn = warn
        self._decoder = MonitorDecoder()
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER)
        if self._server[0].startswith("127."):
            self._socket.bind(("127.0.0.1", 0))
        self._session: tuple[str, int] | None = None
        self._patience = 0.0
        self._time = 0
        self._last = b""

    def listen(self, timeout: float) -> bool:
        deadline = time.monotonic() + timeout
        while (now := time.monotonic()) < deadline:
            self._socket.settimeout(max(0.001, min(deadline, self._patience) - now))
            try:
                datagram, sender = self._socket.recvfrom(65536)
            except TimeoutError, ConnectionError:
                if time.monotonic() >= self._patience:
                    self._connect()
                continue
            if self._is_session(datagram, sender) and (frame := self._decoder.decode(datagram)):
                doubled, self._last = datagram == self._last and frame.mode == "play_on", datagram
                if not doubled:
                    self.offer(frame, Reading(frame.time, frame.teams, frame.score, frame.mode == OVER))
                    return True
        return False

    def frame_of(self, item: Frame, begins: bool) -> Frame:
        if begins and (warning := misfit(item.context)):
            self._warn(f"{self._name}: {warning}")
        self.dropped += 0 if begins else max(0, item.time - self._time - 1)
        self._time, self.finished = item.time, item.mode == OVER
        return item

    def close(self) -> None:
        if self._session:
            self._send(BYE, self._session)
        self._socket.close()

    def _connect(self) -> None:
        if self._session:
            self._send(BYE, self._session)
        self._session = None
        self._patience = time.monotonic() + RETRY
        self._send(HELLO, self._server)

    def _send(self, datagram: bytes, address: tuple[str, int]) -> None:
        with suppress(OSError):
            self._socket.sendto(datagram, address)

    def _is_session(self, datagram: bytes, sender: tuple[str, int]) -> bool:
        """The server answers each `dispinit` from a new port, beginning with its parameters. Keep the first."""
        if sender != self._session:
            if sender[0] != self._server[0] and not self._server[0].startswith("127."):
                return False
            if self._session is None and datagram.startswith(b"(error "):
                raise InputError(self._name, f"refused the monitor: {datagram[7:80].decode('latin-1').split(')')[0]}")
            if not datagram.startswith((b"(server_param", b"(show", b'{"')):
                return False
            if self._session:
                self._send(BYE, sender)
                return False
            self._session = sender
        self._patience = time.monotonic() + SILENCE
        return True
