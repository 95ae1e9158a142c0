"""What the tests of the coach, the relay and the adapters share."""

import socket
import sys
import threading
import zlib

from playtell.live.rcssserver.assistant import Assistant
from playtell.live.rcssserver.hearing.match_state import MatchState
from playtell.live.rcssserver.hearing.protocol import datagram_of, text_of
from playtell.live.rcssserver.supervisor import Supervisor

from .server import script

EAGER_WORKER = """
import msgpack, socket
link = socket.socket(fileno=0)
link.sendall(msgpack.packb(["ready"]))
for note in msgpack.Unpacker(link.makefile("rb", buffering=0), read_size=65536):
    if note[0] == "see":
        _, number, _, _, _, spell, *_ = note[1]
        advice = {"cycles": 100, "marks": [[2, 9]]}
        offer = {"key": [spell, number // 4], "spell": spell, "snapshot": number, "advice": advice, "worth": 0.05}
        link.sendall(msgpack.packb(["seen", offer]))
link.sendall(msgpack.packb(["ending"]))
"""
"""Recognises nothing and starts at once, but always has new advice: only the rules of speech hold it back."""
ONE_INIT = """
import socket, sys
team, host, port = sys.argv[1:]
udp = socket.socket(type=socket.SOCK_DGRAM)
udp.sendto(f"(init {team} (version 15))\\0".encode(), (host, int(port)))
message, server = udp.recvfrom(8192)
udp.sendto(b"(change_player_type 1 7)\\0", server)
udp.sendto(b"(eye on)\\0", server)
while b"time_over" not in (message := udp.recv(8192)):
    if message.startswith(b"(think)"):
        udp.sendto(b"(done)\\0", server)
"""
"""A coach that asks to join only once, as librcsc's does."""


def eager_assistant(team="", reports=None, **options):
    report = [].append if reports is None else reports.append
    assistant = Assistant(team, Supervisor([sys.executable, "-c", EAGER_WORKER], {}, report), report, **options)
    assistant.wait_until_ready()
    return assistant


def check_arrival(server):
    """Nothing was said in open play, and all was heard at once, but for words that the kick of a restart overtook."""
    kicks = {int(datagram.split()[1]) for datagram in server.sent if datagram.endswith(b"referee play_on)\0")}
    assert all(
        mode != "play_on" and (heard - said <= 1 or said in kicks) for said, heard, mode, _ in server.rules.heard
    )


def snapshots(folder, team, mangle=lambda datagram: [datagram]):
    """The snapshots that a coach makes of a capture."""
    greeting, cycles = script(folder)
    situation = MatchState(team)
    for datagram in greeting:
        situation.hear(text_of(datagram))
    for text in (text_of(part) for cycle in cycles for datagram in cycle for part in mangle(datagram)):
        if not text.startswith(b"(see_global"):
            situation.hear(text)
        else:
            yield from situation.see(text)


def unreliable(random, rate=0.03):
    """A network that loses, repeats, delays, cuts and garbles datagrams, but never the end of the match."""
    delayed = []

    def mangle(datagram):
        late = [delayed.pop()] if delayed and random.random() < 0.3 else []
        if random.random() > rate or datagram.startswith((b"(think", b"(see_global 1200", b"(hear 1200")):
            return [datagram, *late]
        cut = random.randrange(len(datagram))
        fault = random.randrange(5)
        if fault == 0:
            delayed.append(datagram)
        garbled = datagram[:cut] + random.randbytes(3) + datagram[cut:]
        return [[], [], [datagram, datagram], [datagram[:cut]], [garbled]][fault] + late

    return mangle


class Host(threading.Thread):
    """A coach of the simplest kind. `react` gives its commands in answer to each message, and it answers `(think)`."""

    def __init__(self, port, team, react=lambda text: [], opening=(b"(eye on)",), leaves=lambda text: False):
        super().__init__(daemon=True)
        self.heard, self.said = [], []
        self._server, self._team, self._react, self._opening = ("127.0.0.1", port), team, react, opening
        self._leaves = leaves
        self._compressed = False
        self.start()

    def run(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
            udp.bind(("127.0.0.1", 0))
            udp.settimeout(20)
            udp.sendto(f"(init {self._team} (version 18))\0".encode(), self._server)
            while True:
                datagram, server = udp.recvfrom(8192)
                self.heard.append(zlib.decompressobj().decompress(datagram) if self._compressed else datagram)
                text = text_of(self.heard[-1])
                self._compressed |= text.startswith(b"(ok compression")
                if self._leaves(text) or (len(self.heard) == 1 and text.startswith(b"(error")):
                    return
                commands = [*(self._opening if text.startswith(b"(init") else ()), *self._react(text)]
                for command in [*commands, b"(done)"] if text == b"(think)" else commands:
                    self.said.append(command + b"\0")
                    udp.sendto(datagram_of(command, self._compressed), server)
                if text.endswith(b"referee time_over)") or b"(bye)" in commands:
                    return
