"""Roles, from where each player has stood relative to the team. Numbers play no part."""

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from ...models.frame import PRESENT, X, Y
from .pitch import CARD, GOALIE, PLAYERS

ROLES = ("GK", "L-FB", "C-FB", "R-FB", "L-MF", "C-MF", "R-MF", "L-FW", "C-FW", "R-FW")
KEEPER, UNPLACED = ROLES.index("GK"), ROLES.index("C-MF")
LEFT, CENTRE, RIGHT = range(3)

PLACE = np.dtype([("x", "f8"), ("y", "f8"), ("frames", "i8"), ("goalie", "?"), ("role", "i8")], align=True)
"""A player's mean offset from the team's centre, in the team's own view. One who has left the pitch keeps it."""

MEMORY = 1000
"""Frames after which old positions begin to fade."""
SETTLING = 150
"""Frames until a role is held with full inertia."""
INERTIA = 1.5
"""Metres by which a player is taken to stand further towards the present role."""
WIDE = 10.0
"""Metres from the team's centre beyond which one of a line of two is a wide player."""
USUAL = (0.4, 0.3, 0.3)
"""The usual share of backs, midfielders and forwards."""
UNUSUAL = 25.0
"""Square metres of scatter that each player more or fewer than usual in a line must save."""


def new_places() -> NDArray:
    places = np.zeros((2, PLAYERS), PLACE)
    places["role"] = UNPLACED
    return places


@register_jitable
def on_pitch(player: NDArray) -> bool:
    return player[PRESENT] != 0 and player[CARD] < 2


@register_jitable
def observe(places: NDArray, team: NDArray, forward: float) -> None:
    """Add one frame to a team's places. `forward` is 1 for the left team and -1 for the right."""
    x = y = count = 0.0
    for row in range(PLAYERS):
        if on_pitch(team[row]) and not team[row, GOALIE]:
            # Taking off the known offsets keeps the centre where it was when a player leaves.
            x += forward * team[row, X] - places[row].x
            y += forward * team[row, Y] - places[row].y
            count += 1
    for row in range(PLAYERS):
        if on_pitch(team[row]):
            place = places[row]
            place.frames += 1
            place.goalie = team[row, GOALIE] != 0
            rate = 1 / min(place.frames, MEMORY)
            place.x += rate * (forward * team[row, X] - x / max(count, 1) - place.x)
            place.y += rate * (forward * team[row, Y] - y / max(count, 1) - place.y)


@register_jitable
def assign(places: NDArray) -> None:
    """Cut the team into three lines by depth, and each line into left, centre and right."""
    rows = np.empty(PLAYERS, np.int64)
    depths = np.empty(PLAYERS)
    widths = np.empty(PLAYERS)
    count = 0
    for row in range(PLAYERS):
        place = places[row]
        if place.goalie:
            place.role = KEEPER
        elif place.frames:
            pull = INERTIA * min((place.frames - 1) / SETTLING, 1.0)
            depth = place.x + pull * ((place.role - 1) // 3 - 1)
            widths[row] = place.y + pull * ((place.role - 1) % 3 - 1)
            at = count
            while at and depths[at - 1] > depth:
                rows[at], depths[at] = rows[at - 1], depths[at - 1]
                at -= 1
            rows[at], depths[at] = row, depth
            count += 1
    first = 0
    if count == PLAYERS:
        places[rows[0]].role = KEEPER
        first = 1
    middle, front = _cut(depths, first, count)
    for line, (start, stop) in enumerate(((first, middle), (middle, front), (front, count))):
        for at in range(start, stop):
            places[rows[at]].role = 1 + 3 * line + _lane(widths, rows[start:stop], rows[at])


@register_jitable
def _cut(depths: NDArray, first: int, stop: int) -> tuple[int, int]:
    """Where the midfield and the front line begin in the sorted depths. Two players are a back and a forward."""
    count = stop - first
    best, cuts = np.inf, (first + count // 2, first + count // 2)
    for middle in range(first + 1, stop - 1):
        for front in range(middle + 1, stop):
            cost = 0.0
            for line, (start, end) in enumerate(((first, middle), (middle, front), (front, stop))):
                total = squares = 0.0
                for at in range(start, end):
                    total += depths[at]
                    squares += depths[at] * depths[at]
                cost += squares - total * total / (end - start) + UNUSUAL * abs(end - start - USUAL[line] * count)
            if cost < best:
                best, cuts = cost, (middle, front)
    return cuts


@register_jitable
def _lane(widths: NDArray, line: NDArray, row: int) -> int:
    leftmost = rightmost = True
    for other in line:
        leftmost &= other == row or widths[other] > widths[row]
        rightmost &= other == row or widths[other] < widths[row]
    if len(line) == 1 or (len(line) == 2 and abs(widths[line[0]] - widths[line[1]]) < 2 * WIDE):
        return CENTRE
    return LEFT if leftmost else RIGHT if rightmost else CENTRE
