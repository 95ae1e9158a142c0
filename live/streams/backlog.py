"""The messages that wait for a subscriber's reader. It imports nothing heavy."""

import itertools
import math
from collections import OrderedDict
from dataclasses import dataclass

from ...models.message import Message

LIMIT = 100_000
PERISHABLE = ("forecast", "segments", "routes", "status")
"""The types that come many times a minute, and of which the newest says all that matters."""


@dataclass(slots=True)
class _Series:
    """The waiting messages of one perishable type about one side."""

    since: float
    """When the reader was last given one, or else when the first arrived."""
    places: list[int]


class Backlog:
    """Keeps every message in order while the reader keeps up.

    Once a perishable message has waited for `fresh_for` seconds, each newer one of its kind takes its place in the
    queue. So a slow reader still gets each kind in turn, always the newest, and the queue stays short. A forecast is
    also skipped as soon as a newer one waits, and when it is older than `fresh_for`.
    """

    def __init__(self, fresh_for: float | None) -> None:
        self.overflowed = 0
        self._fresh_for = fresh_for
        self._queue: OrderedDict[int, tuple[float, object, Message]] = OrderedDict()
        self._series: dict[object, _Series] = {}
        self._places = itertools.count()
        self._status: tuple[object, ...] = ()
        self._changes = 0

    def add(self, message: Message, now: float, stale: bool = False) -> None:
        """`stale` says that it may have waited somewhere else already."""
        place, expiry, kind = next(self._places), math.inf, None
        if self._fresh_for is not None and message["type"] in PERISHABLE:
            kind, is_forecast = self._kind(message), message["type"] == "forecast"
            series = self._series.setdefault(kind, _Series(now, []))
            overdue = now - series.since > self._fresh_for
            if overdue and series.places:
                place = series.places.pop(0)
            if overdue or is_forecast:
                while series.places:
                    del self._queue[series.places.pop()]
            series.places.append(place)
            if is_forecast:
                expiry = now if stale else now + self._fresh_for
        self._queue[place] = expiry, kind, message
        if len(self._queue) > LIMIT:
            self._pop(now)
            self.overflowed += 1

    def take(self, now: float) -> Message | None:
        while self._queue:
            expiry, message = self._pop(now)
            if now < expiry:
                return message
        return None

    def _pop(self, now: float) -> tuple[float, Message]:
        expiry, kind, message = self._queue.popitem(last=False)[1]
        if series := self._series.get(kind):
            series.since = now
            del series.places[0]
            if not series.places:
                del self._series[kind]
        return expiry, message

    def _kind(self, message: Message) -> object:
        """Only a heartbeat replaces a `status`, never news."""
        if message["type"] != "status":
            return message["type"], message.get("match"), message.get("side")
        news = tuple(message.get(name) for name in ("match", "state", "teams", "score", "fault"))
        self._changes += news != self._status
        self._status = news
        return self._changes
