"""Working out what to tell the players, from the frames and messages of a coach's own stream."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ....models.frame import Frame
from ....models.message import SIDES, Message
from ..advice import Advice
from ..hearing.match_state import Snapshot
from ..hearing.protocol import CLOCK_STOPPED, RESTARTS, without_side
from .set_plays import SetPlays
from .standing import StandingAdvice


class Advisor:
    """At stoppages it offers advice with every frame. The speaker, who knows the budget, decides what is said."""

    def __init__(self, side: int) -> None:
        """`side` is the one that is coached."""
        self._theirs = SIDES[1 - side]
        self._set_plays, self._standing = SetPlays(side), StandingAdvice(side)
        self._spell = -1
        self._said = 0

    def update(self, snapshot: Snapshot, frame: Frame, messages: Sequence[Message]) -> dict[str, Any] | None:
        """An offer: the `advice` as plain data, its `worth` and `reason`, and what tells when it was made."""
        messages = [message for message in messages if message.get("side") == self._theirs]
        self._standing.follow(frame, messages)
        self._set_plays.follow(frame)
        self._spell, mode = snapshot.spell, without_side(frame.mode)
        if mode not in RESTARTS and mode not in CLOCK_STOPPED:
            return None
        choices = [self._standing.advise(frame)]
        for forecast in (message for message in messages if message["type"] == "forecast"):
            choices.append(self._set_plays.advise(frame, forecast, self._standing.backs(frame)))
        advice, worth = max(filter(None, choices), key=lambda choice: choice[1], default=(None, 0.0))
        if advice is None or not worth:
            return None
        return {
            "key": [snapshot.spell, self._said],
            "spell": snapshot.spell,
            "snapshot": snapshot.number,
            "advice": asdict(advice),
            "worth": worth,
            "reason": _reason(advice, mode),
        }

    def said(self, offer: dict[str, Any], time: int) -> None:
        advice = Advice(**offer["advice"])
        self._said += 1
        if advice.taker is None:
            self._standing.said(advice, time)
        elif offer["spell"] == self._spell:
            self._set_plays.said(advice)


def _reason(advice: Advice, mode: str) -> str:
    parts = [f"{name} {value}" for name, value in advice.tendencies.items()]
    parts += [f"{advice.taker} to {number} ({chance}%)" for number, chance in advice.receivers]
    parts += [f"our {ours} marks {theirs}" for ours, theirs in advice.marks]
    parts += [f"cut {passer} to {receiver}" for passer, receiver in advice.lanes]
    occasion = "Standing advice" if advice.taker is None else f"Their {mode.replace('_', ' ')}"
    return f"{occasion}: {', '.join(parts)}"
