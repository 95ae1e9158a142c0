"""What the sources that listen to another program share: their frames pass through the clock's rule."""

import time
from abc import abstractmethod
from collections import deque
from dataclasses import replace

from ...models.frame import Frame
from .clock import Admitted, Clock, Reading
from .source import Source

QUIET = 0.5
"""Seconds, on top of two ticks, after which a frame that is in doubt is believed for want of another."""


class OrderedSource[Item](Source):
    """A subclass says how to `listen`, calls `offer` with each item that it hears, and makes a frame of each."""

    def __init__(self, tick: float) -> None:
        self._clock: Clock[Item] = Clock()
        self._ready: deque[Admitted[Item]] = deque()
        self._quiet = QUIET + 2 * tick
        self._heard = time.monotonic()
        self._ended = False

    @abstractmethod
    def listen(self, timeout: float) -> bool:
        """Take in one message. False if none came within about `timeout` seconds."""

    @abstractmethod
    def frame_of(self, item: Item, begins: bool) -> Frame | None:
        """Called with the items that the clock believes, in order. `begins` marks the first of a match."""

    def offer(self, item: Item, reading: Reading) -> None:
        self._heard, self._ended = time.monotonic(), False
        self._ready += self._clock.admit(item, reading)

    def restart(self) -> None:
        """The program itself says that its next frame is of another match."""
        self._ready += self._clock.silence()
        self._clock.restart()

    def end(self) -> None:
        """The program itself says that the match is over."""
        self.restart()
        self._ended = True

    def poll(self, timeout: float) -> Frame | None:
        waiting = self._ready or (self._ended and not self.finished)
        if not (waiting or self.listen(timeout)) and time.monotonic() - self._heard > self._quiet:
            self._ready += self._clock.silence()
        if not self._ready:
            self.finished |= self._ended
            return None
        item, shown, begins = self._ready.popleft()
        if begins:
            self.match, self.finished = object(), False
        frame = self.frame_of(item, begins)
        return frame if frame is None or shown == frame.time else replace(frame, time=shown)
