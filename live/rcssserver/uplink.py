"""The team's one coach socket."""

import select
import socket
import time
from collections.abc import Iterator
from contextlib import suppress

from ...models.errors import InputError
from .assistant import Assistant
from .hearing.protocol import DONE, MAX_DATAGRAM, RULES, datagram_of

Address = tuple[str, int]

RECEIVE_BUFFER = 4 << 20
SILENCE = 10.0
"""Seconds without a datagram after which the server counts as gone. Stock players give up after 5."""
TICK = 0.1
_SESSION_WORDS = (b"(init ", *RULES, b"(player_type ")


def resolve(host: str, port: int) -> Address:
    try:
        return socket.gethostbyname(host), port
    except (OSError, UnicodeError) as error:
        raise InputError(host, "is not a host that this machine can find") from error


def udp_socket(address: Address) -> socket.socket:
    """Bound, and never blocking."""
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        udp.bind(address)
    except OSError as error:
        udp.close()
        raise InputError(f"{address[0]}:{address[1]}", f"cannot listen there: {error.strerror}") from error
    with suppress(OSError):
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER)
    udp.setblocking(False)
    return udp


def readable(sockets: list[socket.socket], assistant: Assistant, timeout: float = TICK) -> list[socket.socket]:
    """Wait for one of these sockets, or for word from recognition."""
    link = assistant.supervisor.socket
    return select.select([*sockets, link] if link else sockets, [], [], timeout)[0]


class Uplink:
    """Speaks to the server's well-known port until it answers from a new one, and from then on only to that."""

    def __init__(self, host: str, port: int) -> None:
        self.server = resolve(host, port)
        self.name = f"{host}:{port}"
        self._local = self.server[0].startswith("127.")
        self.socket = udp_socket(("127.0.0.1" if self._local else "", 0))
        self.session: Address | None = None
        self.compressed = False
        self._heard = self._nudged = time.monotonic()
        self._refused = False

    @property
    def silence(self) -> float:
        return time.monotonic() - self._heard

    @property
    def gone(self) -> bool:
        """The server says no farewell: its port is closed, or it has long been silent."""
        return self.session is not None and (self._refused or self.silence > SILENCE)

    def receive(self) -> Iterator[bytes]:
        """The server's datagrams that wait."""
        while True:
            try:
                datagram, sender = self.socket.recvfrom(MAX_DATAGRAM)
            except ConnectionRefusedError:
                self._refused = self.silence > 1
                continue
            except OSError:
                return
            if sender == self.session or (self.session is None and self._greets(datagram, sender)):
                self._heard, self._refused = time.monotonic(), False
                yield datagram

    def send(self, datagram: bytes) -> None:
        with suppress(OSError):
            if self.session:
                self.socket.send(datagram)
            else:
                self.socket.sendto(datagram, self.server)

    def say(self, text: bytes) -> None:
        self.send(datagram_of(text, self.compressed))

    def advise(self, assistant: Assistant) -> None:
        """Say what the assistant has to say, unless the server has said more, which may be that play is on again."""
        if assistant.has_words and not select.select([self.socket], [], [], 0)[0]:
            for command in assistant.advise():
                self.say(command.encode())

    def nudge(self, after: float) -> None:
        """In silence, send `(done)`, which has no reply. It makes up for a lost datagram, and finds a closed port."""
        if self.session and min(self.silence, time.monotonic() - self._nudged) > after:
            self._nudged = time.monotonic()
            self.say(DONE)

    def _greets(self, datagram: bytes, sender: Address) -> bool:
        if sender[0] != self.server[0] and not self._local:
            return False
        if datagram.startswith(_SESSION_WORDS):
            self.session = sender
            self.socket.connect(sender)
            return True
        return sender[1] == self.server[1]
