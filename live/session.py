"""A live session: a recognizer, where its messages go, and its heartbeat."""

import gc
import time
from collections.abc import Callable, Sequence
from typing import Protocol

from ..models.frame import Frame
from ..models.game import Game
from ..models.message import Envelope, Message
from .recognizer import Recognizer
from .streams.sink import Sink, closing_all
from .streams.source import Source

HEARTBEAT = 1.0
SILENCE = 2.0
"""Seconds, on top of the game's tick, without a frame before a feed counts as silent."""
POLL = 0.2


class Factory(Protocol):
    """Makes a session's recognizers, one for each match."""

    @property
    def game(self) -> Game: ...

    def recognizer(self, envelope: Envelope | None = None) -> Recognizer: ...

    def finish(self, recognizer: Recognizer) -> None:
        """Called when a recognizer's match is over."""


class Session:
    """It is ready for its first frame once constructed, and closes its sinks when it is closed."""

    def __init__(self, factory: Factory, sinks: Sequence[Sink], recognizer: Recognizer | None = None) -> None:
        self.dropped = 0
        self._factory = factory
        self._sinks = sinks
        self.recognizer = recognizer or factory.recognizer()
        self._state = "waiting"
        self._last_frame = self._last_status = time.monotonic()
        self._matches = 1
        # What is loaded by now stays, and collecting it again and again would make a frame late.
        gc.collect()
        gc.freeze()
        self._status("waiting")

    def feed(self, frame: Frame) -> list[Message]:
        """Recognise a frame and send its messages to every sink."""
        self.recognizer.dropped = self.dropped
        messages = self.recognizer.update(frame)
        self._last_frame = now = time.monotonic()
        if self._state == "silent" or now - self._last_status >= HEARTBEAT:
            messages.append(self.recognizer.status("live"))
            self._last_status = now
        self._state = "live"
        self._send(frame, messages)
        return messages

    def idle(self, interval: float = 0.0) -> None:
        """Call several times a second while no frame comes, to keep the heartbeat going.

        `interval` is the seconds between frames, where that is longer than the game's tick.
        """
        now, state = time.monotonic(), self._state
        if state == "live" and now - self._last_frame > SILENCE + max(interval, self._factory.game.tick):
            state = "silent"
        if state != self._state or now - self._last_status >= HEARTBEAT:
            self._status(state)

    def say(self, body: Message) -> Message:
        """Stamp and send a message that comes from outside the recognizer, such as `advice`."""
        message = self.recognizer.envelope.stamp(body)
        self._send(None, [message])
        return message

    def next_match(self) -> None:
        """End this match and get ready for another. `seq` and `frame` count on."""
        self._end("waiting")
        self._matches += 1
        envelope = self.recognizer.envelope
        envelope.match, envelope.time = f"{match_id()}-{self._matches}", 0
        self.recognizer = self._factory.recognizer(envelope)
        self._state = "waiting"

    def run(self, source: Source, *, follow: bool = False, stopped: Callable[[], bool] = lambda: False) -> None:
        """Feed from a source until its match is over, or with `follow` for ever, or until `stopped` says so."""
        match = source.match
        while (follow or not source.finished) and not stopped():
            frame = source.poll(POLL)
            self.dropped = source.dropped
            if self._state != "waiting" and (source.match is not match or (source.finished and not frame and follow)):
                self.next_match()
            match = source.match
            if frame is None:
                self.idle(source.interval)
            else:
                self.feed(frame)

    def end(self) -> None:
        """Send the messages that end the stream, once."""
        if self._state != "ended":
            self._state = "ended"
            self._end("ended")

    def close(self) -> None:
        with closing_all(self._sinks):
            self.end()

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _end(self, state: str) -> None:
        self.recognizer.dropped = self.dropped
        self._send(None, self.recognizer.close(state))
        self._factory.finish(self.recognizer)

    def _status(self, state: str) -> None:
        self._state, self._last_status = state, time.monotonic()
        self.recognizer.dropped = self.dropped
        self._send(None, [self.recognizer.status(state)])

    def _send(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        for sink in self._sinks:
            sink.send(frame, messages)


def match_id() -> str:
    """A name for a match that begins now."""
    return time.strftime("%Y%m%d%H%M%S")
