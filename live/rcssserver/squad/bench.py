"""Our own player types: who starts as which, and who is replaced."""

from collections import Counter
from collections.abc import Sequence

from ..hearing.match_state import MatchState
from ..hearing.parameters import PlayerType
from ..hearing.protocol import PLAYERS
from .sightings import Team

FASTEST_FIRST = (11, 2, 3, 10, 9, 6, 4, 5, 7, 8, 1)
"""By the league's usual numbers: the striker, the centre backs, the wingers, the holding player, and then the rest."""
SPRINT = 25
"""Types are ranked by how far they run from standing in this many cycles."""
DEFAULT_TYPE = 0
"""The goalie keeps it, since goalies' code is tuned to its reach."""
LEAST_PACE = 0.9
"""A substitute brings a clean card, but a second one is rare: he must be at least this part as fast."""


class Bench:
    """Chooses the changes to ask for. It believes in one only once the server has confirmed it."""

    def __init__(self, situation: MatchState) -> None:
        self.fielded: dict[int, int] = {}
        """Each player's type, by shirt number."""
        self._situation = situation
        self._used: Counter[int] = Counter()
        self._made = 0

    def type_of(self, number: int) -> int:
        return self.fielded.get(number, DEFAULT_TYPE)

    def confirm(self, number: int, kind: int) -> bool:
        """False if this change was known already."""
        if self.fielded.get(number) == kind:
            return False
        if self._situation.time > 0 and number in self.fielded:
            self._used[self.type_of(number)] += 1
            self._made += 1
        self.fielded[number] = kind
        return True

    def line_up(self, team: Team) -> dict[int, int]:
        """The changes that are still to be made before the kick-off."""
        wanted = dict(zip(FASTEST_FIRST, self._ranked(Counter([DEFAULT_TYPE])), strict=False))
        wanted |= {number: DEFAULT_TYPE for number, player in team.items() if player.goalie}
        return {number: kind for number, kind in wanted.items() if number in team and self.fielded.get(number) != kind}

    def replacements(self, tired: Sequence[int], booked: Sequence[int]) -> dict[int, int]:
        """The best types left for these players in turn. The last substitution is kept for one who is tired."""
        taken = self._used + Counter([DEFAULT_TYPE, *self.fielded.values()])
        left = max(0, self._situation.parameters.subs_max - self._made)
        spare = self._ranked(taken)[:left] if tired or booked else []
        changes = {number: spare.pop(0) for number in tired[: len(spare)]}
        for number in booked:
            fast_enough = spare and self.pace(spare[0]) >= LEAST_PACE * self.pace(self.type_of(number))
            if fast_enough and number not in changes and left - len(changes) > 1:
                changes[number] = spare.pop(0)
        return changes

    def pace(self, kind: int) -> float:
        return self._situation.player_types.get(kind, PlayerType()).sprint(
            self._situation.parameters.max_dash_power, SPRINT
        )

    def _ranked(self, taken: Counter[int]) -> list[int]:
        """The types that may still be fielded, fastest first, each as often as it may."""
        kinds = sorted(self._situation.player_types, key=self.pace, reverse=True)
        return [kind for kind in kinds for _ in range(min(self._situation.parameters.pt_max - taken[kind], PLAYERS))]
