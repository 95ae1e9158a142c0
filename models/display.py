"""How the live views and the scouting report speak of one game."""

from collections.abc import Sequence
from typing import NamedTuple

from .action import Action
from .frame import Doubles, Frame, Point


class Standing(NamedTuple):
    """How a match stands, beyond its clock and its score."""

    mode: str = ""
    began: bool = False
    """Whether the match has been followed from its start."""
    period: int = 0
    """Which half or round this is, from 1, or 0 if that is not known."""
    stage: str = ""
    """The period in words, such as `2nd half`."""
    phase: str = ""
    """The mode in words, such as `Corner kick`."""
    side: int | None = None
    """Whose phase it is."""
    tiebreak: tuple[int, int] | None = None
    """The score of a tie-break, such as a shoot-out."""
    over: bool = False
    winner: int | None = None
    """None in a match that is over means a draw."""


class Headings(NamedTuple):
    """The three questions on the report's first page."""

    scoring: str = "How their attacks succeed"
    conceding: str = "How attacks on them succeed"
    losing: str = "Where their attacks break down"


class Display:
    """A game's words and judgements for people. Subclass it, and return it from `Game.display`.

    >>> Display().verdict(Standing(over=True, winner=1), ("Blue", "Red"))
    'Red won'
    """

    point = ""
    """What the score counts, such as `goal`. Empty if it counts nothing in particular."""
    clock = "time"
    """What a reading of the clock is called."""
    agent = "unit"
    object = ""
    """What the sides contend for, such as `ball`. With one, the report shows a team's shape round it."""
    length = ""
    """The unit of length, such as `m`."""
    tiebreak = "tie-break"
    headings = Headings()
    rear: float | None = None
    """The x of the end that a side defends, in its own view, if it holds a `line` in front of it."""

    def standing(self, frame: Frame, before: Standing | None) -> Standing:
        """Asked in the first frame that is seen, with None, and whenever the mode changes."""
        phase = "" if frame.mode == "play_on" else frame.mode.replace("_", " ")
        return Standing(frame.mode, before.began if before else frame.time <= 1, phase=phase)

    def follow(self, frame: Frame, before: Standing | None) -> Standing:
        """The standing after one more frame."""
        return before if before and before.mode == frame.mode else self.standing(frame, before)

    def verdict(self, standing: Standing, teams: Sequence[str]) -> str:
        """The result in words, or empty if the match is not over."""
        if not standing.over:
            return ""
        words = "A draw" if standing.winner is None else f"{teams[standing.winner]} won"
        if standing.tiebreak and standing.winner is not None:
            words += f" the {self.tiebreak} {max(standing.tiebreak)}\N{EN DASH}{min(standing.tiebreak)}"
        return words

    def area(self, point: Point) -> str:
        """Where a point of a team's own view is, such as `on their left wing`. Empty uses `describe_place`."""
        return ""

    def is_loss(self, action: Action) -> bool:
        """Whether an action hands the initiative to the other side."""
        return False

    def line(self, xs: Doubles) -> Doubles:
        """The x of a side's last line in each frame, from its agents' x [frame, row]. An absent agent's is NaN."""
        raise NotImplementedError
