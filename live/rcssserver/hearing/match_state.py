"""What a coach knows of the match from the server's words, short of where everybody stands."""

import math
import re
from collections import deque
from typing import NamedTuple

from ....models.message import SIDES
from ...streams.clock import WITNESSES, Admitted, Clock, Reading
from .parameters import Parameters, PlayerType
from .protocol import CLOCK_STOPPED, MODES, RESTARTS, without_side

_SNAPSHOT = re.compile(rb"\(see_global (\d{1,9}) .*?\(\(b\) \S+ \S+ (\S+ [^\s)]+)\)")
_AT_REST = re.compile(rb"-?0 -?0")
"""A taker who bumps into the ball turns its velocity to `-0 -0`."""
_PLACE = re.compile(rb"\(\([bp][^)]*\) (-?\d+\.?\d*(?:e-\d+)?) (-?\d+\.?\d*(?:e-\d+)?) ")
_TEAM = re.compile(rb'\(\(p "([^"]*)" ')
_REFEREE = re.compile(r"\(hear (\d{1,9}) referee (\w+)\)$")
_GOAL = re.compile(r"goal_([lr])_(\d{1,6})$")
_HANDSHAKE = re.compile(r'\(clang \(ver \(p "([^"]*)" (\d\d?)[^)]*\) (\d{1,9}) (\d{1,9})\)\)$')
_FOLLOWED_BY = {
    "half_time": "before_kick_off",
    "time_extended": "before_kick_off",
    "time_up": "time_over",
    "time_up_without_a_team": "time_over",
}
ROLLING_LIMIT = {"goal_kick": 100}
"""A restart is over once the ball has rolled for two snapshots, but a goal kick only when it leaves the box."""
EARLY = 16
"""The most words of the referee that are kept while they are ahead of the clock."""


class Snapshot(NamedTuple):
    """A `see_global`, with all else that is needed to make a frame of it."""

    text: bytes
    number: int
    time: int
    match: int
    """Counts the matches, by the rule of `Clock`."""
    mode: str
    spell: int
    """Counts the changes of play mode, so that one stoppage is told from the next."""
    score: tuple[int, int]
    team: str
    side: int
    anonymous: bool


