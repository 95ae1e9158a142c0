"""The story of one match: how it stands, what was worth saying, and how each call turned out."""

from collections import deque
from collections.abc import Sequence

from ...models.display import Standing
from ...models.frame import Frame, Time
from ...models.game import Game
from ...models.message import SIDES, Message
from .framing import framed
from .remarks import VERDICTS, Remark, Tally

MAX_REMARKS = 2000
QUIET = 30
"""Frames for which a side's strategy is not remarked on again, unless an attack is coming."""
SURE = 0.8
"""The probability at which a side's identity is worth a remark."""
BLANKS = ("Left", "Right")


class Commentary:
    """Keeps the latest remarks. The tally counts every call."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.display = game.display()
        self.scenery = game.scenery({})
        self.standing = Standing()
        self.match: str | None = None
        self.frames = 0
        self.first_time: Time = 0
        self.time: Time = 0
        self.teams = list(BLANKS)
        self.score = [0, 0]
        self.state = "waiting"
        self.remarks: deque[Remark] = deque(maxlen=MAX_REMARKS)
        self.tally = Tally()
        self.revision = 0
        self.latest: dict[tuple[str, int | None], Message] = {}
        """By type and side."""
        self.plans: list[dict[str, float]] = [{}, {}]
        self._closed = False
        self._open: dict[object, Remark] = {}
        self._said: dict[tuple[str, int | None], tuple[int, str]] = {}

    @property
    def result(self) -> str:
        return self.display.verdict(self.standing, self.teams)

    def is_over(self, frame: Frame | None, messages: Sequence[Message]) -> bool:
        """Whether this is the first frame of another match. Until then the finished one stays in view."""
        if frame is None or not self.frames:
            return False
        return self._closed or any(self.match not in (None, message["match"]) for message in messages[:1])

    def add(self, frame: Frame | None, messages: Sequence[Message]) -> list[Remark]:
        """The remarks that were made or settled."""
        was_over = self.standing.over
        if frame:
            self._see(frame)
            self.match = messages[0]["match"] if messages else self.match
        changed = [remark for message in messages if (remark := self._hear(message))]
        if self.standing.over and not was_over:
            changed.append(self._remark("result", self.standing.winner, self.result))
        for remark in changed:
            self.revision += 1
            remark.revision = self.revision
        return changed

    def _see(self, frame: Frame) -> None:
        if not self.frames:
            self.first_time, self.scenery = frame.time, self._game.scenery(frame.context)
        self.standing = self.display.follow(frame, self.standing if self.frames else None)
        self.scenery = framed(self.scenery, frame)
        self.frames += 1
        self.time = frame.time

    def _hear(self, message: Message) -> Remark | None:
        kind, side = message["type"], SIDES.index(message["side"]) if message.get("side") in SIDES else None
        self.latest[kind, side] = message
        if side is not None and (kind == "strategy" or message.get("plans")):
            self.plans[side] = message.get("plans", {})
        if kind == "status":
            return self._status(message)
        if kind == "play":
            return self._play(message, side)
        if kind == "advice":
            text = message.get("text") or message["reason"]
            return self._remark(kind, side, text) if self._is_news(kind, side, f"{self.time} {text}", 0) else None
        if kind == "identity" and side is not None and message["candidates"]:
            team, probability = max(message["candidates"].items(), key=lambda pair: pair[1])
            if probability >= SURE and team not in ("unknown", self.teams[side]) and self._is_news(kind, side, team, 0):
                return self._remark(kind, side, message.get("text") or f"{self.teams[side]} plays like {team}.")
        quiet = 0 if message.get("attack") else QUIET
        if kind == "strategy" and message.get("text") and self._is_news(kind, side, message["text"], quiet):
            return self._remark(kind, side, message["text"])
        return None

    def _status(self, message: Message) -> Remark | None:
        self.state = message["state"]
        self._closed = self.frames > 0 and self.state in ("waiting", "ended")
        if message["match"] != self.match:
            return None
        before, self.score = self.score, list(message["score"])
        self.teams = [name or blank for name, blank in zip(message["teams"], BLANKS, strict=True)]
        scorers = [side for side in (0, 1) if self.score[side] > before[side]]
        if not scorers or self.frames == 1:
            return None
        who = self.teams[scorers[0]] if len(scorers) == 1 else "both sides"
        point = (self.display.point or "score").capitalize()
        return self._remark("score", scorers[0], f"{point} for {who}: {self.score[0]}\N{EN DASH}{self.score[1]}")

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
            tally.undecided += call.verdict == "undecided"
            tally.expected += call.probability * (call.verdict != "undecided")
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
