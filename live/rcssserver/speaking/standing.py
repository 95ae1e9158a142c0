"""Standing advice: the opponents' tendencies, whom to mark and which lanes to cut."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ....games.soccer import pitch
from ....models.frame import Floats, Frame, X
from ....models.message import Message
from ..advice import Advice
from .marking import back_line, markers, outfield, players

LISTED = 3
STANDING_CYCLES = 1500
CHANGED_AFTER = 300
REPEATED_AFTER = 600
"""Cycles before it is said again: sooner if it has changed."""
WORTH = 0.1
LEAST_THREAT = 1.0
SHOT_THREAT = 2.0
"""A pass counts from 1 at our goal line down to 0 at the halfway line."""


class StandingAdvice:
    def __init__(self, side: int) -> None:
        """`side` is the one that is coached."""
        self._ours, self._theirs = side, 1 - side
        self._tendencies: dict[str, str] = {}
        self._threats: Counter[int] = Counter()
        self._lanes: Counter[tuple[int, int]] = Counter()
        self._defending = np.zeros((2, pitch.PLAYERS, 2), np.float32)
        """Where everybody stands, summed over the frames of play in our half."""
        self._frames = 0
        self._said_at, self._told = -REPEATED_AFTER, Advice()

    def follow(self, frame: Frame, messages: Iterable[Message]) -> None:
        """Call it with every frame, and its messages about the opponents."""
        if frame.mode == "play_on" and (frame.objects[0, X] > 0) == self._ours:
            self._defending += frame.agents[:, :, :2]
            self._frames += 1
        for message in messages:
            if message["type"] == "strategy":
                self._tendencies = {name: str(value) for name, value in message["tendencies"].items()}
            elif message["type"] == "action" and message["action"].endswith("_shot"):
                self._threats.update({message["agent"]: SHOT_THREAT})
            elif message["type"] == "action" and message["action"].startswith("pass_") and message["target"]:
                threat = max(0.0, pitch.orient(self._theirs, message["to"])[0] / pitch.HALF_LENGTH)
                self._threats.update({message["target"]: threat})
                self._lanes.update({(message["agent"], message["target"]): threat})

    def said(self, advice: Advice, time: int) -> None:
        self._said_at, self._told = time, advice

    def backs(self, frame: Frame) -> set[int]:
        return back_line(outfield(frame, self._ours, self._usual()))

    def advise(self, frame: Frame) -> tuple[Advice, float] | None:
        """The advice and its worth, if it is due."""
        age = frame.time - self._said_at
        if age < CHANGED_AFTER:
            return None
        theirs = players(frame, self._theirs, self._ours, self._usual())
        threats = [n for n, threat in self._threats.most_common() if threat >= LEAST_THREAT and n in theirs]
        lanes = [lane for lane, threat in self._lanes.most_common() if threat >= LEAST_THREAT and {*lane} <= {*theirs}]
        duties = {number: theirs[number] for number in threats[:LISTED]}
        marks = markers(outfield(frame, self._ours, self._usual()), self.backs(frame), duties)
        advice = Advice(STANDING_CYCLES, marks, lanes[:LISTED], self._tendencies)
        if not any(_gist(advice)) or (_gist(advice) == _gist(self._told) and age < REPEATED_AFTER):
            return None
        return advice, WORTH

    def _usual(self) -> Floats | None:
        return self._defending / np.float32(self._frames) if self._frames else None


def _gist(advice: Advice) -> tuple[object, ...]:
    return {tuple(mark) for mark in advice.marks}, {tuple(lane) for lane in advice.lanes}, advice.tendencies
