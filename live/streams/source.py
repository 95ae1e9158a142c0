"""Where live frames come from."""

from typing import Protocol

from ...models.frame import Frame


class Source(Protocol):
    match: object = None
    """Changes when the frames start to come from another match."""
    dropped: int = 0
    """Frames known to be lost or unusable."""
    finished: bool = False
    """Whether the match is over."""
    interval: float = 0.0
    """Seconds between frames, if the source slows them down, so that the wait is no fault."""

    def poll(self, timeout: float) -> Frame | None:
        """The next frame, or None if none came within about `timeout` seconds."""

    def close(self) -> None:
        return None
