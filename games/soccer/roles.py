"""Roles, from where each player has stood relative to the team. Numbers play no part."""

import numpy as np
from numpy.typing import NDArray

from ...models.frame import PRESENT, X, Y
from .inner import inner
from .pitch import CARD, GOALIE, PLAYERS

ROLES = ("GK", "L-FB", "C-FB", "R-FB", "L-MF", "C-MF", "R-MF", "L-FW", "C-FW", "R-FW")
KEEPER, UNPLACED = ROLES.index("GK"), ROLES.index("C-MF")
LEFT, CENTRE, RIGHT = range(3)

_FIELDS = dict(x=float, y=float, frames=int, goalie=bool, role=int, row=int, depth=float, width=float)  # noqa: C408
PLACE = np.dtype(list(_FIELDS.items()), align=True)
"""A player's mean offset from the team's centre, in the team's own view. One who has left the pitch keeps it.

The last three fields are room for `assign`, which lists the outfield players there from the back to the front.
"""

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


@inner
def on_pitch(player: NDArray) -> bool:
    return player[PRESENT] != 0 and player[CARD] < 2


@inner
def observe(places: NDArray, team: NDArray, forward: float) -> None:
    """Add one frame to a team's places. `forward` is 1 for the left team and -1 for the right."""
    x = y = count = 0.0
    for row in range(len(places)):
        if on_pitch(team[row]) and not team[row, GOALIE]:
            # Taking off the known offsets keeps the centre where it was when a player leaves.
            x += forward * team[row, X] - places[row].x
            y += forward * team[row, Y] - places[row].y
            count += 1
    for row in range(len(places)):
        if on_pitch(team[row]):
            place = places[row]
            place.frames += 1
            place.goalie = team[row, GOALIE] != 0
            rate = 1 / min(place.frames, MEMORY)
            place.x += rate * (forward * team[row, X] - x / max(count, 1) - place.x)
            place.y += rate * (forward * team[row, Y] - y / max(count, 1) - place.y)


@inner
def assign(places: NDArray) -> None:
    """Cut the team into three lines by depth, and each line into left, centre and right."""
    count = 0
    for row in range(len(places)):
        place = places[row]
        if place.goalie:
            place.role = KEEPER
        elif place.frames:
            pull = INERTIA * min((place.frames - 1) / SETTLING, 1.0)
            depth, width = place.x + pull * ((place.role - 1) // 3 - 1), place.y + pull * ((place.role - 1) % 3 - 1)
            at = count
            while at and places[at - 1].depth > depth:
                moved = places[at - 1]
                places[at].row, places[at].depth, places[at].width = moved.row, moved.depth, moved.width
                at -= 1
            places[at].row, places[at].depth, places[at].width = row, depth, width
            count += 1
    first = count // PLAYERS  # With no goalie flag, the deepest of eleven keeps goal.
    if first:
        places[places[0].row].role = KEEPER
    middle, front = _cut(places, first, count)
    for at in range(first, count):
        line = (at >= middle) + (at >= front)
        bounds = first, middle, front, count
        places[places[at].row].role = 1 + 3 * line + _lane(places, bounds[line], bounds[line + 1], at)


@inner
def _cut(places: NDArray, first: int, stop: int) -> tuple[int, int]:
    """Where the midfield and the front line begin in the list. Two players are a back and a forward."""
    count = stop - first
    best, cuts = np.inf, (first + count // 2, first + count // 2)
    for middle in range(first + 1, stop - 1):
        for front in range(middle + 1, stop):
            cost, bounds = 0.0, (first, middle, front, stop)
            for line in range(3):
                size, total, squares = bounds[line + 1] - bounds[line], 0.0, 0.0
                for at in range(bounds[line], bounds[line + 1]):
                    total += places[at].depth
                    squares += places[at].depth * places[at].depth
                cost += squares - total * total / size + UNUSUAL * abs(size - USUAL[line] * count)
            if cost < best:
                best, cuts = cost, (middle, front)
    return cuts


@inner
def _lane(places: NDArray, start: int, stop: int, at: int) -> int:
    """The lane of one player of the line that runs from `start` to `stop` in the list."""
    leftmost = rightmost = True
    for other in range(start, stop):
        leftmost &= other == at or places[other].width > places[at].width
        rightmost &= other == at or places[other].width < places[at].width
    if stop - start <= 2 and abs(places[start].width - places[stop - 1].width) < 2 * WIDE:
        return CENTRE
    return LEFT if leftmost else RIGHT if rightmost else CENTRE
