"""Who marks whom. All places are as our players see the pitch, as x + iy: our goal is at x = -52.5."""

from collections.abc import Mapping, Sequence

import numpy as np

from ....games.soccer import pitch
from ....models.frame import PRESENT, Floats, Frame

Places = Mapping[int, complex]
"""By shirt number."""

BACK_LINES = (3, 4, 5)
"""How many a back line can be."""
LINE_DEPTH = 4.0
"""Metres that a back may step up or drop, and still be in the line."""


def own_view(side: int, point: Sequence[float]) -> complex:
    return complex(*pitch.orient(side, (float(point[0]), float(point[1]))))


def players(frame: Frame, side: int, ours: int, spots: Floats | None = None) -> dict[int, complex]:
    """A side's players as the side `ours` sees them: where they are, or at their `spots` [side, row, 2]."""
    rows = np.flatnonzero(frame.agents[side, :, PRESENT]).tolist()
    spots = frame.agents if spots is None else spots
    return {row + 1: own_view(ours, spots[side, row]) for row in rows}


def outfield(frame: Frame, side: int, spots: Floats | None = None) -> dict[int, complex]:
    team = players(frame, side, side, spots)
    return {number: place for number, place in team.items() if not frame.agents[side, number - 1, pitch.GOALIE]}


def back_line(usual: Places) -> set[int]:
    """The deepest outfield players, up to the widest gap.

    >>> sorted(back_line({2: -30, 3: -31, 4: -29, 5: -28, 6: -21, 7: -17, 9: 0}))
    [2, 3, 4, 5]
    """
    order = sorted(usual, key=lambda number: usual[number].real)
    gaps = {count: (usual[order[count]] - usual[order[count - 1]]).real for count in BACK_LINES if count < len(order)}
    return set(order[: max(gaps, key=gaps.__getitem__, default=0)])


def markers(team: Places, backs: set[int], duties: Places) -> list[tuple[int, int]]:
    """Our player and the opponent, for each opponent in turn: the nearest who is free and leaves no hole at the back.

    `duties` holds the place from which each opponent is marked.

    >>> markers({2: -30, 3: -30 + 9j, 6: -10}, {2, 3}, {9: -22, 10: -28 + 9j})
    [(6, 9), (3, 10)]
    """
    line = sum(team[number].real for number in backs) / max(1, len(backs))
    free, marks = dict(team), []
    for opponent, duty in duties.items():
        in_line = abs(duty.real - line) <= LINE_DEPTH
        gaps = {number: abs(place - duty) for number, place in free.items() if in_line or number not in backs}
        if gaps:
            marks.append((marker := min(gaps, key=gaps.__getitem__), opponent))
            del free[marker]
    return marks
