"""Advice, its compact freeform, and a player's end of it: what still holds, and where to stand.

docs/team/players.md tells how to use it, and playtell_advice.h is its twin in C++.
This file needs only the standard library of Python 3.9, so a team may copy it into its player.
"""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

# The wire

HANDSHAKE = "(clang (ver 7 8))"
"""A player who has not said this hears nothing of what its coach says."""
TACTIC_VARIABLE = "PLAYTELL_TACTIC"
"""Where this is set in its environment, a player keeps to that tactic whatever its coach says."""

_OPENING = "(tell 1"
_ITEM = re.compile(r"\(tell 1((?: [^ ()]+)*)\)")
_HEARD = re.compile(r'\(hear (\d{1,9}) online_coach_(?:left|right) \(freeform "([^"]*)"')
_WHOLE_NUMBERS = re.compile(r"-?[0-9]{1,6}(>-?[0-9]{1,6})*")
_DECIMAL = re.compile(r"-?[0-9]{1,6}(\.[0-9]{1,3})?")
_UNSPEAKABLE = re.compile(r"[^A-Za-z0-9.+\-_]")

Point = tuple[float, float]
"""Metres, as our players see the pitch: our goal is at x = -52.5."""


@dataclass
class Tactic:
    """A way to play. With neither a name nor numbers, it is the team's default.

    Parameters:
        name: selects one of the team's own tactics.
        numbers: those of `Style`, or any that the team's own code applies.

    >>> Tactic.parse("low depth=-5")
    Tactic(name='low', numbers={'depth': -5.0})
    """

    name: str = ""
    numbers: dict[str, float] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> Tactic:
        """Raises ValueError for what a coach could not say."""
        tactic = cls()
        for word in text.split():
            key, sign, value = word.partition("=")
            if not key or _UNSPEAKABLE.search(key):
                raise ValueError(f"'{word}' needs a name of letters, digits or . + - _")
            if sign and not _DECIMAL.fullmatch(value):
                raise ValueError(f"'{word}' needs a number such as -2.5, with at most 6 digits and 3 decimals")
            if key in tactic.numbers if sign else tactic.name:
                raise ValueError(f"'{word}' is a second {key if sign else 'name'}")
            if sign:
                tactic.numbers[key] = float(value)
            else:
                tactic.name = key
        return tactic

    def settings(self, sign: str) -> list[str]:
        return [f"{key}{sign}{value:.3f}".rstrip("0").rstrip(".") for key, value in sorted(self.numbers.items())]

    def __str__(self) -> str:
        return " ".join([self.name, *self.settings("=")]).strip()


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
        ranked.append((-1, " ".join(["*" + _UNSPEAKABLE.sub("_", advice.tactic.name), *advice.tactic.settings("*")])))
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
    advice, singles = Advice(), {}
    lists = {"r": advice.receivers, "m": advice.marks, "l": advice.lanes}
    for word in item[1].split():
        tag, rest = word[0], word[1:]
        n = [int(number) for number in rest.split(">")] if _WHOLE_NUMBERS.fullmatch(rest) else []
        if "/" in word:
            name, _, value = word.partition("/")
            advice.tendencies[name] = value
        elif tag == "*":
            advice.tactic = Tactic(rest)
        elif "*" in word:
            name, _, value = word.partition("*")
            if advice.tactic and _DECIMAL.fullmatch(value):
                advice.tactic.numbers[name] = float(value)
        elif len(n) == 1:
            singles[tag] = n[0]
        elif len(n) == 2 and tag in lists:
            lists[tag].append((n[0], n[1]))
        elif len(n) == 3 and tag == "p":
            advice.places.append((n[0], n[1], n[2]))
    advice.cycles, advice.taker, advice.danger = singles.get("t", 0), singles.get("k"), singles.get("d")
    if "x" in singles and "y" in singles:
        advice.target = singles["x"], singles["y"]
    return advice


# A place to stand

_HALF_LENGTH, _HALF_WIDTH, _BOX_X, _BOX_Y = 52.5, 34.0, 36.0, 20.16
_OUR_GOAL = -_HALF_LENGTH, 0.0
KEEP_AWAY = 10.0  # metres from the ball at their restart: the referee's 9.15, and room for doubt
_PLAYERS = 11
_FIRST_FORWARD = 9  # the shirt numbers run from the back to the front
_TUCKED = 0.6  # a forward who drops back keeps this share of its height and width
_CONTESTED = 2  # the ball is ours if we reach it this many cycles before they do
_AFTER_KICK = 10  # cycles that set-play marks outlast the kick
_DEEPEST = -49.0  # the goalie's room begins here
_CUSHION = 3.0  # metres that the backs keep behind the ball
_STEP_OUT = 8.0  # metres ahead of the line that a back goes for the ball, twice that for a man
_LAST_THIRD = -30.0  # with the ball beyond this x, the backs leave the line for their men
_TIGHT = 1.2  # and no marker leaves a gap wider than this
_DRIBBLE_SPEED = 0.7  # metres a cycle, where a defender runs 1
_LOOK_AHEAD = 40  # cycles of a dribble
_DANGER = 0.5  # a man a metre nearer our goal is worth going this much further for
_ADVISED = 3.0  # metres that a player goes further for a man whom standing advice names
_LANE_SIDE = 0.7  # metres that a marker leans towards the ball, twice that to cut a named lane
_SPENT, _FRESH = 0.4, 0.65  # the stamina needed to hurry in defence, and where less is at stake


