"""Advice, its compact freeform, and a player's end of it. docs/advice.md specifies the wire.

This file needs only the standard library of Python 3.9, so a team may copy it into its player.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field

HANDSHAKE = "(clang (ver 7 8))"
"""A player who has not said this hears nothing of what its coach says."""

_OPENING = "(tell 1"
_ITEM = re.compile(r"\(tell 1((?: [^ ()]+)*)\)")
_HEARD = re.compile(r'\(hear (\d{1,9}) online_coach_(?:left|right) \(freeform "([^"]*)"')
_PAIR = re.compile(r"([mlr])([0-9]{1,2})>([0-9]{1,3})")
_NUMBER = re.compile(r"([tkdxy])(-?[0-9]{1,6})")
_PLACE = re.compile(r"p([0-9]{1,2})>(-?[0-9]{1,2})>(-?[0-9]{1,2})")
_SETTING = re.compile(r"([A-Za-z0-9_]+)\*(-?[0-9]{1,6}(?:\.[0-9]{1,3})?)")
_UNSPEAKABLE = re.compile(r"[^A-Za-z0-9.+\-_]")

HALF_LENGTH, HALF_WIDTH = 52.5, 34.0
BOX_X, BOX_Y = 36.0, 20.16
KEEP_AWAY = 10.0
"""Metres from the ball at their restart: the referee's 9.15, and room for a player's doubt of where it is."""


@dataclass
class Tactic:
    """A way to play: a `name` that selects one of the team's own, `numbers`, or both. With neither, its default."""

    name: str = ""
    numbers: dict[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        settings = (f"{key}*{value:.3f}".rstrip("0").rstrip(".") for key, value in self.numbers.items())
        return " ".join(["*" + _UNSPEAKABLE.sub("_", self.name), *settings])


@dataclass
class Advice:
    """Standing advice, or with a `taker` the forecast for the opponents' set play. Lists begin with the likeliest."""

    cycles: int = 0
    """How long it holds, unless newer advice of its kind comes first."""
    marks: list[tuple[int, int]] = field(default_factory=list)
    """Our player, and the opponent to mark."""
    lanes: list[tuple[int, int]] = field(default_factory=list)
    """Passes to cut: from which opponent to which."""
    tendencies: dict[str, str] = field(default_factory=dict)
    taker: int | None = None
    receivers: list[tuple[int, int]] = field(default_factory=list)
    """An opponent, and the percent chance that the pass goes to it."""
    target: tuple[int, int] | None = None
    """Where the pass is expected, as our players see the pitch: our goal is at x = -52.5."""
    danger: int | None = None
    """The percent chance of a shot within 50 cycles."""
    places: list[tuple[int, int, int]] = field(default_factory=list)
    """Our player, and the x and y to stand at."""
    tactic: Tactic | None = None
    """It holds until the next one, whatever `cycles` is."""


def encode(advice: Advice, size: int = 128) -> str | None:
    """The freeform text. What matters least is left out to fit `size`. None if nothing of use fits."""
    head = _OPENING + f" t{advice.cycles}" + ("" if advice.taker is None else f" k{advice.taker}")
    lists = {"r": advice.receivers, "m": advice.marks, "l": advice.lanes}
    ranked = [(rank, f"{tag}{a}>{b}") for tag, pairs in lists.items() for rank, (a, b) in enumerate(pairs)]
    ranked += [(rank, f"p{player}>{x}>{y}") for rank, (player, x, y) in enumerate(advice.places)]
    if advice.tactic is not None:
        ranked.append((-1, str(advice.tactic)))
    if advice.target is not None:
        ranked.append((0, f"x{advice.target[0]} y{advice.target[1]}"))
    if advice.danger is not None:
        ranked.append((1, f"d{advice.danger}"))
    for rank, tendency in enumerate(advice.tendencies.items()):
        ranked.append((rank // 2, "/".join(_UNSPEAKABLE.sub("_", part) for part in tendency)))
    text = head
    for _, word in sorted(ranked, key=lambda entry: entry[0]):
        if len(text) + len(word) + 2 > size:
            break
        text += " " + word
    return None if text == head else text + ")"


def decode(text: str) -> Advice | None:
    """The advice in a freeform text or a whole `hear` message, if there is any. Unknown words are skipped."""
    item = _ITEM.search(text)
    if not item:
        return None
    advice, numbers = Advice(), {}
    lists = {"r": advice.receivers, "m": advice.marks, "l": advice.lanes}
    for word in item[1].split():
        if "/" in word:
            name, _, value = word.partition("/")
            advice.tendencies[name] = value
        elif pair := _PAIR.fullmatch(word):
            lists[pair[1]].append((int(pair[2]), int(pair[3])))
        elif place := _PLACE.fullmatch(word):
            advice.places.append((int(place[1]), int(place[2]), int(place[3])))
        elif word.startswith("*"):
            advice.tactic = Tactic(word[1:])
        elif advice.tactic and (setting := _SETTING.fullmatch(word)):
            advice.tactic.numbers[setting[1]] = float(setting[2])
        elif number := _NUMBER.fullmatch(word):
            numbers[number[1]] = int(number[2])
    advice.cycles, advice.taker, advice.danger = numbers.get("t", 0), numbers.get("k"), numbers.get("d")
    if "x" in numbers and "y" in numbers:
        advice.target = numbers["x"], numbers["y"]
    return advice


def legal_place(place: tuple[float, float], ball: tuple[float, float], goal_kick: bool = False) -> tuple[float, float]:
    """A place near `place` where we may stand at their restart: on the pitch, and away from the ball."""
    x = min(max(place[0], -HALF_LENGTH), HALF_LENGTH)
    y = min(max(place[1], -HALF_WIDTH), HALF_WIDTH)
    if goal_kick and abs(y) < BOX_Y + 1:
        x = min(x, BOX_X - 1)
    if math.hypot(x - ball[0], y - ball[1]) >= KEEP_AWAY:
        return x, y
    bearing = math.atan2(y - ball[1], x - ball[0])
    for step in range(37):  # Round the circle by 10 degrees, to either side in turn.
        angle = bearing + (step + 1) // 2 * (1 if step % 2 else -1) * math.pi / 18
        x, y = ball[0] + KEEP_AWAY * math.cos(angle), ball[1] + KEEP_AWAY * math.sin(angle)
        in_their_box = goal_kick and x > BOX_X - 1 and abs(y) < BOX_Y + 1
        if abs(x) <= HALF_LENGTH and abs(y) <= HALF_WIDTH and not in_their_box:
            break
    return x, y


class Listener:
    """A player's ear. Give it every message from the server: it makes the handshake and keeps what still holds."""

    def __init__(self, send: Callable[[str], object]) -> None:
        """`send` passes one command to the server, adding the NUL."""
        self._send = send
        self._held: dict[bool, tuple[int, Advice]] = {}

    def hear(self, message: str) -> Advice | None:
        """The advice in this message. Only our coach's counts: another player's shout cannot pass for it."""
        if message.startswith(("(init ", "(reconnect ")):
            self._send(HANDSHAKE)
        heard = _HEARD.match(message)
        advice = decode(heard[2]) if heard else None
        if heard and advice and advice.cycles:
            self._held[advice.taker is not None] = int(heard[1]) + advice.cycles, advice
        return advice

    def standing(self, cycle: int) -> Advice | None:
        return self._current(False, cycle)

    def set_play(self, cycle: int) -> Advice | None:
        return self._current(True, cycle)

    def _current(self, set_play: bool, cycle: int) -> Advice | None:
        until, advice = self._held.get(set_play, (0, None))
        return advice if cycle <= until else None
