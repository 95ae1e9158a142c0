"""A stand-in for rcssserver's online coach port. It plays a capture over UDP, and keeps the rules of speech."""

import re
import select
import socket
import threading
import time
import zlib
from collections import Counter

from ..data import SYNCH, capture

THINK_TIME = 1.25
_NUMBERS = r"\{\d+(?: \d+)*\}"
_DIRECTIVE = rf"\(do (?:our|opp) {_NUMBERS} \((?:mark|markl|bto) {_NUMBERS}\)\)"
_CLANG = re.compile(rf"\(say \((info|advice)(?: \(\d+ \(true\)(?: {_DIRECTIVE})+\))+\)\)")
_FREEFORM = re.compile(r'\(say \(freeform "([A-Za-z0-9 ().+\-*/?<>_]+)"\)\)')
_NOT_MODES = ("yellow_card", "red_card", "goalie_catch", "half_time", "time_up")


def script(folder=SYNCH):
    """A capture as the server's greeting and its cycles, each the datagrams up to and including a snapshot."""
    said = [record["data"] for record in capture(folder / "coach.jsonl.xz") if record["dir"] == "in"]
    said = [datagram for datagram in said if not datagram.startswith((b"(ok ", b"(error ", b"(think)"))]
    first = next(index for index, datagram in enumerate(said) if datagram.startswith(b"(see_global"))
    cycles = [[]]
    for datagram in said[first:]:
        cycles[-1].append(datagram)
        if datagram.startswith(b"(see_global"):
            cycles.append([])
    return said[:first], cycles[:-1]


class Rules:
    """The server's answers to `say`, and when the players hear what it accepted."""

    def __init__(self, parameters):
        self.parameters = parameters
        self.mode, self.time, self.play_began = "before_kick_off", 0, 0
        self.freeform = 0
        self.heard = []
        """Time said, time heard, play mode when said, and the command."""
        self.changes = []
        """The time, player and type of each substitution."""
        self._used = Counter()
        self._queue = []

    def follow(self, datagram):
        if found := re.match(rb"\(see_global (\d+)", datagram):
            self.time = int(found[1])
        elif (found := re.match(rb"\(hear (\d+) referee (\w+)", datagram)) and not (
            word := found[2].decode()
        ).startswith(_NOT_MODES):
            self.mode, self.play_began = word, int(found[1])

    def step(self, coming=()):
        """A kick in this cycle has put play on by now. Its whistle is among the datagrams that are `coming`."""
        if b"(hear %d referee play_on)\0" % self.time in coming:
            self.mode, self.play_began = "play_on", self.time
        while self._queue and (
            self.mode != "play_on" or self.time - self._queue[0][0] >= self.parameters["clang_mess_delay"]
        ):
            said, mode, command = self._queue.pop(0)
            self.heard.append((said, self.time, mode, command))

    def say(self, command):
        limits, playing = self.parameters, self.mode == "play_on"
        if (found := _FREEFORM.fullmatch(command)) and len(found[1]) <= limits["say_coach_msg_size"]:
            period, wait = self.time - self.play_began, limits["freeform_wait_period"]
            if playing and not (period > wait and period % wait < limits["freeform_send_period"]):
                return "(error cannot_say_freeform_while_playon)"
            if 0 <= limits["say_coach_cnt_max"] <= self.freeform:
                return "(error said_too_many_freeform_messages)"
            self.freeform += 1
        elif found := _CLANG.fullmatch(command):
            window = found[1], self.time // limits["clang_win_size"]
            if playing and self._used[window] >= limits[f"clang_{found[1]}_win"]:
                return f"(error said_too_many_{found[1]}_messages)"
            self._used[window] += playing
        else:
            return "(error could_not_parse_say)"
        self._queue.append((self.time, self.mode, command))
        return "(ok say)"

    def substitute(self, number, kind):
        fielded = {player: its_kind for _, player, its_kind in self.changes}
        used = {its_kind for *_, its_kind in self.changes} if self.time else ()
        if self.mode == "play_on":
            return "(warning cannot_sub_while_playon)"
        if sum(time > 0 for time, *_ in self.changes) >= 3:
            return "(warning no_subs_left)"
        if kind in used or (kind in fielded.values() and fielded.get(number) != kind):
            return "(warning no_left_of_that_type)"
        self.changes.append((self.time, number, kind))
        return f"(ok change_player_type {number} {kind})"


def whole_parameters(greeting):
    return {name.decode(): int(value) for name, value in re.findall(rb"\((\w+) (-?\d+)\)", greeting[1])}


