"""The work that a team's own coach would do, for a team whose only coach is playtell."""

import re

from ..hearing.match_state import MatchState
from ..speaking.notices import Notice
from .bench import Bench
from .opponents import OpponentTypes
from .sightings import Team, teams_in

ASK_AGAIN = 10
"""Snapshots after which a change that the server has not confirmed is asked for again."""

_CHANGE = re.compile(rb"\((?:ok )?change_player_type (1[01]|[1-9])(?: (\d{1,3}))?\)$")


class Manager:
    """It runs beside the socket, so it works while recognition is loading or has failed."""

    def __init__(self, situation: MatchState) -> None:
        self.bench = Bench(situation)
        self.opponents = OpponentTypes(situation.player_types)
        self._situation = situation
        self._ours: Team = {}
        self._asked = -ASK_AGAIN

    def hear(self, text: bytes) -> None:
        """Any message but a snapshot."""
        if change := _CHANGE.match(text):
            if change[2] is None:
                self.opponents.forget(int(change[1]))
            else:
                self.bench.confirm(int(change[1]), int(change[2]))

    def see(self, snapshot: bytes) -> None:
        self._ours, theirs = teams_in(snapshot, self._situation.team)
        self.opponents.see(theirs)

    def notice(self) -> Notice | None:
        """What the players should know of the opponents' types."""
        known = self.opponents.known
        return Notice(self.opponents.freeform(), f"The types of {len(known)} opponents") if known else None

    def changes(self) -> list[bytes]:
        """The commands to send now."""
        situation = self._situation
        if situation.snapshots - self._asked < ASK_AGAIN or not (
            situation.time == 0 and situation.mode == "before_kick_off"
        ):
            return []
        if changes := self.bench.line_up(self._ours):
            self._asked = situation.snapshots
        return [b"(change_player_type %d %d)" % change for change in changes.items()]
