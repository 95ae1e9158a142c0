"""The story of one match: what was worth saying, and how each call turned out."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...models.frame import Frame
from ...models.message import SIDES, Message

MAX_REMARKS = 2000
QUIET = 200
"""Frames for which a side's strategy is not remarked on again."""
SURE = 0.8
"""The probability at which a side's identity is worth a remark."""
VERDICTS = {"completed": "true", "abandoned": "missed"}


@dataclass(slots=True)
class Remark:
    id: int
    kind: str
    """`call`, `score`, `identity`, `strategy` or `advice`."""
    index: int
    """The frame of the match in which it was made, from 0."""
    time: int
    side: int | None
    text: str
    revision: int = 0
    """The commentary's revision when it last changed."""

    # Calls only
    verdict: str = ""
    """`open`, `true` or `missed`."""
    probability: float = 0.0
    rule: str | None = None
    done: list[Message] = field(default_factory=list)
    remaining: list[Message] = field(default_factory=list)
    """The steps, as they stood when the call was made."""
    ending: str = ""
    end: int | None = None
    """The frame in which it was settled."""


@dataclass(slots=True)
class Tally:
    true: int = 0
    missed: int = 0
    open: int = 0
    expected: float = 0.0
    """How many of the settled calls should have come true, by their own odds."""

    def __str__(self) -> str:
        return f"{self.true} came true, {self.missed} missed, {self.open} open"


class Commentary:
    """Keeps the latest remarks. The tally counts every call."""

    def __init__(self) -> None:
        self.match: str | None = None
        self.frames = 0
        self.time = 0
        self.teams = ["Left", "Right"]
        self.score = [0, 0]
        self.state = "waiting"
        self.remarks: deque[Remark] = deque(maxlen=MAX_REMARKS)
        self.tally = Tally()
        self.revision = 0
        self.latest: dict[tuple[str, int | None], Message] = {}
        """By type and side."""
        self._open: dict[object, Remark] = {}
        self._said: dict[tuple[str, int | None], tuple[int, str]] = {}

    def is_over(self, frame: Frame | None, messages: Sequence[Message]) -> bool:
        """Whether this is the first frame of another match. Until then the finished one stays in view."""
        if frame is None or not self.frames:
            return False
        return frame.time < self.time or any(message["match"] != self.match for message in messages[:1])

    def add(self, frame: Frame | None, messages: Sequence[Message]) -> list[Remark]:
        """The remarks that were made or settled."""
        if frame:
            self.frames += 1
            self.time = frame.time
            self.match = messages[0]["match"] if messages else self.match
        changed = [remark for message in messages if (remark := self._hear(message))]
        for remark in changed:
            self.revision += 1
            remark.revision = self.revision
        return changed

    def _hear(self, message: Message) -> Remark | None:
        kind, side = message["type"], SIDES.index(message["side"]) if message.get("side") in SIDES else None
        self.latest[kind, side] = message
        if kind == "status":
            return self._status(message)
        if kind == "play":
            return self._play(message, side)
        if kind == "advice":
            return self._remark(kind, side, message.get("text") or message["reason"])
        if kind == "identity" and side is not None and message["candidates"]:
            team, probability = max(message["candidates"].items(), key=lambda pair: pair[1])
            if probability >= SURE and team != "unknown" and self._is_news(kind, side, team, 0):
                return self._remark(kind, side, message.get("text") or f"{self.teams[side]} plays like {team}.")
        if kind == "strategy" and message.get("text") and self._is_news(kind, side, message["text"], QUIET):
            return self._remark(kind, side, message["text"])
        return None

    def _status(self, message: Message) -> Remark | None:
        self.state = message["state"]
        if message["match"] != self.match:
            return None
        before, self.score = self.score, list(message["score"])
        self.teams = [name or blank for name, blank in zip(message["teams"], ("Left", "Right"), strict=True)]
        scorers = [side for side in (0, 1) if self.score[side] > before[side]]
        if not scorers or self.frames == 1:
            return None
        who = f"{self.teams[scorers[0]]} scores" if len(scorers) == 1 else "Both sides score"
        return self._remark("score", scorers[0], f"{who}: {self.score[0]}\N{EN DASH}{self.score[1]}")

    def _play(self, message: Message, side: int | None) -> Remark | None:
        tally = self.tally
        if message["state"] == "announced":
            call = self._open[message["run"]] = self._remark("call", side, message["text"])
            call.verdict, call.probability, call.rule = "open", message["probability"], message["rule"]
            call.done, call.remaining = message["done"], message["remaining"]
        elif message["state"] in VERDICTS and message["run"] in self._open:
            call = self._open.pop(message["run"])
            call.verdict, call.ending, call.end = VERDICTS[message["state"]], message["text"], self.frames - 1
            tally.true += call.verdict == "true"
            tally.missed += call.verdict == "missed"
            tally.expected += call.probability
        else:
            return None
        tally.open = len(self._open)
        return call

    def _is_news(self, kind: str, side: int | None, gist: str, quiet: int) -> bool:
        when, said = self._said.get((kind, side), (-quiet, ""))
        if gist == said or self.frames - when < quiet:
            return False
        self._said[kind, side] = self.frames, gist
        return True

    def _remark(self, kind: str, side: int | None, text: str) -> Remark:
        number = self.remarks[-1].id + 1 if self.remarks else 0
        self.remarks.append(Remark(number, kind, max(0, self.frames - 1), self.time, side, text))
        return self.remarks[-1]
