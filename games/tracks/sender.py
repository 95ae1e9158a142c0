"""A game's end of a feed of tracks."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ...models.frame import Time
from ...models.message import FRAMES_ADDRESS
from ...models.sender import FrameSender
from .settings import Settings


class TrackSender(FrameSender):
    """Publishes one match's rows for `playtell watch`. Sending never blocks.

    Parameters:
        address: where it listens.
        match: names the match. By default, the date and time do.
        settings: a `tracks.toml`, for a listener that has no playbook to take them from.

    >>> with TrackSender("tcp://127.0.0.1:*") as sender:
    ...     sender.send_rows(0, [("Red", "scout", 10.5, 4.0), ("Blue", 7, 90.0, 52.5)])
    """

    def __init__(self, address: str = FRAMES_ADDRESS, match: str = "", settings: str | Path | None = None) -> None:
        self._settings = Settings.load(settings).context() if settings else {}
        super().__init__("tracks", address, match)

    def send_rows(self, time: Time, rows: Iterable[Sequence[Any]]) -> None:
        """`rows` has a (team, id, x, y) for each unit that is in sight at this time."""
        body = {"type": "rows", "game": "tracks", "time": time, "rows": list(rows), "context": self._settings}
        self._send(time, body)
