"""One second of battle: driving, seeing and firing, compiled.

The state is [side, row, column]. Its first columns are those of a frame, and the rest are private to the simulator.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.frame import HEADING, PRESENT, VX, VY, X, Y
from ....models.runtime.kernels import compiled
from ..layout import CELL, COLUMNS, COVER, GUN_RANGE, HALF_MAP, HEALTH, NODES, SIGHT_RANGE, TOP_SPEED

Array = NDArray[np.float64]

SPEED, PACE, HALT_WITHIN, RELOAD, LEG, LEGS, NEAREST = range(COLUMNS, COLUMNS + 7)
"""Speed now and as ordered; the range at which it stops to fire; seconds until it can; the waypoint that it heads
for and how many it has; the range of the nearest enemy in sight."""
STATE_COLUMNS = COLUMNS + 7
SAW, LOST, FIRED, WAS_HURT = range(4)
"""Event codes, in the order of `layout.EVENTS`."""

GRAVITY = 9.8
ENGINE = 5.0
"""The acceleration from rest on level ground. It falls to nothing at top speed."""
BRAKES = 5.0
TURN_RATE = 40.0
ARRIVED = 6.0
EYE = 3.0
DIG_SECONDS = 90.0
RELOAD_SECONDS = 6.0
HULL_RADIUS = 2.0
DUG_IN_RADIUS = 0.9
MAX_DAMAGE = 60.0
"""Of a hit dead centre. It falls to nothing at the edge of the target."""


@compiled()
def height_at(heights: Array, x: float, y: float) -> float:
    across = min(max((x + HALF_MAP) / CELL, 0.0), NODES - 1.000001)
    down = min(max((y + HALF_MAP) / CELL, 0.0), NODES - 1.000001)
    column, row = int(across), int(down)
    across, down = across - column, down - row
    north = heights[row, column] * (1 - across) + heights[row, column + 1] * across
    south = heights[row + 1, column] * (1 - across) + heights[row + 1, column + 1] * across
    return north * (1 - down) + south * down


@compiled()
def in_sight(heights: Array, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether the ground stays below the line between two turrets."""
    steps = int(math.hypot(x1 - x0, y1 - y0) / (CELL / 2)) + 1
    first, last = height_at(heights, x0, y0) + EYE, height_at(heights, x1, y1) + EYE
    for step in range(1, steps):
        part = step / steps
        if height_at(heights, x0 + (x1 - x0) * part, y0 + (y1 - y0) * part) > first + (last - first) * part:
            return False
    return True


@compiled()
def spot(tanks: Array, lookouts: Array, heights: Array, seen: NDArray[np.bool_]) -> None:
    """Mark as `seen` each of a side's tanks that a lookout has in sight."""
    for row in range(len(tanks)):
        for post in range(len(lookouts)):
            x0, y0, x1, y1 = lookouts[post, 0], lookouts[post, 1], tanks[row, X], tanks[row, Y]
            if not seen[row] and math.hypot(x1 - x0, y1 - y0) <= SIGHT_RANGE:
                seen[row] = in_sight(heights, x0, y0, x1, y1)


@compiled()
def advance(
    state: Array, routes: Array, sight: NDArray[np.bool_], heights: Array, luck: Array, events: NDArray[np.int64]
) -> int:
    """Play one second, and return how many rows of `events` it filled: code, side, row, the enemy's row.

    `sight` is [blue row, red row]. `luck` is [side, row], uniform in [0, 1).
    """
    for side in range(2):
        for row in range(state.shape[1]):
            tank = state[side, row]
            if tank[HEALTH] > 0:
                _drive(tank, routes[side, row], heights)
            else:
                for column in range(STATE_COLUMNS):
                    tank[column] = 0.0
    return _fire(state, sight, luck, events, _look(state, sight, heights, events))


