"""Publishing messages over ZeroMQ, and answering late joiners."""

import threading
from collections.abc import Sequence

import zmq

from ...models.errors import PlaytellError
from ...models.frame import Frame
from ...models.io import codec, sockets
from ...models.message import VERSION, Message
from .sink import Sink
from .state import State


class Publisher(Sink):
    """A subscriber that falls behind loses messages; it never holds up the sender."""

    def __init__(self, address: str = sockets.MESSAGES) -> None:
        self._state = State()
        self._context = zmq.Context()
        try:
            self._socket = sockets.open_socket(self._context, zmq.PUB, address, bind=True)
            self.address = self._socket.getsockopt_string(zmq.LAST_ENDPOINT)
            requests = sockets.open_socket(self._context, zmq.ROUTER, sockets.state_address(self.address), bind=True)
        except PlaytellError:
            self._context.destroy(0)
            raise
        self._server = threading.Thread(target=self._serve, args=(requests,), name="playtell state", daemon=True)
        self._server.start()

    def send(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        for message in messages:
            self._state.add(message)
            sockets.send(self._socket, message)

    def close(self) -> None:
        self._socket.close()
        self._context.term()
        self._server.join()

    def _serve(self, requests: zmq.Socket) -> None:
        try:
            while True:
                *route, _ = requests.recv_multipart()
                reply = {"v": VERSION, "type": "state", "messages": self._state.messages()}
                requests.send_multipart([*route, codec.pack(reply)])
        except zmq.ContextTerminated:
            requests.close()
