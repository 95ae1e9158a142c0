"""Where a live stream goes."""

from collections.abc import Sequence
from typing import Protocol

from ..models.frame import Frame
from ..models.message import Message


class Sink(Protocol):
    def send(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        """Take a frame and its messages, or messages alone, such as a heartbeat. It must never block."""

    def close(self) -> None: ...
