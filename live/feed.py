"""Frames from any program, over ZeroMQ."""

from collections.abc import Callable

import zmq

from ..models.errors import InputError
from ..models.frame import Frame
from ..models.game import Game
from ..models.io import sockets
from ..models.io.wire import read_frame
from ..models.message import Message
from .streams.ordered import OrderedSource

MAX_WARNINGS = 10
LATE = 100
"""A frame whose `seq` is at most this far behind came late or twice."""


class Feed(OrderedSource):
    """Subscribes to a game's `frame` messages. A bad message is counted and skipped, and its cause told once."""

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
        self._last: Frame | None = None
        self._name: object = None
        self._previous: tuple[object, int] = object(), 0
        """The name and the last `seq` of the match before."""
        self._seq = -1

    def listen(self, timeout: float) -> bool:
        if not self._socket.poll(int(timeout * 1000)):
            return False
        try:
            message = sockets.receive(self._socket)
            if message["type"] == "frame":
                self._accept(message)
            elif message["type"] == "status" and message.get("state") == "ended":
                self.end()
        except ValueError as error:
            self.dropped += 1
            if str(error) not in self._causes and len(self._causes) < MAX_WARNINGS:
                self._causes.add(str(error))
                self._warn(f"{self._address}: skipped a message: {error}")
        return True

    def restart(self) -> None:
        super().restart()
        self._last, self._seq = None, -1

    def close(self) -> None:
        self._context.destroy()

    def _accept(self, message: Message) -> None:
        sent = message.get("game", self._game.name)
        if sent != self._game.name:
            raise InputError(self._address, f"sends frames of {sent!r:.50}, not of {self._game.name}: set --game")
        seq = message.get("seq")
        if not self._in_turn(message.get("match"), seq if isinstance(seq, int) else None):
            return
        frame = read_frame(self._game, message)
        last = self._last
        if last and frame.agents.shape != last.agents.shape and frame.time >= last.time and frame.teams == last.teams:
            raise ValueError("the number of rows in `agents` changed during the match")
        self._last = frame
        self.offer(frame)

    def _in_turn(self, name: object, seq: int | None) -> bool:
        """Follow the sender's own `match` and `seq`. A late frame was counted as dropped when its turn passed."""
        if name != self._name:
            if seq and name == self._previous[0] and abs(seq - self._previous[1]) <= LATE:
                return False
            self._previous, self._name = (self._name if self._last else object(), self._seq), name
            self.restart()
        if seq == 0 and self._seq > 1:
            self.restart()
        if seq is not None and self._seq >= 0:
            if self._seq - LATE <= seq <= self._seq:
                return False
            self.dropped += max(0, seq - self._seq - 1)
        self._seq = -1 if seq is None else seq
        return True
