"""A game's end of a frame feed."""

import time

import zmq

from .frame import Frame, Time
from .io import sockets
from .io.wire import frame_body
from .message import Envelope, Message


class FrameSender:
    """Publishes one match's frames for `playtell watch` and any other listener. Sending never blocks.

    Parameters:
        game: the game's name.
        address: where it listens.
        match: names the match. By default, the date and time do.

    >>> with FrameSender("soccer", "tcp://127.0.0.1:*") as sender:
    ...     sender.wait_for_listeners(timeout=0)
    False
    """

    def __init__(self, game: str, address: str = sockets.FRAMES, match: str = "") -> None:
        self._game = game
        self._envelope = Envelope(match or time.strftime("%Y%m%d%H%M%S"))
        self._context = zmq.Context()
        self._socket = sockets.open_socket(self._context, zmq.XPUB, address, bind=True)
        self._socket.xpub_verbose = True
        self._listeners = 0
        self.address = self._socket.getsockopt_string(zmq.LAST_ENDPOINT)

    def wait_for_listeners(self, count: int = 1, timeout: float | None = None) -> bool:
        """Wait until `count` subscriptions have arrived, so that nobody misses the first frames."""
        while self._listeners < count:
            if not self._socket.poll(None if timeout is None else int(timeout * 1000)):
                return False
            self._listeners += self._socket.recv().startswith(b"\x01")
        return True

    def send(self, frame: Frame) -> None:
        self._send(frame.time, frame_body(self._game, frame))

    def _send(self, time: Time, body: Message) -> None:
        self._envelope.frame += 1
        self._envelope.time = time
        sockets.send(self._socket, self._envelope.stamp(body))

    def close(self) -> None:
        """Tell listeners that the match has ended."""
        sockets.send(self._socket, self._envelope.stamp({"type": "status", "state": "ended"}))
        self._context.destroy()

    def __enter__(self) -> FrameSender:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