class StandIn(threading.Thread):
    """Plays once a coach has its eye on. In synch mode it waits for `(done)`, and in any mode `step` seconds a cycle.

    `mangle` turns each datagram of the match into those that are really sent. `before` is called with each cycle's
    time. The team is absent for the first `absent` attempts to join. It speaks protocols up to `version`. Other
    keywords override the server's parameters.
    """

    def __init__(
        self, folder=SYNCH, *, step=0.0, mangle=None, before=None, absent=0, until=None, version=19, **parameters
    ):
        super().__init__(daemon=True)
        self.greeting, self.cycles = script(folder)
        self.cycles = self.cycles[:until]
        for name, value in parameters.items():
            self.greeting[1] = re.sub(rb"\(%b \S+?\)" % name.encode(), f"({name} {value})".encode(), self.greeting[1])
        self.rules = Rules(whole_parameters(self.greeting))
        self.team = capture(folder / "coach.jsonl.xz")[0]["data"].split()[1].decode()
        self.sent, self.received, self.errors = [], [], []
        self.missed = 0
        """Cycles in which the coach did not answer `(think)` in time."""
        self.coach = None
        self.left_at = None
        """The time of the coach's `(bye)`."""
        self.seconds = 0.0
        """How long the match took."""
        self._step, self._mangle, self._before, self.absent = step, mangle, before, absent
        self._version = version
        self._eye = self._done = self._compressed = self._stopped = False
        self._lobby, self._session = (socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(2))
        for door in (self._lobby, self._session):
            door.bind(("127.0.0.1", 0))
        self.port = self._lobby.getsockname()[1]

    @property
    def left(self):
        return self.left_at is not None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._stopped = True
        self.join()

    def run(self):
        with self._lobby, self._session:
            while not (self._eye or self._stopped):
                self._read(0.05)
            began = time.perf_counter()
            for cycle in self.cycles:
                if self._stopped or self.left:
                    break
                self._play(cycle)
            self.seconds = time.perf_counter() - began
            self._read_until(lambda: self.left, 0.5)

    def _play(self, cycle):
        if self._before:
            self._before(self.rules.time)
        self.rules.step(cycle)
        self._done, began = False, time.monotonic()
        thinks = self.rules.parameters["synch_mode"] and self._eye
        for datagram in [*cycle, b"(think)\0"] if thinks else cycle:
            self.rules.follow(datagram)
            if self.rules.changes and re.match(rb"\(change_player_type \d+ ", datagram):
                continue  # The server deals out types only to a team that has picked none.
            if self._eye or not datagram.startswith(b"(see_global"):
                for part in self._mangle(datagram) if self._mangle else [datagram]:
                    self._send(part)
        if thinks and not self._read_until(lambda: self._done or self.left, THINK_TIME):
            self.missed += 1
        self._read_until(lambda: False, began + self._step - time.monotonic())

    def _read_until(self, finished, seconds):
        deadline = time.monotonic() + seconds
        self._read(0)
        while not finished() and (left := deadline - time.monotonic()) > 0:
            self._read(left)
        return finished()

    def _read(self, timeout):
        while doors := select.select([self._lobby, self._session], [], [], timeout)[0]:
            timeout = 0
            datagram, sender = doors[0].recvfrom(8192)
            if sender != self.coach:
                self._admit(datagram, sender)
            elif doors[0] is self._lobby:
                self._reply("(error only_init_allowed_on_init_port)")
            elif not self.left:
                self._obey(zlib.decompressobj().decompress(datagram) if self._compressed else datagram)

    def _admit(self, datagram, sender):
        self.absent -= 1
        if (version := int(re.search(rb"\(version (\d+)|$", datagram)[1] or 0)) > self._version:
            self._lobby.sendto(b"(error illegal_client_version)\0", sender)
        elif self.absent >= 0 or not datagram.startswith(f"(init {self.team} ".encode()):
            self._lobby.sendto(b"(error no_such_team)\0", sender)
        elif self.coach:
            self._lobby.sendto(b"(error connection_failed)\0" if self.left else b"(error already_have_coach)\0", sender)
        else:
            self.coach = sender
            for datagram in self.greeting:
                self._send(datagram if version >= 16 else re.sub(rb"\(fixed_teamname_. .*?\)", b"", datagram))

    def _obey(self, datagram):
        self.received.append(datagram)
        if not datagram.endswith(b"\0"):
            self._reply("(warning message_not_null_terminated)")
        command = datagram.rstrip(b"\0").decode()
        if command == "(done)":
            self._done = True
        elif command == "(bye)":
            self.left_at = self.rules.time
        elif command.startswith("(say "):
            self._reply(self.rules.say(command))
        elif command == "(team_names)":
            self._reply(f"(ok team_names (team {self.greeting[0][6:7].decode()} {self.team}))\n")
        elif found := re.fullmatch(r"\(change_player_type (\d+) (\d+)\)", command):
            self._reply(self.rules.substitute(int(found[1]), int(found[2])))
        elif re.fullmatch(r"\((eye on|eye off|compression \d)\)", command):
            self._reply(f"(ok {command[1:]}")
            self._eye = {"(eye on)": True, "(eye off)": False}.get(command, self._eye)
            self._compressed |= command.startswith("(compression")
        else:
            self._reply("(error unknown_command)")

    def _reply(self, text):
        if not text.startswith("(ok "):
            self.errors.append(text)
        self._send(text.encode() + b"\0")

    def _send(self, datagram):
        self.sent.append(datagram)
        if self._compressed:
            stream = zlib.compressobj()
            datagram = stream.compress(datagram) + stream.flush(zlib.Z_SYNC_FLUSH)
        self._session.sendto(datagram, self.coach)
