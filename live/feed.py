"""Frames from any program, over ZeroMQ."""

from collections.abc import Callable

import zmq

from ..models.errors import InputError
from ..models.frame import Frame
from ..models.game import Game
from ..models.io import sockets
from ..models.io.wire import read_frame
from ..models.message import Message
from .streams.source import Source

MAX_WARNINGS = 10


class Feed(Source):
    """Subscribes to a game's `frame` messages. A bad message is counted and skipped, and its cause told once."""

    def __init__(
        self, game: Game, address: str = sockets.FRAMES, warn: Callable[[str], None] = lambda text: None
    ) -> None:
        self._game = game
        self._address = address
        self._warn = warn
        self._causes: set[str] = set()
        self._context = zmq.Context()
        self._socket = sockets.open_socket(self._context, zmq.SUB, address, bind=False)
        self._socket.subscribe(b"")
        self._last: Frame | None = None
        self._name: object = None
        self._seq: int | None = None

    def poll(self, timeout: float) -> Frame | None:
        if not self._socket.poll(int(timeout * 1000)):
            return None
        try:
            message = sockets.receive(self._socket)
            if message["type"] == "frame":
                return self._accept(message)
            if message["type"] == "status" and message.get("state") == "ended":
                self.finished = True
        except ValueError as error:
            self.dropped += 1
            if str(error) not in self._causes and len(self._causes) < MAX_WARNINGS:
                self._causes.add(str(error))
                self._warn(f"{self._address}: skipped a message: {error}")
        return None

    def close(self) -> None:
        self._context.destroy()

    def _accept(self, message: Message) -> Frame:
        sent = message.get("game", self._game.name)
        if sent != self._game.name:
            raise InputError(self._address, f"sends frames of {sent!r:.50}, not of {self._game.name}: set --game")
        expected, seq = self._seq, message.get("seq")
        self._seq = seq + 1 if isinstance(seq, int) else None
        frame = read_frame(self._game, message)
        last, name = self._last, message.get("match")
        if last is None or self.finished or name != self._name or frame.time < last.time:
            self.match, self._name, self.finished = object(), name, False
        elif frame.agents.shape != last.agents.shape:
            raise ValueError("the number of rows in `agents` changed during the match")
        elif isinstance(seq, int) and expected is not None:
            self.dropped += max(0, seq - expected)
        self._last = frame
        return frame