class MatchState:
    """Follows one team's match. Datagrams may be lost, repeated, reordered or cut."""

    def __init__(self, team: str = "") -> None:
        self.team = team
        self.side: int | None = None
        self.hosted = True
        """Whether the socket is another coach's."""
        self.parameters = Parameters()
        self.player_types: dict[int, PlayerType] = {}
        self.mode = "before_kick_off"
        self.spell = 0
        self.score = (0, 0)
        self.time = -1
        self.snapshots = 0
        self.lost = 0
        self.listeners: dict[int, range] = {}
        """The versions of CLang that each of our players has declared."""
        self._last = b""
        self.age = 0
        """Snapshots since the play mode changed."""
        self._rolling = self._matches = 0
        self._whistled = 0
        self._whistles: set[str] = set()
        self._early: deque[tuple[int, str]] = deque(maxlen=EARLY)
        """The referee's words that are ahead of the clock, until a snapshot bears them out."""
        self._clock = Clock[tuple[bytes, int, bool]]()

    @property
    def before_match(self) -> bool:
        return self.time <= 0 and self.mode == "before_kick_off"

    @property
    def over(self) -> bool:
        return self.mode == "time_over"

    @property
    def ended(self) -> bool:
        """Whether the last snapshot of the match has come."""
        return self.over and self.age > 0

    @property
    def stopped(self) -> bool:
        """Whether play is stopped. Words said now reach the players at once, unless the restart is taken first."""
        mode, limit = without_side(self.mode), self.parameters.drop_ball_time
        awaited = mode in RESTARTS and not self._rolling and (limit <= 0 or self.age < limit - 2)
        return self.age > 0 and (mode in CLOCK_STOPPED or awaited)

    @property
    def safely_stopped(self) -> bool:
        """Whether words said now are sure to reach the players at once."""
        return self.stopped and (without_side(self.mode) in CLOCK_STOPPED or not self._kickable())

    @property
    def their_restart(self) -> bool:
        return self.stopped and self.mode[:-2] in RESTARTS and self.mode[-1] != SIDES[self.side or 0]

    @property
    def lull(self) -> bool:
        """Whether play has gone on for so long that the server takes a freeform, to deliver it late."""
        wait, window = max(1, self.parameters.freeform_wait_period), self.parameters.freeform_send_period
        played = self.time - self._whistled
        return self.mode == "play_on" and played > wait and 0 < played % wait < window - 1

    def _kickable(self) -> bool:
        """A kick puts play on the moment that the server reads it, which may be just before it reads our words."""
        ball, *players = [(float(x), float(y)) for x, y in _PLACE.findall(self._last)] or [(0.0, 0.0)]
        return any(math.dist(ball, player) <= self.parameters.reach for player in players)

    def hear(self, text: bytes) -> None:
        """Any message but a snapshot."""
        message = text.decode("latin-1")
        if found := _REFEREE.match(message):
            if self.snapshots and int(found[1]) > self.time + 1:
                self._early.append((int(found[1]), found[2]))
            else:
                self._whistle(int(found[1]), found[2])
        elif message in ("(init l ok)", "(init r ok)"):
            self.side = SIDES.index(message[6])
        elif message.startswith("(ok team_names"):
            self.side = next((i for i, side in enumerate(SIDES) if f"(team {side} {self.team})" in message), self.side)
        elif message.startswith(("(server_param", "(player_param")):
            self.parameters.read(message)
        elif message.startswith("(player_type (id ") and message.endswith("))"):
            kind = PlayerType()
            kind.read(message)
            self.player_types[kind.id] = kind
        elif (found := _HANDSHAKE.match(message)) and found[1] == self.team:
            self.listeners[int(found[2])] = range(int(found[3]), int(found[4]) + 1)

    def see(self, text: bytes) -> list[Snapshot]:
        """The snapshots that can now be believed: not one that is cut, repeated or late, or after the match."""
        found = _SNAPSHOT.match(text)
        if not found or not text.endswith(b"))") or self.side is None or self.ended:
            return []
        if text == self._last and without_side(self.mode) not in CLOCK_STOPPED and not self.over:
            return []
        time, moving = int(found[1]), not _AT_REST.fullmatch(found[2])
        reading = Reading(time, (self.team, self._opponent(text)))
        return [self._take(admitted) for admitted in self._clock.admit((text, time, moving), reading)]

    def _opponent(self, text: bytes) -> str:
        """The players come side by side, so it is named by the first or the last."""
        found = _TEAM.search(text) if self.side else _TEAM.match(text, max(0, text.rfind(b"((p ")))
        return "" if not found or (name := found[1].decode("latin-1")) == self.team else name

    def _take(self, admitted: Admitted[tuple[bytes, int, bool]]) -> Snapshot:
        (text, stated, moving), time, side = admitted.item, int(admitted.time), self.side or 0
        if admitted.begins and self.snapshots:
            self._matches, self.score = self._matches + 1, (0, 0)
        elif self.snapshots and time != self.time:
            self.lost = max(0, self.lost + time - self.time - 1)
        if stated < self._whistled:
            self._whistled, self._whistles = stated, set()
        early, self._early = self._early, deque(maxlen=EARLY)
        for whistled, word in early:
            if whistled <= stated:
                self._whistle(whistled, word)
            elif whistled < stated + WITNESSES:
                self._early.append((whistled, word))
        self._rolling += moving
        if (mode := without_side(self.mode)) in CLOCK_STOPPED:
            missed_whistle = time > max(self.time, 0) if self.age else time > self._whistled + 1
        else:
            missed_whistle = mode in RESTARTS and self._rolling > ROLLING_LIMIT.get(mode, 2)
        if missed_whistle:
            self._enter("play_on")
        self.time, self._last = time, text
        self.age += 1
        self.snapshots += 1
        hidden = bool((self.parameters.fixed_teamname_r, self.parameters.fixed_teamname_l)[side])
        return Snapshot(
            text, self.snapshots, time, self._matches, self.mode, self.spell, self.score, self.team, side, hidden
        )

    def _whistle(self, time: int, word: str) -> None:
        if goal := _GOAL.match(word):
            word, goals, (left, right) = f"goal_{goal[1]}", int(goal[2]), self.score
            self.score = (max(left, goals), right) if goal[1] == "l" else (left, max(right, goals))
        word = _FOLLOWED_BY.get(word, word)
        if not self._clock.plausible(time):
            return
        if time > self._whistled:
            self._whistled, self._whistles = time, set()
        if time == self._whistled and word not in self._whistles and without_side(word) in MODES:
            self._whistles.add(word)
            self._enter(word)

    def _enter(self, mode: str) -> None:
        self.mode = mode
        self.spell += 1
        self.age = self._rolling = 0
