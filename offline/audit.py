"""How a coach's set-play advice fared in a recorded match."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median
from typing import NamedTuple

import numpy as np

from ..live.rcssserver.advice import decode
from ..live.rcssserver.hearing.protocol import RESTARTS, without_side
from ..live.rcssserver.speaking.set_plays import SET_PLAY_CYCLES
from ..live.streams.recording import Entry
from ..models.action import Action
from ..models.frame import PRESENT, Frame, Match
from ..models.game import Game
from ..models.message import SIDES, Message
from ..models.text import counted, percent

SECOND_TOUCH = 3
"""Frames after its first touch in which the restart's pass may still begin."""
NOTICE = 5
"""Cycles before the kick at which advice still leaves a marker time to move."""

_CLANG_RECEIVER = re.compile(rf"\(say \(info \({SET_PLAY_CYCLES} .*\(bto \{{(\d+)\}}")


class TakenRestart(NamedTuple):
    kind: str
    kick: int
    """The cycle in which it was kicked."""
    advised: list[tuple[int, int]]
    """The cycle and the likeliest receiver of each advice that reached the players before the kick."""
    receiver: int | None
    """None unless a team-mate got the pass."""
    nearest: int | None
    """The taker's nearest team-mate at the kick."""

    def named(self, notice: int = 1) -> bool:
        """Whether the advice that stood so many cycles before the kick named the receiver."""
        standing = [number for cycle, number in self.advised if cycle <= self.kick - notice]
        return standing[-1:] == [self.receiver]


@dataclass
class Audit:
    """Parameters:
        restarts: those that the opponents took.
        freeform: the freeform messages that were sent, of any kind.

    >>> print(Audit([TakenRestart("kick_in", 90, [(10, 4), (87, 7)], 7, 4)], freeform=2).report())
    Advised in time: 1 of 1 restart (100%), the first advice a median of 80 cycles before the kick and the last 3
    Advised restarts that led to a pass: 1
      The last advice named the receiver: 1 (100%)
      The advice as of 5 cycles before the kick did: 0 (0%)
      Their nearest player received: 0 (0%)
    Freeform messages sent: 2
    <BLANKLINE>
    Restart               Taken  In time   Passes    Named  Nearest
    kick in                   1        1        1        1        0
    """

    restarts: list[TakenRestart] = field(default_factory=list)
    freeform: int = 0

    def __add__(self, other: Audit) -> Audit:
        return Audit(self.restarts + other.restarts, self.freeform + other.freeform)

    @property
    def advised(self) -> list[TakenRestart]:
        return [restart for restart in self.restarts if restart.advised]

    @property
    def passes(self) -> list[TakenRestart]:
        """The advised restarts on which the receiver is scored."""
        return [restart for restart in self.advised if restart.receiver]

    def report(self) -> str:
        spent = f"Freeform messages sent: {self.freeform}"
        if not self.restarts:
            return f"The opponents took no restart\n{spent}"
        advised, passes, taken = self.advised, self.passes, len(self.restarts)
        lines = [f"Advised in time: {len(advised)} of {counted(taken, 'restart')} ({percent(len(advised) / taken)})"]
        if advised:
            first, last = (median(restart.kick - restart.advised[at][0] for restart in advised) for at in (0, -1))
            lines[0] += f", the first advice a median of {first:g} cycles before the kick and the last {last:g}"
        if passes:
            lines += [
                f"Advised restarts that led to a pass: {len(passes)}",
                f"  The last advice named the receiver: {_share([r.named() for r in passes])}",
                f"  The advice as of {NOTICE} cycles before the kick did: {_share([r.named(NOTICE) for r in passes])}",
                f"  Their nearest player received: {_share([r.nearest == r.receiver for r in passes])}",
            ]
        lines += [spent, "", _row("Restart", "Taken", "In time", "Passes", "Named", "Nearest")]
        for kind in sorted({restart.kind for restart in self.restarts}):
            part = Audit([restart for restart in self.restarts if restart.kind == kind])
            hits = sum(r.named() for r in part.passes), sum(r.nearest == r.receiver for r in part.passes)
            lines.append(_row(kind.replace("_", " "), len(part.restarts), len(part.advised), len(part.passes), *hits))
        return "\n".join(lines)


def coached_side(entries: Iterable[Entry]) -> int | None:
    """The side that was advised, or else the one that was not watched."""
    watched = set()
    for message in (message for _, messages in entries for message in messages):
        if message["type"] == "advice":
            return SIDES.index(message["side"])
        watched.add(message.get("side"))
    unwatched = [side for side, letter in enumerate(SIDES) if letter not in watched]
    return unwatched[0] if len(unwatched) == 1 else None


def audit(game: Game, entries: Iterable[Entry], side: int) -> Audit:
    """`entries` are the frames and messages that a `Recording` gives, and `side` was coached.

    Words said in the cycle of the kick count as late, since the server then holds them back.
    """
    frames: list[Frame] = []
    said: list[Message] = []
    for frame, messages in entries:
        frames += [frame] if frame else []
        said += [message for message in messages if message["type"] == "advice"]
    named = {message.get("cycle", message["time"]): n for message in said if (n := _named_receiver(message["wire"]))}
    actions = [a for a in game.detector().actions(Match.of("", frames)) if a.side != side and not a.beside]
    restarts = []
    for mode, run in groupby(range(len(frames)), key=lambda index: frames[index].mode):
        if without_side(mode) in RESTARTS and not mode.endswith(SIDES[side]):
            indices = list(run)
            kicks = (at for at in indices if at + 1 < len(frames) and frames[at + 1].objects[0, 2:].any())
            if (kick := next(kicks, None)) is not None:
                cycles = range(frames[indices[0]].time, frames[kick].time)
                advised = [(cycle, named[cycle]) for cycle in cycles if cycle in named]
                outcome = _receiver(actions, kick), _nearest(frames[kick], 1 - side)
                restarts.append(TakenRestart(without_side(mode), frames[kick].time, advised, *outcome))
    return Audit(restarts, sum(message["wire"].startswith("(say (freeform") for message in said))


def _named_receiver(wire: str) -> int | None:
    if (advice := decode(wire)) and advice.receivers:
        return advice.receivers[0][0]
    return int(found[1]) if (found := _CLANG_RECEIVER.match(wire)) else None


def _receiver(actions: Sequence[Action], kick: int) -> int | None:
    passes = (action for action in actions if action.name.startswith("pass_"))
    return next((action.target for action in passes if kick <= action.index <= kick + SECOND_TOUCH), None)


def _nearest(frame: Frame, side: int) -> int | None:
    rows = np.flatnonzero(frame.agents[side, :, PRESENT])
    order = rows[np.hypot(*(frame.agents[side, rows, :2] - frame.objects[0, :2]).T).argsort()]
    return int(order[1]) + 1 if len(order) > 1 else None


def _share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)} ({percent(sum(hits) / len(hits))})"


def _row(title: str, *cells: object) -> str:
    return f"{title:18}" + "".join(f"{cell!s:>9}" for cell in cells)
