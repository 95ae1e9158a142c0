"""Hands the stream to any number of viewers. All of it runs in the server's event loop."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any

from ....drawing.svg import PALETTE, Canvas
from ....models.frame import Frame
from ....models.game import Game
from ....models.message import Message
from ...streams.playback import Playback
from ...streams.recording import json_line
from .history import History

MATCHES = 2
"""The current match, and the one before so that it can still be saved."""
PULSE = 1.0
STALLED = 6.0
"""Seconds without even a heartbeat after which a live stream counts as silent."""


class Hub:
    """A viewer gets JSON lines: a recording's entries, and between them `match`, `remarks` and `pulse`."""

    def __init__(self, game: Game, playback: Playback | None) -> None:
        self.game = game
        self.playback = playback
        self.matches = deque([History(1)], maxlen=MATCHES)
        self.closing = False
        self._name = secrets.token_hex(4)
        self._heard = time.monotonic()
        self._news = asyncio.Event()

    def add(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        if self.matches[-1].story.is_over(frame, messages):
            self.matches.append(History(self.matches[-1].number + 1))
        self.matches[-1].add(frame, messages)
        self._heard = time.monotonic()
        self.wake()

    def wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def stream(self) -> AsyncIterator[bytes]:
        shown, line, revision, pulse, pulsed = None, 0, 0, None, 0.0
        while True:
            news, history = self._news, self.matches[-1]
            story, pieces = history.story, []
            if shown != (history.number, story.frames > 0) or line < history.start[0]:
                shown, line, revision, pulse = (history.number, story.frames > 0), history.start[0], -1, None
                pieces.append(json_line({"match": self._opening(history)}))
            data, line = history.read(line)
            pieces.append(data)
            caught_up = line == history.lines
            if caught_up and revision != story.revision:
                remarks = [remark for remark in story.remarks if remark.revision > revision]
                pieces.append(json_line({"remarks": remarks, "tally": story.tally}))
                revision = story.revision
            now = self._pulse(history, caught_up)
            if now != pulse or time.monotonic() - pulsed >= PULSE:
                pulse, pulsed = now, time.monotonic()
                pieces.append(json_line({"pulse": pulse}))
            last = caught_up and self.closing
            del history, story  # A viewer that has stalled must not keep a whole match in memory.
            if chunk := b"".join(pieces):
                yield chunk
            if last:
                return
            if not caught_up:
                await asyncio.sleep(0)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(PULSE):
                    await news.wait()

    def _opening(self, history: History) -> dict[str, Any]:
        game, scenery = self.game, self.game.scenery(history.context)
        concepts = [*game.taxonomies.actions.parent, *game.taxonomies.roles.parent]
        weights = game.grouping.weights
        return {
            "stream": self._name,
            "number": history.number,
            "previous": len(self.matches) > 1,
            "first": history.start[1],
            "game": game.name,
            "tick": game.tick,
            "columns": game.columns,
            "unit": game.unit,
            "clashes": [name for name, weight in weights.items() if weight == max(weights.values())],
            "bounds": scenery.bounds,
            "scenery": Canvas(scenery).svg(),
            "sides": PALETTE[:2],
            "words": {concept: game.word(concept) for concept in concepts},
        }

    def _pulse(self, history: History, caught_up: bool) -> dict[str, Any]:
        story, playback = history.story, self.playback
        stalled = story.state == "live" and not playback and time.monotonic() - self._heard > STALLED + self.game.tick
        return {
            "state": "silent" if stalled else story.state,
            "teams": story.teams,
            "ready": caught_up,
            "log": playback and {"length": playback.length, "speed": playback.speed, "paused": playback.paused},
        }
