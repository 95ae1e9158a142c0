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


class OrderedSource(Source):
    """A subclass says how to `listen`, and calls `offer` with each frame that it hears."""

    def __init__(self, tick: float) -> None:
        self._clock: Clock[Frame] = Clock()
        self._ready: deque[Admitted[Frame]] = deque()
        self._quiet = QUIET + 2 * tick
        self._heard = time.monotonic()
        self._ended = False

    @abstractmethod
    def listen(self, timeout: float) -> bool:
        """Take in one message. False if none came within about `timeout` seconds."""

    def ends_match(self, frame: Frame) -> bool:
        return False

    def given(self, frame: Frame, begins: bool) -> None:
        """Called with each frame as it is given out."""

    def offer(self, frame: Frame) -> None:
        self._heard, self._ended = time.monotonic(), False
        self._ready += self._clock.admit(frame, Reading(frame.time, frame.teams, frame.score, self.ends_match(frame)))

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
        frame, shown, begins = self._ready.popleft()
        if begins:
            self.match = object()
        self.finished = self.ends_match(frame)
        frame = frame if shown == frame.time else replace(frame, time=shown)
        self.given(frame, begins)
        return frame
