"""The simulator as a process of its own: frames go out and orders come in over ZeroMQ."""

import math
import time
from collections.abc import Callable

import zmq

from ....models.io import sockets
from ....models.sender import FrameSender
from ..orders import Move, read_order
from .battle import Battle
from .recorder import BattleRecorder, Commander

MAX_WARNINGS = 10
MAX_ORDERS = 1000
"""The most that are read between two frames when the battle is behind its clock, so that a flood cannot stop it."""


class Server:
    """Constructing it binds both addresses. A bad order is skipped, and its cause told once."""

    def __init__(
        self,
        frames: str = sockets.FRAMES,
        orders: str = sockets.ORDERS,
        warn: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.paused = False
        self._warn = warn
        self._causes: set[str] = set()
        self._context = zmq.Context()
        self._orders = sockets.open_socket(self._context, zmq.PULL, orders, bind=True)
        self.orders_address = self._orders.getsockopt_string(zmq.LAST_ENDPOINT)
        try:
            self.sender = FrameSender("tanks", frames)
        except BaseException:
            self._context.destroy()
            raise

    def run(
        self, battle: Battle, recorder: BattleRecorder, speed: float, commander: Commander = lambda frame: ()
    ) -> None:
        """At `speed` times real time, or with 0 as fast as possible. Moves are taken while it is paused, too."""
        due = time.monotonic()
        for frame in battle.frames():
            recorder.keep()
            self.sender.send(frame)
            for move in commander(frame):
                battle.move(*move)
            due = max(due + (1 / speed if speed else 0), time.monotonic())
            if not battle.over:
                self._obey_until(battle, due)

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.sender.close()
        self._context.destroy()

    def _obey_until(self, battle: Battle, due: float) -> None:
        late = 0
        while self.paused or late < MAX_ORDERS:
            left = max(due - time.monotonic(), 0)
            if self._orders.poll(1000 if self.paused else math.ceil(min(left, 1) * 1000)):
                self._obey(battle)
                late += not left
            elif not self.paused and left <= 1:
                return

    def _obey(self, battle: Battle) -> None:
        try:
            order = read_order(sockets.receive(self._orders))
            if isinstance(order, Move):
                battle.move(*order)
            else:
                self.paused = order == "pause"
        except ValueError as error:
            if str(error) not in self._causes and len(self._causes) < MAX_WARNINGS:
                self._causes.add(str(error))
                self._warn(f"{self.orders_address}: skipped an order: {error!s:.200}")
