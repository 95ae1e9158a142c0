"""Frames from the datagrams that rcssserver sends to a monitor, as text or as JSON."""

import re
from typing import Any

import numpy as np

from ....models.frame import Frame
from ..physics import stated
from .jsonlog import fill, read_record
from .modes import FIRST_MODE
from .shows import Shows, team_name
from .states import apply_states, new_memory
from .text import MODE, SHOW, TEAMS, read_mode, read_shows, read_teams

DATAGRAM = 8192
"""The server cuts a longer message into datagrams of this size. Only the last ends in NUL."""
MAX_MESSAGE = 1 << 16
_PARAMETERS = re.compile(rb'(?:\(|\{\s*"(?:type"\s*:\s*")?)(?:server|player)_param')


class MonitorDecoder:
    """Decodes one connection's datagrams, in order."""

    def __init__(self) -> None:
        self.context: dict[str, Any] = {}
        """The server's physics, as far as it has stated them."""
        self._memory = new_memory()
        self._pending = self._head = b""
        self._time, self._mode, self._teams, self._score = 0, FIRST_MODE, ("", ""), (0, 0)
        self.decode(b"(show 0 ((b) 0 0 0 0) ((l 1) 0 0 0 0 0 0 0 0 (c 0)))")

    def decode(self, datagram: bytes) -> Frame | None:
        """The frame that this datagram holds or completes. Anything else, junk included, gives None."""
        message = (
            datagram if datagram.startswith((b"(show", b'{"show"', b'{"type":"show"')) else self._pending + datagram
        )
        self._pending = b""
        is_text, is_parameters = message.startswith(b"(show"), _PARAMETERS.match(message)
        if len(message) > MAX_MESSAGE or not (is_text or is_parameters or message.startswith(b"{")):
            return None
        if len(datagram) == DATAGRAM and datagram[-1]:
            self._pending = message
            return None
        if is_parameters:
            self.context = stated(message, self.context)
            return None
        show = Shows.blank("", 1)
        (self._read_text if is_text else self._read_json)(message, show)
        if show.times[0] >= 0:
            apply_states(show.times, show.agents, show.balls, show.states, self._memory, self._time)
        if (time := int(show.times[0])) < 0:
            return None
        self._time = time
        return Frame(time, self._mode, self._teams, self._score, show.agents[0], show.balls[0], (), self.context)

    def _read_text(self, message: bytes, show: Shows) -> None:
        line = np.array([(SHOW, 0, len(message))], np.int64)
        read_shows(np.frombuffer(message, np.uint8), line, show.times, show.agents, show.balls, show.states)
        if show.times[0] >= 0 and (head := message[message.find(b"(", 1) : message.find(b"((")]) != self._head:
            self._head = head
            if found := MODE.search(head):
                self._mode = read_mode(found)
            if found := TEAMS.search(head):
                left, right, self._score = read_teams(found)
                self._teams = team_name(left), team_name(right)

    def _read_json(self, message: bytes, show: Shows) -> None:
        record = read_record(message.rstrip(b"\0"))
        if record is None or record.ball is None:
            show.times[0] = -1
            return
        fill([record], show.agents, show.balls, show.states)
        show.times[0], self._head, self._mode = record.time, b"", record.mode or self._mode
        if sides := record.sides:
            self._teams = team_name(sides[0].name), team_name(sides[1].name)
            self._score = sides[0].score, sides[1].score