class Style(NamedTuple):
    """What a tactic's numbers mean, and their values where it gives none."""

    depth: float = -3  # metres that the back line stands up (+) or back (-) from the formation's
    width: float = 1  # the backs' and midfielders' distance from the middle, as a share of the formation's
    compact: float = 0.7  # the midfielders' distance from the back line, as a share of the formation's
    backs: float = 5  # how many form the back line, from number 2 up
    forwards: float = 3  # how many stay up when the ball is theirs, from number 11 down
    reach: float = 16  # metres that a player strays from its place to mark. 0 is no marking
    gap: float = 3  # metres that a marker stands goal-side of its man
    close: float = 1  # how many close the ball down
    press: float = 53  # they do so while the ball's x is below this
    push: float = 15  # metres that midfielders and forwards step up when the ball is ours
    front: float = 0  # metres that a marker steps towards a ball that is near our box
    shift: float = 0  # metres that those who defend stand to our right (+) or left (-)
    lurk: float = 10  # metres that those who stay up stand higher when the ball is theirs
    wings: float = 0.5  # the forwards' distance from the middle when they are up, as a share of the formation's


class Situation(Enum):
    OPEN_PLAY, THEIR_RESTART, THEIR_GOAL_KICK, OTHER = range(4)


@dataclass
class Glimpse:
    """What one player believes in one cycle."""

    cycle: int
    me: int
    situation: Situation
    ball: Point
    """Where it will be when somebody next reaches it."""
    homes: dict[int, Point]
    """The formation's place for each of our outfield players, `me` among them."""
    ours: dict[int, Point] = field(default_factory=dict)
    """Where they are. One who is left out is taken to be at home."""
    theirs: list[tuple[int, Point]] = field(default_factory=list)
    """Their outfield players. An unknown number is 0."""
    our_steps: int = 0
    their_steps: int = 0
    """Cycles until each side can reach the ball."""
    stamina: float = 1
    """As a share of the most."""


class Stand(NamedTuple):
    place: Point
    hurry: bool = False  # run there at full power
    man: int | None = None  # the opponent that it marks, which is 0 if the number is unknown


def legal_place(place: Point, ball: Point, goal_kick: bool = False) -> Point:
    """A place near `place` where we may stand at their restart: on the pitch, and away from the ball."""

    def in_their_box(point: Point) -> bool:
        return goal_kick and point[0] > _BOX_X - 1 and abs(point[1]) < _BOX_Y + 1

    place = _on_pitch(place)
    if in_their_box(place):
        place = _BOX_X - 1, place[1]
    if _distance(place, ball) >= KEEP_AWAY:
        return place
    bearing = math.atan2(place[1] - ball[1], place[0] - ball[0])
    for step in range(37):  # round the circle by 10 degrees, to either side in turn
        angle = bearing + (step + 1) // 2 * (1 if step % 2 else -1) * math.pi / 18
        place = ball[0] + KEEP_AWAY * math.cos(angle), ball[1] + KEEP_AWAY * math.sin(angle)
        if place == _on_pitch(place) and not in_their_box(place):
            break
    return place


def _distance(a: Point, b: Point) -> float:
    return math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))


def _towards(start: Point, end: Point, metres: float) -> Point:
    share = metres / max(_distance(start, end), 1e-6)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _on_pitch(point: Point) -> Point:
    return min(max(point[0], -_HALF_LENGTH), _HALF_LENGTH), min(max(point[1], -_HALF_WIDTH), _HALF_WIDTH)


def _stepped_up(player: int, home: Point, metres: float, style: Style) -> Point:
    """A player's home moved up by `metres`, but short of their goalie's room. A forward also comes in from the wing."""
    x, y = home
    return min(x + metres, max(x, -_DEEPEST - _CUSHION)), y if player < _FIRST_FORWARD else y * style.wings


