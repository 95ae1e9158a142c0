"""A go-between for a coach that knows nothing of playtell. Here that coach is called the host."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from .assistant import Assistant
from .hearing.protocol import BYE, DONE, EYE_ON, MAX_DATAGRAM, SNAPSHOT, THINK, command, datagram_of, text_of
from .uplink import Address, Uplink, readable, udp_socket

RELAY_PORT = 6012
EYE_WAIT = 0.5
"""Seconds that the host has to ask for snapshots, before playtell asks for its own."""
HOST_WAIT = 0.8
"""Seconds that the host has to answer `(think)`, before playtell does. The server waits 1.25."""
BURST = 64
"""The most datagrams taken from one of the host's sockets before the server has its turn."""
LONGEST_GREETING = 500
_GREETING = (b"(init ", b"(server_param", b"(player_param", b"(player_type", b"(change_player_type", b"(clang ")


class Relay:
    """Like the server, it takes `init` on a well-known port and answers from a new one.

    Each datagram is passed on before it is looked at any further. If the host dies, the relay keeps the team's
    socket, and the host may join again.
    """

    def __init__(self, listen: Address, uplink: Uplink, say: Callable[[str], None]) -> None:
        self._uplink, self._say = uplink, say
        self._lobby = udp_socket(listen)
        self._session = udp_socket((listen[0], 0))
        self.address: Address = self._lobby.getsockname()
        self._host: Address | None = None
        self._host_sees = self._unanswered_think = self._host_left = False
        self._plain_host = False
        """Whether the host has joined again, and has yet to ask for the compression that the server still uses."""
        self._greeting: list[bytes] = []
        self._own_eye_replies = 0
        self._eye_due: float | None = None

    @property
    def joined(self) -> bool:
        """Whether the server has taken the host as the team's coach."""
        return self._uplink.session is not None

    @property
    def approached(self) -> bool:
        return self.joined or self._host is not None

    def run(self, assistant: Assistant, stopped: Callable[[], bool] = lambda: False) -> None:
        """Until the host says `(bye)`, the server goes, both match and host have ended, or `stopped` says so."""
        self._assistant = assistant
        uplink, situation = self._uplink, assistant.situation
        self._say(f"Relaying {self.address[0]}:{self.address[1]} to {uplink.name}")
        with self._lobby, self._session, uplink.socket:
            try:
                while not (uplink.gone or self._host_left or (situation.ended and self._host is None) or stopped()):
                    self._pass_on(readable([uplink.socket, self._session, self._lobby], assistant))
                    assistant.poll()
                    self._advise()
                    self._keep_eye_on()
                    uplink.nudge(after=HOST_WAIT)
            finally:
                if self.joined and not self._host_left:
                    uplink.say(BYE)
        if uplink.gone and not situation.over:
            assistant.report("the server went away before the end of the match")

    def _pass_on(self, ready: list[socket.socket]) -> None:
        if self._uplink.socket in ready:
            for datagram in self._uplink.receive():
                self._from_server(datagram)
            self._advise()
        for door in (self._session, self._lobby):
            if door in ready:
                for datagram, sender in self._receive(door):
                    if door is self._lobby and command(datagram)[0] == b"init":
                        self._admit(datagram, sender)
                    elif sender == self._host:
                        self._from_host(datagram)

    def _from_server(self, datagram: bytes) -> None:
        text = text_of(datagram)
        if not self._withholds(text):
            self._to_host(datagram_of(text) if self._plain_host else datagram)
        self._assistant.watch(text)
        if text == THINK:
            self._unanswered_think = True
        elif text.startswith(SNAPSHOT):
            self._eye_due = None
        elif text.startswith(_GREETING) and len(self._greeting) < LONGEST_GREETING:
            if not self._greeting:
                self._say(f"The coach of {self._assistant.situation.team} has joined")
                self._eye_due = time.monotonic() + EYE_WAIT
            self._greeting.append(datagram_of(text))
        elif text.startswith(b"(ok compression "):
            self._uplink.compressed, self._plain_host = not text.startswith(b"(ok compression -"), False
        elif text == b"(ok eye off)":
            self._eye_due = 0.0

    def _withholds(self, text: bytes) -> bool:
        """Whether the message comes of something that only playtell said."""
        if text == b"(ok eye on)" and self._own_eye_replies:
            self._own_eye_replies -= 1
            return True
        return self._assistant.claims(text) or (not self._host_sees and text.startswith((SNAPSHOT, THINK)))

    def _from_host(self, datagram: bytes) -> None:
        self._uplink.send(datagram_of(text_of(datagram), compressed=True) if self._plain_host else datagram)
        text = text_of(datagram)
        self._assistant.said(text)
        name, argument = command(text)
        if name == b"done":
            self._unanswered_think = False
        elif name == b"eye" and argument in (b"on", b"off"):
            self._host_sees = argument == b"on"
        self._host_left |= name == b"bye"

    def _admit(self, init: bytes, sender: Address) -> None:
        if not self._uplink.session:
            self._uplink.send(init)
            self._assistant.said(init)
            self._adopt(sender)
        elif command(init)[1].decode("latin-1") != self._assistant.situation.team:
            self._refuse(b"(error no_such_team)", sender)
        elif self._host not in (None, sender):
            self._refuse(b"(error already_have_coach)", sender)
        else:
            self._adopt(sender)
            self._plain_host = self._uplink.compressed
            for datagram in self._greeting:
                self._to_host(datagram)
            self._say(f"The coach of {self._assistant.situation.team} has joined again")

    def _adopt(self, host: Address) -> None:
        with suppress(OSError):
            self._session.connect(host)
            self._host = host

    def _refuse(self, error: bytes, sender: Address) -> None:
        with suppress(OSError):
            self._lobby.sendto(datagram_of(error), sender)

    def _to_host(self, datagram: bytes) -> None:
        try:
            if self._host and self._uplink.session:
                self._session.send(datagram)
            elif self._host:
                self._lobby.sendto(datagram, self._host)
        except ConnectionRefusedError:
            self._lose_host()
        except OSError:
            pass

    def _receive(self, door: socket.socket) -> Iterator[tuple[bytes, Address]]:
        for _ in range(BURST):
            try:
                yield door.recvfrom(MAX_DATAGRAM)
            except ConnectionRefusedError:
                self._lose_host()
            except OSError:
                return

    def _lose_host(self) -> None:
        if self._host and not self._assistant.situation.over:
            self._assistant.report("the coach has gone: playtell keeps its place, and it may join again")
        self._host, self._host_sees = None, False

    def _advise(self) -> None:
        """Add playtell's words, and answer `(think)` if the host will not."""
        self._uplink.advise(self._assistant)
        if self._unanswered_think and not self._host_sees:
            self._unanswered_think = False
            self._uplink.say(DONE)
            self._assistant.said(DONE)

    def _keep_eye_on(self) -> None:
        if self._eye_due is not None and time.monotonic() > self._eye_due and not self._host_sees:
            self._eye_due = None
            self._own_eye_replies += 1
            self._uplink.say(EYE_ON)
