"""Frames from any program, over ZeroMQ."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
import zmq

from ..models.errors import InputError
from ..models.frame import Frame
from ..models.game import Game
from ..models.io import sockets
from ..models.message import Message
from .streams.clock import Reading
from .streams.ordered import OrderedSource

MAX_WARNINGS = 10
MAX_TIME = 2.0**53
LATE = 100
"""A frame whose `seq` is at most this far behind came late or twice."""


class _Stamp(msgspec.Struct):
    """What the clock needs of a message. The game reads the rest."""

    time: int | Annotated[float, msgspec.Meta(gt=-MAX_TIME, lt=MAX_TIME)]
    teams: tuple[str, str] = ("", "")
    score: tuple[int, int] = (0, 0)


class Feed(OrderedSource[Message]):
    """Subscribes to a game's `frame` or `rows` messages. A bad one is counted and skipped, and its cause told once."""

    def __init__(
        self, game: Game, address: str = sockets.FRAMES, warn: Callable[[str], None] = lambda text: None
    ) -> None:
        super().__init__(game.tick)
        self._game = game
        self._address = address
        self._warn = warn
        self._causes: set[str] = set()
        self._context = zmq.Context()
        self._socket = sockets.open_socket(self._context, zmq.SUB, address, bind=False)
        self._socket.subscribe(b"")
        self._read = game.frame_reader()
        self._rows = 0
        self._name: object = None
        self._previous: tuple[object, int] = object(), 0
        """The name and the last `seq` of the match before."""
        self._seq = -1

    def listen(self, timeout: float) -> bool:
        if not self._socket.poll(int(timeout * 1000)):
            return False
        with self._skipping():
            message = sockets.receive(self._socket)
            if message["type"] in ("frame", "rows"):
                self._accept(message)
            elif message["type"] == "status" and message.get("state") == "ended":
                self.end()
        return True

    def frame_of(self, item: Message, begins: bool) -> Frame | None:
        if begins:
            self._read, self._rows = self._game.frame_reader(), 0
        with self._skipping():
            frame = self._read(item)
            rows = frame.agents.shape[1]
            if item["type"] == "frame" and self._rows not in (0, rows):
                raise ValueError("the number of rows in `agents` changed during the match")
            self._rows = rows
            return frame
        return None

    def restart(self) -> None:
        super().restart()
        self._seq = -1

    def close(self) -> None:
        self._context.destroy()

    def _accept(self, message: Message) -> None:
        sent = message.get("game", self._game.name)
        if sent != self._game.name:
            raise InputError(self._address, f"sends frames of {sent!r:.50}, not of {self._game.name}: set --game")
        seq = message.get("seq")
        if not self._in_turn(message.get("match"), seq if isinstance(seq, int) else None):
            return
        stamp = msgspec.convert(message, _Stamp)
        self.offer(message, Reading(stamp.time, stamp.teams, stamp.score))

    @contextmanager
    def _skipping(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self.dropped += 1
            if str(error) not in self._causes and len(self._causes) < MAX_WARNINGS:
                self._causes.add(str(error))
                self._warn(f"{self._address}: skipped a message: {error}")

    def _in_turn(self, name: object, seq: int | None) -> bool:
        """Follow the sender's own `match` and `seq`. A late frame was counted as dropped when its turn passed."""
        if name != self._name:
            if seq and name == self._previous[0] and abs(seq - self._previous[1]) <= LATE:
                return False
            self._previous, self._name = (self._name if self._seq >= 0 else object(), self._seq), name
            self.restart()
        if seq == 0 and self._seq > 1:
            self.restart()
        if seq is not None and self._seq >= 0:
            if self._seq - LATE <= seq <= self._seq:
                return False
            self.dropped += max(0, seq - self._seq - 1)
        self._seq = -1 if seq is None else seq
        return True
