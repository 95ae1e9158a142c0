"""Where a live stream goes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Protocol

from ...models.frame import Frame
from ...models.message import Message


class Sink(Protocol):
    def send(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        """Take a frame and its messages, or messages alone, such as a heartbeat. It must never block."""

    def close(self) -> None: ...


@contextmanager
def closing_all(sinks: Sequence[Sink]) -> Iterator[None]:
    """Close every sink on leaving, even if one of them fails."""
    with ExitStack() as stack:
        for sink in sinks:
            stack.callback(sink.close)
        yield
