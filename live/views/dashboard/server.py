"""The dashboard as a sink."""

import asyncio
import errno
import socket
import threading
from collections import deque
from collections.abc import Sequence

import uvicorn

from ....models.errors import PlaytellError
from ....models.frame import Frame
from ....models.game import Game
from ....models.message import Message
from ...streams.playback import Playback
from ...streams.recording import Entry
from ...streams.sink import Sink
from .guard import Guard
from .hub import Hub
from .routes import application

PORT = 7480
BATCH = 20
"""Frames that are taken in before the viewers get a turn."""
GRACE = 1.0
"""Seconds that viewers have to read the end of the stream."""


class Dashboard(Sink):
    """Serves the live view at `url`, on a free port if `port` is taken. With `playback`, viewers can skip ahead."""

    def __init__(self, game: Game, host: str = "127.0.0.1", port: int = PORT, playback: Playback | None = None) -> None:
        listener = _listen(host, port)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        self._hub = Hub(game, playback)
        self._waiting: deque[Entry] = deque()
        self._woken = False
        app = Guard(application(self._hub), ["localhost", host, socket.gethostname()])
        config = uvicorn.Config(app, lifespan="off", ws="none", log_config=None, access_log=False, proxy_headers=False)
        config.load()
        self._server = uvicorn.Server(config)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, args=(listener,), name="playtell dashboard", daemon=True)
        self._thread.start()

    def send(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        self._waiting.append((frame, messages))
        if not self._woken:
            self._woken = True
            self._loop.call_soon_threadsafe(self._take_in)

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop)
            self._thread.join()

    def _serve(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([listener]))

    def _take_in(self) -> None:
        self._woken = False
        if len(self._waiting) > BATCH:
            self._woken = True
            self._loop.call_soon(self._take_in)
        for _ in range(min(BATCH, len(self._waiting))):
            self._hub.add(*self._waiting.popleft())

    def _stop(self) -> None:
        while self._waiting:
            self._hub.add(*self._waiting.popleft())
        self._hub.closing = self._server.should_exit = True
        self._hub.wake()
        self._loop.call_later(GRACE, self._hang_up)

    def _hang_up(self) -> None:
        for connection in list(self._server.server_state.connections):
            connection.transport.abort()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if port and error.errno == errno.EADDRINUSE:
            return _listen(host, 0)
        raise PlaytellError(f"the dashboard cannot listen on {host}: {error.strerror}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
