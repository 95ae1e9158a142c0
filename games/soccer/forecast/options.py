"""The passes that are open to the player on the ball: to feet, just ahead of a team-mate, and through the defence."""

import math

import numpy as np

from ....models.runtime.kernels import compiled
from .races import (
    AHEAD_X,
    AHEAD_Y,
    FACE,
    PRESENT,
    ROLLED,
    WIDE,
    Table,
    X,
    Y,
    bearing,
    clip,
    length,
    margin,
    nearest,
    on_pitch,
    pass_steps,
    shot_margin,
    turn,
    worth,
)

DIRECT, LEADING, THROUGH, LEADING_OPEN, THROUGH_OPEN, VALUE, BEST_X, BEST_Y, BEST_MARGIN, BEST_SPEED = range(10)
SPEED, WATCHED, SHOT, ONWARD = range(10, 14)
"""For each team-mate: the best margin of each kind of pass and how many are open; the worth of the best pass, with
where it ends, its margin and its speed; the speed of the pass to feet; the angle from the passer's face to the
nearest open pass; the margin of a shot on receiving; and the worth of the best pass on from there."""
COLUMNS = 14

_AROUND = [(radius, angle, LEADING) for radius in (2.0, 4.2) for angle in range(0, 360, 45)]
_BEYOND = [(radius, angle, THROUGH) for radius in (7.0, 11.0, 16.0, 23.0) for angle in range(-40, 41, 20)]
TARGETS = np.array(
    [
        (radius * math.cos(math.radians(angle)), radius * math.sin(math.radians(angle)), radius, kind)
        for radius, angle, kind in [(0.0, 0, DIRECT), *_AROUND, *_BEYOND]
    ]
)
RISK = 12.0
"""The worth that a pass loses for each metre that it lacks of being safe."""
RANGE = 42.0
HOPELESS = -100.0


@compiled()
def pass_options(own: Table, opponents: Table, passer: int, x: float, y: float, offside: float) -> Table:
    """[row, column] for a ball at x, y."""
    options = np.zeros((len(own), COLUMNS))
    for row in range(len(own)):
        option = options[row]
        option[DIRECT] = option[LEADING] = option[THROUGH] = option[BEST_MARGIN] = option[SHOT] = -WIDE
        option[VALUE] = option[ONWARD] = HOPELESS
        option[BEST_X], option[BEST_Y], option[WATCHED] = own[row, X], own[row, Y], 180.0
        if own[row, PRESENT] and row != passer and length(own[row, X] - x, own[row, Y] - y) < RANGE:
            _try_targets(option, own, opponents, row, x, y, own[passer, FACE])
            option[VALUE] -= RISK * clip(own[row, X] - offside, 0.0, 3.0)
            option[SHOT] = shot_margin(opponents, option[BEST_X], option[BEST_Y])
            if option[BEST_MARGIN] > -2.0:
                option[ONWARD] = _onward(own, opponents, row, option[BEST_X], option[BEST_Y], offside)
    return options


@compiled()
def _try_targets(option: Table, own: Table, opponents: Table, row: int, x: float, y: float, face: float) -> None:
    for target in range(len(TARGETS)):
        dx, dy, run, kind = TARGETS[target, 0], TARGETS[target, 1], TARGETS[target, 2], int(TARGETS[target, 3])
        to_x, to_y = own[row, X] + dx, own[row, Y] + dy
        distance = length(to_x - x, to_y - y)
        if kind != DIRECT and (on_pitch(to_x, to_y) < 1.5 or not 3.0 < distance < RANGE):
            continue
        if kind == THROUGH and (own[row, X] < -5.0 or to_x < x - 5.0 or nearest(own, to_x, to_y)[0] != row):
            continue
        facing = dx * own[row, AHEAD_X] + dy * own[row, AHEAD_Y] >= 0.9 * run
        steps = pass_steps(distance, max(3, int(run + (1.0 if facing else 2.5))))
        spare = margin(opponents, x, y, to_x, to_y, steps)
        option[kind] = max(option[kind], spare)
        if kind == DIRECT:
            option[SPEED] = distance / ROLLED[steps]
        else:
            option[LEADING_OPEN if kind == LEADING else THROUGH_OPEN] += clip(0.5 + spare / 2, 0.0, 1.0)
        if spare > -0.5:
            option[WATCHED] = min(option[WATCHED], abs(turn(face, bearing(to_x - x, to_y - y))))
        value = worth(to_x, to_y) + RISK * min(spare, 0.0)
        if value > option[VALUE]:
            option[VALUE], option[BEST_X], option[BEST_Y] = value, to_x, to_y
            option[BEST_MARGIN], option[BEST_SPEED] = spare, distance / ROLLED[steps]


@compiled()
def _onward(own: Table, opponents: Table, row: int, x: float, y: float, offside: float) -> float:
    best = worth(x, y)
    for mate in range(len(own)):
        to_x, to_y = own[mate, X], own[mate, Y]
        distance = length(to_x - x, to_y - y)
        if own[mate, PRESENT] and mate != row and distance < 35.0 and to_x < max(offside, x) + 0.5:
            value = worth(to_x, to_y)
            if value > best:
                spare = margin(opponents, x, y, to_x, to_y, pass_steps(distance, max(3, int(distance / 3))))
                best = max(best, value + RISK * min(spare, 0.0))
    return best
