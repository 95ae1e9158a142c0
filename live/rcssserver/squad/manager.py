"""The work that a team's own coach would do, for a team whose only coach is playtell."""

import re

from ..hearing.match_state import MatchState
from .bench import Bench
from .opponents import OpponentTypes
from .sightings import Team, teams_in
from .stamina import Stamina

ASK_AGAIN = 10
"""Snapshots after which a change that the server has not confirmed is asked for again."""
SPENT = 7000.0
"""A player with less stamina than this left in the half is spent before long, and the next stoppage may be far off."""
SPENDING = 45.0
"""Stamina that such a player uses in a cycle. One who can last out the match at this rate stays on."""

_CHANGE = re.compile(rb"\((?:ok )?change_player_type (1[01]|[1-9])(?: (\d{1,3}))?\)$")


class Manager:
    """It runs beside the socket, so it works while recognition is loading or has failed."""

    def __init__(self, situation: MatchState, substitutes: bool = True) -> None:
        """Without `substitutes` it leaves our players' types alone."""
        self.bench = Bench(situation)
        self.opponents = OpponentTypes(situation.player_types)
        self.stamina: dict[int, Stamina] = {}
        """By shirt number."""
        self._situation, self.substitutes = situation, substitutes
        self._ours: Team = {}
        self._asked = -ASK_AGAIN

    def hear(self, text: bytes) -> None:
        """Any message but a snapshot."""
        if change := _CHANGE.match(text):
            number = int(change[1])
            if change[2] is None:
                self.opponents.forget(number)
            elif self.bench.confirm(number, int(change[2])):
                self.stamina.pop(number, None)
                self._ours.pop(number, None)

    def see(self, snapshot: bytes) -> None:
        situation, parameters = self._situation, self._situation.parameters
        ours, theirs = teams_in(snapshot, situation.team)
        self.opponents.see(theirs)
        if situation.mode == "before_kick_off" and situation.time < parameters.normal_time:
            self.stamina.clear()
        for number in ours.keys() & self._ours.keys():
            if kind := situation.player_types.get(self.bench.type_of(number)):
                stamina = self.stamina.get(number) or self.stamina.setdefault(number, Stamina.fresh(parameters))
                stamina.step(self._ours[number], ours[number], kind, parameters)
        self._ours = ours

    def changes(self) -> list[bytes]:
        """The commands to send now."""
        situation = self._situation
        if not (self.substitutes and situation.stopped) or situation.snapshots - self._asked < ASK_AGAIN:
            return []
        if situation.before_match:
            changes = self.bench.line_up(self._ours)
        else:
            team = {number: player for number, player in self._ours.items() if not (player.goalie or player.sent_off)}
            changes = self.bench.replacements(self._tired(team), [number for number in team if team[number].booked])
        if changes:
            self._asked = situation.snapshots
        return [b"(change_player_type %d %d)" % change for change in changes.items()]

    def _tired(self, team: Team) -> list[int]:
        """The most tired first.

        Half time restores everybody, so nobody is tired before it. The break before extra time does not.
        """
        parameters = self._situation.parameters
        left = parameters.normal_time - self._situation.time
        limit = min(SPENT, SPENDING * left) if left < parameters.half else 0.0
        limit = limit if left else SPENT
        reserves = sorted((stamina.reserve, number) for number, stamina in self.stamina.items() if number in team)
        return [number for reserve, number in reserves if reserve < limit]
