"""Hands the stream to any number of viewers. All of it runs in the server's event loop."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any

from ....models.frame import Frame
from ....models.game import Game
from ....models.message import Message
from ...streams.playback import Playback
from .history import History
from .viewer import Viewer

MATCHES = 8
"""How many matches are kept, so that earlier ones can be seen again and saved."""
PULSE = 1.0
STALLED = 6.0
"""Seconds without even a heartbeat after which a live stream counts as silent."""


class Hub:
    def __init__(self, game: Game, playback: Playback | None) -> None:
        self.game = game
        self.playback = playback
        self.closing = False
        self._name = secrets.token_hex(4)
        self.matches = deque([History(game, self._name, 1)], maxlen=MATCHES)
        self._heard = time.monotonic()
        self._news = asyncio.Event()

    def add(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        if (last := self.matches[-1]).story.is_over(frame, messages):
            self.matches.append(History(self.game, self._name, last.number + 1, last.offset + last.story.frames))
        self.matches[-1].add(frame, messages)
        self._heard = time.monotonic()
        self.wake()

    def wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def find(self, key: str) -> History | None:
        return next((history for history in self.matches if history.key == key), None)

    async def stream(self, key: str) -> AsyncIterator[bytes]:
        """One match, or the newest if `key` names none that is kept."""
        viewer, pulse, pulsed = Viewer(self.game), None, 0.0
        while True:
            news, history = self._news, self.find(key) or self.matches[-1]
            key, chunk = history.key, viewer.read(history)
            caught_up = viewer.line == history.lines
            now = self._pulse(history, caught_up)
            if now != pulse or viewer.opened or time.monotonic() - pulsed >= PULSE:
                pulse, pulsed = now, time.monotonic()
                chunk += viewer.pulse(pulse)
            last = caught_up and self.closing
            del history  # A viewer that has stalled must not keep a whole match in memory.
            if chunk:
                yield chunk
            if last:
                return
            if not caught_up:
                await asyncio.sleep(0)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(PULSE):
                    await news.wait()

    def _pulse(self, history: History, caught_up: bool) -> dict[str, Any]:
        story, playback = history.story, self.playback
        stalled = story.state == "live" and not playback and time.monotonic() - self._heard > STALLED + self.game.tick
        return {
            "state": "ended" if history is not self.matches[-1] else "silent" if stalled else story.state,
            "teams": story.teams,
            "ready": caught_up,
            "log": playback and {"length": _length(history, playback), "speed": playback.speed},
            "matches": [{"key": m.key, "number": m.number, "teams": m.story.teams} for m in self.matches],
        }


def _length(history: History, playback: Playback) -> int:
    """The frames that one match of a log will have."""
    seen = history.offset + max(1, history.story.frames)
    return min((end for end in (*playback.starts, playback.length) if end >= seen), default=seen) - history.offset