class _Rearguard:
    """The whole side's defence as one player works it out. All reach the same answer if they see the same."""

    def __init__(self, seen: Glimpse, style: Style, standing: Advice, set_play: Advice) -> None:
        self._seen, self._style, self._standing, self._set_play = seen, style, standing, set_play
        self._where = {**seen.homes, **seen.ours}
        # The line moves by `depth`, but gives up the edge of the box only to stay behind the ball.
        last = min(x for x, _ in seen.homes.values())
        self._line = max(min(max(last + style.depth, min(last, -_BOX_X)), seen.ball[0] - _CUSHION), _DEEPEST)
        self._free: dict[int, Point] = {}  # the place of each who has no job yet
        for player, (x, y) in seen.homes.items():
            if self._stays_up(player):
                self._free[player] = _stepped_up(player, (x, y), style.lurk, style)
            else:
                ahead = 0 if self._is_back(player) else (x - last) * style.compact
                share = 1 if player < _FIRST_FORWARD else _TUCKED
                self._free[player] = self._line + ahead * share, y * style.width * share + style.shift

    def stand(self) -> Stand:
        seen, home = self._seen, self._free[self._seen.me]
        threatened = self._is_back(seen.me) or seen.ball[0] < _LAST_THIRD / 2
        hurry = not self._stays_up(seen.me) and seen.stamina > (_SPENT if threatened else _FRESH)
        closing = seen.situation is Situation.OPEN_PLAY and seen.ball[0] < self._style.press
        for _ in range(int(self._style.close) if closing else 0):
            block = self._first_to_block()
            if not block:
                break
            if block[0] == seen.me:
                return Stand(block[1], seen.stamina > _SPENT)
            del self._free[block[0]]
        man = self._my_man()
        if not man:
            return Stand(home, hurry and home[0] < self._where[seen.me][0])
        return Stand(self._beside(*man, home), hurry, man[0])

    def _is_back(self, player: int) -> bool:
        return player <= self._style.backs + 1

    def _stays_up(self, player: int) -> bool:
        return player > _PLAYERS - self._style.forwards

    def _first_to_block(self) -> tuple[int, Point] | None:
        """Who can first stand in the way of a dribble at our goal, and where."""
        ball = self._seen.ball
        aim = -_HALF_LENGTH, ball[1] / 2 if ball[0] > -_BOX_X else 0
        for step in range(1, _LOOK_AHEAD + 1):
            if step * _DRIBBLE_SPEED >= _distance(ball, aim):
                break
            spot = _towards(ball, aim, step * _DRIBBLE_SPEED)
            able = [player for player in self._free if not self._is_back(player) or spot[0] <= self._line + _STEP_OUT]
            metres, player = min(((_distance(self._where[each], spot), each) for each in able), default=(math.inf, 0))
            if metres < self._seen.their_steps + step:
                return player, spot
        return None

    def _my_man(self) -> tuple[int, Point] | None:
        """Pairs players with opponents, best pair first. Then the backs shuffle across to any who is left over."""
        pairs = self._pairs()
        men: dict[int, int] = {}
        for player, man in pairs:
            if player not in men and man not in men.values():
                men[player] = man
        for player, man in pairs:
            if self._is_back(player) and man not in men.values():
                self._shuffle(pairs, man, men, set())
        return self._seen.theirs[men[self._seen.me]] if self._seen.me in men else None

    def _pairs(self) -> list[tuple[int, int]]:
        """Who could mark which index into `theirs`: the set play's marks first, then the cheapest."""
        seen = self._seen
        carrier = min(range(len(seen.theirs)), key=lambda man: _distance(seen.theirs[man][1], seen.ball), default=0)
        pairs = []
        for player, home in self._free.items():
            for man, (number, at) in enumerate(seen.theirs):
                told = self._is_told(player, man)
                stray, favour = _distance(home, at), _ADVISED * ((player, number) in self._standing.marks)
                if told or (man != carrier and self._suits(player, at) and max(stray - favour, 0) < self._style.reach):
                    cost = (stray + _distance(self._where[player], at)) / 2 + _DANGER * _distance(at, _OUR_GOAL)
                    pairs.append((not told, cost - favour, player, man))
        return [(player, man) for _, _, player, man in sorted(pairs)]

    def _is_told(self, player: int, man: int) -> bool:
        return (player, self._seen.theirs[man][0]) in self._set_play.marks

    def _suits(self, player: int, at: Point) -> bool:
        """A man who may run in behind the line is a back's, and one far from it is not."""
        if self._is_back(player):
            return at[0] < self._line + 2 * _STEP_OUT
        on_line = at[0] < self._line + _STEP_OUT / 2 and self._seen.ball[0] > _LAST_THIRD
        return not on_line and (not self._stays_up(player) or self._seen.situation is not Situation.OPEN_PLAY)

    def _shuffle(self, pairs: list[tuple[int, int]], man: int, men: dict[int, int], asked: set[int]) -> bool:
        """Finds a back for `man`, who may hand his own on to the next, and so on to one who has none."""
        backs = [player for player, other in pairs if other == man and self._is_back(player)]
        for back in sorted(backs, key=men.__contains__):
            if back in asked:
                continue
            asked.add(back)
            if back not in men or (not self._is_told(back, men[back]) and self._shuffle(pairs, men[back], men, asked)):
                men[back] = man
                return True
        return False

    def _beside(self, number: int, at: Point, home: Point) -> Point:
        """Goal-side of the man. Until the ball is near our box, a back follows him only along the line."""
        cut = any(receiver == number for _, receiver in self._standing.lanes)
        gap, near_box = self._style.gap, self._seen.ball[0] <= _LAST_THIRD
        behind = _towards(at, _OUR_GOAL, min(gap, _TIGHT) if near_box else gap)
        lean = (2 * _LANE_SIDE if cut else _LANE_SIDE) + (self._style.front if near_box else 0)
        x, y = _towards(behind, self._seen.ball, lean)
        if self._is_back(self._seen.me) and not near_box:
            x = max(min(x, home[0]), home[0] - gap)
        return x, y


