"""Working out what to tell the players, from the frames and messages of a coach's own stream."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from ....games.soccer import pitch
from ....models.frame import PRESENT, Floats, Frame, X
from ....models.message import SIDES, Message
from ..advice import Advice
from ..hearing.match_state import Snapshot
from ..hearing.protocol import CLOCK_STOPPED, RESTARTS, without_side

LISTED = 3
"""The most marks, lanes and receivers in one piece of advice."""
STANDING_CYCLES = 1500
CHANGED_AFTER = 300
REPEATED_AFTER = 600
"""Cycles before standing advice is said again: sooner if it has changed."""
SET_PLAY_CYCLES = 100
REVISED_AFTER = 10
SAYINGS = 3
"""A set play's forecast is said at most this often, each time with a new likeliest receiver."""
SETTLING = 2
"""Snapshots for which a receiver must have been the likeliest."""
LEAST_CHANCE = 0.05
LEAST_THREAT = 1.0
SHOT_THREAT = 2.0
"""A pass counts from 1 at our goal line down to 0 at the halfway line."""


class Advisor:
    """At stoppages it keeps offering advice, until it hears that the advice was said."""

    def __init__(self, side: int) -> None:
        """`side` is the one that is coached."""
        self._ours, self._theirs = side, 1 - side
        self._tendencies: dict[str, str] = {}
        self._threats: Counter[int] = Counter()
        self._lanes: Counter[tuple[int, int]] = Counter()
        self._defending = np.zeros((2, pitch.PLAYERS, 2), np.float32)
        """Where everybody stands, summed over the frames of play in our half."""
        self._standing: tuple[int, dict[str, Any]] = (-REPEATED_AFTER, {})
        self._spell = -1
        self._said: list[dict[str, Any]] = []
        self._favourites: list[int] = []

    def update(self, snapshot: Snapshot, frame: Frame, messages: Sequence[Message]) -> dict[str, Any] | None:
        """An offer: the `advice` as plain data, its `reason`, and what tells when it was made."""
        forecast = self._learn(frame, [message for message in messages if message.get("side") == SIDES[self._theirs]])
        mode = without_side(frame.mode)
        if mode not in RESTARTS and mode not in CLOCK_STOPPED:
            return None
        if snapshot.spell != self._spell:
            self._spell, self._said, self._favourites = snapshot.spell, [], []
        advice = None
        if forecast and mode in RESTARTS and frame.mode.endswith(SIDES[self._theirs]):
            advice = self._set_play(frame, forecast)
        advice = advice or self._standing_advice(frame)
        if not advice:
            return None
        return {
            "key": [snapshot.spell, len(self._said)],
            "spell": snapshot.spell,
            "snapshot": snapshot.number,
            "time": frame.time,
            "advice": asdict(advice),
            "reason": _reason(advice, mode),
        }

    def said(self, offer: dict[str, Any], heard: bool) -> None:
        if offer["spell"] == self._spell:
            self._said.append(offer)
        if heard and offer["advice"]["taker"] is None:
            self._standing = offer["time"], offer["advice"]

    def _learn(self, frame: Frame, messages: Iterable[Message]) -> Message | None:
        """Returns the frame's forecast."""
        if frame.mode == "play_on" and (frame.objects[0, X] > 0) == self._ours:
            self._defending += frame.agents[:, :, :2]
        forecast = None
        for message in messages:
            if message["type"] == "forecast":
                forecast = message
            elif message["type"] == "strategy":
                self._tendencies = {name: str(value) for name, value in message["tendencies"].items()}
            elif message["type"] == "action" and message["action"].endswith("_shot"):
                self._threats.update({message["agent"]: SHOT_THREAT})
            elif message["type"] == "action" and message["action"].startswith("pass_") and message["target"]:
                threat = max(0.0, pitch.orient(self._theirs, message["to"])[0] / pitch.HALF_LENGTH)
                self._threats.update({message["target"]: threat})
                self._lanes.update({(message["agent"], message["target"]): threat})
        return forecast

    def _standing_advice(self, frame: Frame) -> Advice | None:
        time, last = self._standing
        if frame.time - time < CHANGED_AFTER or any(offer["advice"]["taker"] is None for offer in self._said):
            return None
        playing = {row + 1 for row in np.flatnonzero(frame.agents[self._theirs, :, PRESENT]).tolist()}
        threats = [n for n, threat in self._threats.most_common() if threat >= LEAST_THREAT and n in playing]
        lanes = [lane for lane, threat in self._lanes.most_common() if threat >= LEAST_THREAT and {*lane} <= playing]
        marks = self._marks(frame, self._defending, threats[:LISTED])
        advice = Advice(STANDING_CYCLES, marks, lanes[:LISTED], self._tendencies)
        unchanged = last and _gist(advice) == _gist(Advice(**last))
        if not (marks or lanes or self._tendencies) or (unchanged and frame.time - time < REPEATED_AFTER):
            return None
        return advice

    def _set_play(self, frame: Frame, forecast: Message) -> Advice | None:
        taker = forecast["agent"]
        chances = {int(number): p for number, p in forecast.get("receivers", {}).items() if int(number) != taker}
        likeliest = [n for n, p in Counter(chances).most_common(LISTED) if p >= LEAST_CHANCE]
        if taker is None or not likeliest:
            return None
        self._favourites = [*self._favourites, likeliest[0]][-SETTLING:]
        earlier = [offer for offer in self._said if offer["advice"]["taker"] is not None]
        if earlier and (
            len(earlier) >= SAYINGS
            or frame.time - earlier[-1]["time"] < REVISED_AFTER
            or earlier[-1]["advice"]["receivers"][0][0] == likeliest[0]
            or self._favourites.count(likeliest[0]) < SETTLING
        ):
            return None
        advice = Advice(SET_PLAY_CYCLES, self._marks(frame, frame.agents[:, :, :2], likeliest), taker=taker)
        advice.receivers = [(number, round(100 * chances[number])) for number in likeliest]
        if forecast.get("to"):
            x, y = pitch.orient(self._ours, forecast["to"])
            advice.target = round(x), round(y)
        danger = forecast.get("danger")
        return advice if danger is None else replace(advice, danger=round(100 * danger))

    def _marks(self, frame: Frame, places: Floats, opponents: Iterable[int]) -> list[tuple[int, int]]:
        """Each opponent in turn gets the nearest of our free outfield players."""
        ours = frame.agents[self._ours]
        free = np.flatnonzero((ours[:, PRESENT] > 0) & (ours[:, pitch.GOALIE] == 0)).tolist()
        marks = []
        for opponent in opponents:
            if free:
                gaps = np.hypot(*(places[self._ours, free] - places[self._theirs, opponent - 1]).T)
                marks.append((free.pop(int(gaps.argmin())) + 1, opponent))
        return marks


def _gist(advice: Advice) -> object:
    return {tuple(mark) for mark in advice.marks}, {tuple(lane) for lane in advice.lanes}, advice.tendencies


def _reason(advice: Advice, mode: str) -> str:
    parts = [f"{name} {value}" for name, value in advice.tendencies.items()]
    parts += [f"{advice.taker} to {number} ({chance}%)" for number, chance in advice.receivers]
    parts += [f"our {ours} marks {theirs}" for ours, theirs in advice.marks]
    parts += [f"cut {passer} to {receiver}" for passer, receiver in advice.lanes]
    occasion = "Standing advice" if advice.taker is None else f"Their {mode.replace('_', ' ')}"
    return f"{occasion}: {', '.join(parts)}"
