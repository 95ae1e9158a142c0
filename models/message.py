"""Messages: plain maps with string keys. Light to import, for subscribers."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

VERSION = 1
SIDES = ("l", "r")
"""The letter of side 0 and of side 1."""
PUBLISH_ADDRESS = "tcp://127.0.0.1:7400"
"""playtell publishes here, and answers requests for the current state one port higher."""
FRAMES_ADDRESS = "tcp://127.0.0.1:7402"
ORDERS_ADDRESS = "tcp://127.0.0.1:7403"

Message = dict[str, Any]


class Envelope:
    """Stamps the messages of one stream with their version, match, place in time and number by type."""

    def __init__(self, match: str = "") -> None:
        self.match = match
        self.frame = 0
        self.time = 0
        self.counts: Counter[str] = Counter()

    def stamp(self, body: Message) -> Message:
        kind = body["type"]
        seq = self.counts[kind]
        self.counts[kind] = seq + 1
        return {
            "v": VERSION,
            "type": kind,
            "seq": seq,
            "match": self.match,
            "frame": self.frame,
            "time": self.time,
            **body,
        }


def position(point: Iterable[float]) -> list[float]:
    """A point as messages carry it."""
    return [round(float(value), 2) + 0.0 for value in point]
