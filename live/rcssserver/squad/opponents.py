"""Telling the opponents' hidden player types from how they run."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase

from ..hearing.parameters import PlayerType
from ..hearing.protocol import PLAYERS
from ..speaking.notices import Notice
from .sightings import Team

SHORTEST_STEP = 0.1
"""Metres. In a shorter step the snapshot's rounding hides the decay."""
ROUNDING = 1e-4
"""How far a snapshot's six digits can put a velocity from the decay times the step."""
STEPS = 8
"""So many steps in agreement settle a player's type."""

_LETTERS = dict(enumerate(ascii_uppercase))


@dataclass
class _Decay:
    """The least-squares ratio of a player's velocity to the step that he has just made."""

    products: float = 0.0
    squares: float = 0.0
    steps: int = 0


class OpponentTypes:
    """The server moves a player and then multiplies his velocity by his type's decay, after all noise is added.

    So each step shows the decay to four digits, and no two types draw the same one. Steps that fit no decay, as in a
    collision or across a lost snapshot, are left out.

    >>> from .sightings import Sighting
    >>> opponents = OpponentTypes({0: PlayerType(), 1: PlayerType(1, player_decay=0.47)})
    >>> for x in range(10):
    ...     opponents.see({9: Sighting(complex(x, 0), complex(0.47, 0), 0, False, False, False)})
    >>> opponents.known, opponents.notice.text
    ({9: 1}, '(pt --------B--)')
    """

    def __init__(self, types: Mapping[int, PlayerType]) -> None:
        self.known: dict[int, int] = {}
        """Each settled player's type, by shirt number."""
        self.notice: Notice | None = None
        """The same for our players."""
        self._types = types
        self._decays: dict[int, _Decay] = {}
        self._before: Team = {}

    def see(self, team: Team) -> None:
        for number, player in team.items():
            if (before := self._before.get(number)) and abs(step := player.place - before.place) > SHORTEST_STEP:
                self._weigh(number, step, player.velocity)
        self._before = team

    def forget(self, number: int) -> None:
        """This player has been replaced."""
        self.known.pop(number, None)
        self._decays.pop(number, None)

    def _weigh(self, number: int, step: complex, velocity: complex) -> None:
        decay = self._decays.get(number)
        if not decay or abs(velocity - step * decay.products / decay.squares) > 2 * ROUNDING:
            if not any(abs(velocity - step * kind.player_decay) < ROUNDING for kind in self._types.values()):
                return
            decay = self._decays[number] = _Decay()
        decay.products += (velocity * step.conjugate()).real
        decay.squares += abs(step) ** 2
        decay.steps += 1
        if decay.steps >= STEPS and decay.steps.bit_count() == 1:  # at 8, 16, 32 and so on
            ratio = decay.products / decay.squares
            best, *others = sorted(self._types.values(), key=lambda kind: abs(kind.player_decay - ratio))
            if not others or others[0].player_decay != best.player_decay:
                self._settle(number, best.id)

    def _settle(self, number: int, kind: int) -> None:
        """helios-base's players read a letter for each of the eleven: `A` for type 0, and `-` for unknown."""
        self.known[number] = kind
        letters = (_LETTERS.get(self.known.get(n, -1), "-") for n in range(1, PLAYERS + 1))
        self.notice = Notice(f"(pt {''.join(letters)})", f"The player types of {len(self.known)} opponents")
