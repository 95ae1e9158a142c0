"""A recorded match as a live source, at match speed or any other."""

import time
from collections.abc import Iterable, Sequence

from ...models.frame import Frame
from .source import Source

NAP = 0.02
"""The longest wait before a seek is noticed."""


class Playback(Source):
    """Paces frames. A `speed` of 0 means no waiting. Any thread may call `seek`."""

    def __init__(
        self, frames: Iterable[Frame], length: int, tick: float, speed: float = 1.0, starts: Sequence[int] = ()
    ) -> None:
        self.length = length
        self.starts = starts
        """The frames at which further matches begin."""
        self.position = 0
        """How many frames have been given out."""
        self.speed = speed
        self.interval = tick / speed if speed > 0 else 0.0
        self._frames = iter(frames)
        self._tick = tick
        self._target = 0
        self._last: float | None = None

    def seek(self, index: int) -> None:
        """Give out frames without waiting until `position` reaches `index`. Recognition cannot go back."""
        self._target = max(self._target, min(index, self.length))

    def poll(self, timeout: float) -> Frame | None:
        deadline = time.monotonic() + timeout
        while not self._due(now := time.monotonic()):
            if now >= deadline:
                return None
            time.sleep(min(NAP, max(0.0, self._next(now) - now)))
        due = self._next(now)
        self._last = due if 0 <= now - due < self._tick else now
        frame = next(self._frames, None)
        self.position += frame is not None
        self.finished = frame is None or self.position >= self.length
        return frame

    def _next(self, now: float) -> float:
        return now if self._last is None else self._last + self.interval

    def _due(self, now: float) -> bool:
        return self.position < self._target or now >= self._next(now)