@compiled()
def _drive(tank: Array, route: Array, heights: Array) -> None:
    wanted = 0.0
    if tank[LEG] < tank[LEGS] and tank[NEAREST] > tank[HALT_WITHIN]:
        dx, dy = route[int(tank[LEG]), 0] - tank[X], route[int(tank[LEG]), 1] - tank[Y]
        distance = math.hypot(dx, dy)
        if distance < ARRIVED + tank[SPEED] / 2:
            tank[LEG] += 1
            wanted = tank[SPEED] if tank[LEG] < tank[LEGS] else 0.0
        else:
            error = (math.degrees(math.atan2(dy, dx)) - tank[HEADING] + 180) % 360 - 180
            turn = min(max(error, -TURN_RATE), TURN_RATE)
            tank[HEADING] = (tank[HEADING] + turn + 180) % 360 - 180
            wanted = min(tank[PACE], distance) if error == turn else 0.0
    cos, sin = math.cos(math.radians(tank[HEADING])), math.sin(math.radians(tank[HEADING]))
    grade = height_at(heights, tank[X] + cos, tank[Y] + sin) - height_at(heights, tank[X], tank[Y])
    fastest = tank[SPEED] + ENGINE * (1 - tank[SPEED] / TOP_SPEED) - GRAVITY * grade
    tank[SPEED] = max(min(wanted, fastest), tank[SPEED] - BRAKES, 0.0)
    tank[VX], tank[VY] = tank[SPEED] * cos, tank[SPEED] * sin
    tank[X] = min(max(tank[X] + tank[VX], -HALF_MAP), HALF_MAP)
    tank[Y] = min(max(tank[Y] + tank[VY], -HALF_MAP), HALF_MAP)
    if tank[SPEED] > 0:
        tank[COVER] = 0.0
    elif tank[NEAREST] > GUN_RANGE:
        tank[COVER] = min(tank[COVER] + 1 / DIG_SECONDS, 1.0)
    tank[NEAREST] = np.inf


@compiled()
def _look(state: Array, sight: NDArray[np.bool_], heights: Array, events: NDArray[np.int64]) -> int:
    count = 0
    for blue_row in range(state.shape[1]):
        for red_row in range(state.shape[1]):
            blue, red = state[0, blue_row], state[1, red_row]
            if not (blue[PRESENT] and red[PRESENT]):
                sight[blue_row, red_row] = False
                continue
            distance = math.sqrt((blue[X] - red[X]) ** 2 + (blue[Y] - red[Y]) ** 2)
            seen = distance <= SIGHT_RANGE and in_sight(heights, blue[X], blue[Y], red[X], red[Y])
            if seen:
                blue[NEAREST], red[NEAREST] = min(blue[NEAREST], distance), min(red[NEAREST], distance)
            if seen != sight[blue_row, red_row]:
                sight[blue_row, red_row] = seen
                count = _note(events, count, SAW if seen else LOST, 0, blue_row, red_row)
                count = _note(events, count, SAW if seen else LOST, 1, red_row, blue_row)
    return count


@compiled()
def _fire(state: Array, sight: NDArray[np.bool_], luck: Array, events: NDArray[np.int64], count: int) -> int:
    """Shots are simultaneous: a tank that is destroyed in this second still fires in it."""
    for side in range(2):
        for row in range(state.shape[1]):
            tank = state[side, row]
            tank[RELOAD] = max(tank[RELOAD] - 1, 0.0)
            if not tank[PRESENT] or tank[RELOAD] > 0 or tank[NEAREST] > GUN_RANGE:
                continue
            target, distance = 0, np.inf
            for other in range(state.shape[1]):
                enemy = state[1 - side, other]
                apart = math.hypot(enemy[X] - tank[X], enemy[Y] - tank[Y])
                if (sight[other, row] if side else sight[row, other]) and apart < distance:
                    target, distance = other, apart
            enemy = state[1 - side, target]
            tank[RELOAD] = RELOAD_SECONDS
            count = _note(events, count, FIRED, side, row, target)
            scatter = (1.0 + 2.5 * distance / GUN_RANGE) * (1 + 0.5 * tank[SPEED] / TOP_SPEED)
            miss = scatter * math.sqrt(-2 * math.log(1 - luck[side, row]))
            radius = HULL_RADIUS + (DUG_IN_RADIUS - HULL_RADIUS) * enemy[COVER]
            if miss < radius and enemy[HEALTH] > 0:
                enemy[HEALTH] = max(enemy[HEALTH] - MAX_DAMAGE * (1 - miss / radius), 0.0)
                count = _note(events, count, WAS_HURT, 1 - side, target, row)
    return count


@compiled()
def _note(events: NDArray[np.int64], count: int, code: int, side: int, row: int, other: int) -> int:
    events[count, 0], events[count, 1], events[count, 2], events[count, 3] = code, side, row, other
    return count + 1