@dataclass
class _Held:
    advice: Advice = field(default_factory=Advice)
    until: int = -1
    awaited: bool = False
    kicked: bool = False

    def at(self, cycle: int) -> Advice | None:
        return self.advice if cycle <= self.until else None


class Listener:
    """A player's memory of its coach's words, and what follows from them.

    Parameters:
        send: passes one command to the server, adding the NUL.
        default_tactic: holds until the coach names one, and when it takes that back.

    >>> listener = Listener(send=print)
    >>> _ = listener.hear('(hear 50 online_coach_left (freeform "(tell 1 t0 * depth*-5 close*0)"))')
    >>> listener.stand(Glimpse(cycle=51, me=2, situation=Situation.OPEN_PLAY, ball=(20, 0), homes={2: (-10, 5)})).place
    (-15.0, 5)
    """

    def __init__(self, send: Callable[[str], object], default_tactic: Tactic | None = None) -> None:
        self.default_tactic = default_tactic or Tactic()
        self._send = send
        self._standing, self._set_play, self._named = (
            _Held(),
            _Held(),
            Tactic.parse(os.environ.get(TACTIC_VARIABLE, "")),
        )
        self._pinned = TACTIC_VARIABLE in os.environ

    def hear(self, message: str) -> Advice | None:
        """Give it every message from the server. It makes the handshake, and returns the advice if there is any.

        Only our coach's counts: another player's shout cannot pass for it.
        """
        if message.startswith(("(init ", "(reconnect ")):
            self._send(HANDSHAKE)
        heard = _HEARD.match(message)
        advice = decode(heard[2]) if heard else None
        if heard and advice:
            self.keep(advice, int(heard[1]))
        return advice

    def keep(self, advice: Advice, cycle: int) -> None:
        """Newer advice replaces the whole of the older of its kind."""
        if advice.tactic and not self._pinned:
            self._named = advice.tactic
        if advice.cycles and advice.taker:
            self._set_play = _Held(advice, cycle + advice.cycles)
        elif advice.cycles:
            self._standing = _Held(advice, cycle + advice.cycles)

    def standing(self, cycle: int) -> Advice | None:
        return self._standing.at(cycle)

    def set_play(self, cycle: int) -> Advice | None:
        return self._set_play.at(cycle)

    @property
    def tactic(self) -> Tactic:
        return self.default_tactic if self._named == Tactic() else self._named

    def stand(self, seen: Glimpse) -> Stand:
        """Call it every cycle, since it also notices when a set play is over."""
        open_play = seen.situation is Situation.OPEN_PLAY
        self._follow_set_play(open_play, seen.cycle)
        style = Style(**{key: value for key, value in self.tactic.numbers.items() if key in Style._fields})
        home = seen.homes[seen.me]
        if seen.situation is Situation.OTHER:
            return Stand(home)
        if open_play and seen.our_steps + _CONTESTED <= seen.their_steps:
            push = style.push if seen.me > style.backs + 1 else 0
            return Stand(_on_pitch(_stepped_up(seen.me, home, push, style)), push > 0 and seen.stamina > _FRESH)
        set_play = self.set_play(seen.cycle) or Advice()
        place, hurry, man = _Rearguard(seen, style, self.standing(seen.cycle) or Advice(), set_play).stand()
        if open_play:
            return Stand(_on_pitch(place), hurry, man)
        given = {player: (x, y) for player, x, y in set_play.places}
        return Stand(
            legal_place(given.get(seen.me, place), seen.ball, seen.situation is Situation.THEIR_GOAL_KICK), hurry, man
        )

    def _follow_set_play(self, open_play: bool, cycle: int) -> None:
        held = self._set_play
        if not held.awaited if open_play else held.kicked:  # it is about an earlier restart
            held.until = -1
        if open_play:
            held.until, held.kicked = min(held.until, cycle + _AFTER_KICK), True
        else:
            held.awaited = True
