"""Races for the ball under the server's physics. Teams are [row, column] arrays in the attacking side's view."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.runtime.kernels import compiled
from ..pitch import BALL_DECAY, GOAL_HALF_WIDTH, HALF_LENGTH, HALF_WIDTH

Table = NDArray[np.float64]

X, Y, VX, VY, BODY, FACE, NECK, PRESENT, GOALIE, KICK, TACKLE, AHEAD_X, AHEAD_Y = range(13)
"""A player's columns. Angles are in degrees, FACE is where the head points, and AHEAD is the body's unit vector."""
COLUMNS = 13

MAX_STEPS = 50
ROLLED = (1 - BALL_DECAY ** np.arange(MAX_STEPS + 1)) / (1 - BALL_DECAY)
"""How far a ball of speed 1 has rolled after each number of cycles."""
REACH = 1.1
DRIFT = 1.67
"""How far a player of speed 1 slides without dashing."""
START = 0.65
"""The metres that a standing start costs a player, who then runs one a cycle."""
WIDE = 6.0
"""Margins are cut off at this many metres either way."""


@compiled()
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@compiled()
def bearing(dx: float, dy: float) -> float:
    return math.degrees(math.atan2(dy, dx))


@compiled()
def turn(start: float, end: float) -> float:
    """The signed angle from one direction to another."""
    return end - start - 360.0 * np.floor((end - start + 180.0) / 360.0)


@compiled()
def clip(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@compiled()
def worth(x: float, y: float) -> float:
    """How much a team gains by having the ball at a point: ground, and nearness to the goal."""
    return x + max(0.0, 40.0 - length(HALF_LENGTH - x, y))


@compiled(inline="always")
def shortfall(team: Table, row: int, x: float, y: float, steps: int) -> float:
    """The metres by which a player fails to reach a point in time. Negative if there is some to spare."""
    dx, dy = x - team[row, X], y - team[row, Y]
    distance = math.sqrt(dx * dx + dy * dy)
    facing = dx * team[row, AHEAD_X] + dy * team[row, AHEAD_Y] > 0.92 * distance
    delay = START + (0.0 if facing else 1.0) + 5.0 * team[row, TACKLE]
    return distance - REACH - 0.2 * team[row, GOALIE] - max(0.0, steps - delay)


@compiled()
def chase(team: Table, ball: Table) -> Table:
    """For each player, the cycles until the rolling ball can be kicked, and the metres to spare then."""
    result = np.zeros((len(team), 2))
    for row in range(len(team)):
        result[row, 0] = MAX_STEPS
        result[row, 1] = -1000.0
        if not team[row, PRESENT]:
            continue
        for step in range(MAX_STEPS + 1):
            slide = DRIFT * (1.0 - 0.4 ** min(step, 4))
            x = ball[X] + ball[VX] * ROLLED[step] - team[row, VX] * slide
            y = ball[Y] + ball[VY] * ROLLED[step] - team[row, VY] * slide
            spare = 0.085 - shortfall(team, row, x, y, step)
            result[row, 0], result[row, 1] = step, spare
            if spare >= 0:
                break
    return result


@compiled()
def margin(opponents: Table, x: float, y: float, to_x: float, to_y: float, steps: int) -> float:
    """The metres by which the best-placed opponent misses a ball that takes `steps` cycles between two points."""
    distance = max(length(to_x - x, to_y - y), 0.01)
    ux, uy, speed = (to_x - x) / distance, (to_y - y) / distance, distance / ROLLED[steps]
    least = WIDE
    for row in range(len(opponents)):
        dx, dy = opponents[row, X] - x, opponents[row, Y] - y
        along = clip(dx * ux + dy * uy, 0.0, distance)
        if not opponents[row, PRESENT] or length(dx - along * ux, dy - along * uy) - REACH - steps > least:
            continue
        for step in range(1, steps + 1):
            rolled = speed * ROLLED[step]
            least = min(least, shortfall(opponents, row, x + ux * rolled, y + uy * rolled, step))
        if least <= -WIDE:
            return -WIDE
    return least


@compiled()
def pass_steps(distance: float, earliest: int) -> int:
    """The cycles of the quickest pass that can be both kicked and trapped, and that arrives no earlier than asked."""
    for steps in range(earliest, MAX_STEPS):
        speed = distance / ROLLED[steps]
        if speed <= 2.9 and speed * (1 - (1 - BALL_DECAY) * ROLLED[steps]) <= 2.1:
            return steps
    return MAX_STEPS


@compiled()
def shot_margin(opponents: Table, x: float, y: float) -> float:
    """The margin of the best shot from a point."""
    best = -WIDE
    if length(HALF_LENGTH - x, y) < 27:
        for target in range(-3, 4):
            goal_y = target * (GOAL_HALF_WIDTH - 0.6) / 3
            steps = min(np.searchsorted(ROLLED, length(HALF_LENGTH - x, goal_y - y) / 2.8), MAX_STEPS)
            best = max(best, margin(opponents, x, y, HALF_LENGTH, goal_y, max(steps, 1)))
    return best


@compiled()
def nearest(team: Table, x: float, y: float) -> tuple[int, float]:
    """The row of the player nearest to a point, and the distance, up to 60 m."""
    best, least = 0, 3600.0
    for row in range(len(team)):
        square = (team[row, X] - x) ** 2 + (team[row, Y] - y) ** 2
        if team[row, PRESENT] and square < least:
            best, least = row, square
    return best, math.sqrt(least)


@compiled()
def crowd(team: Table, x: float, y: float, radius: float) -> float:
    """A soft count of the players around a point."""
    count = 0.0
    for row in range(len(team)):
        count += team[row, PRESENT] * max(0.0, 1 - ((team[row, X] - x) ** 2 + (team[row, Y] - y) ** 2) / radius**2)
    return count


@compiled()
def on_pitch(x: float, y: float) -> float:
    """The distance to the nearest line, negative outside."""
    return min(HALF_LENGTH - abs(x), HALF_WIDTH - abs(y))


@compiled()
def kick_speed(player: Table, ball: Table, direction: float) -> float:
    """The fastest that one kick can send the ball in a direction."""
    dx, dy = ball[X] - player[X], ball[Y] - player[Y]
    awkward = abs(turn(player[BODY], bearing(dx, dy))) / 180 + clip((length(dx, dy) - 0.385) / 0.7, 0.0, 1.0)
    push = 2.7 * (1 - 0.25 * awkward)
    ux, uy = math.cos(math.radians(direction)), math.sin(math.radians(direction))
    along, across = ball[VX] * ux + ball[VY] * uy, ball[VY] * ux - ball[VX] * uy
    return clip(along + math.sqrt(max(0.0, push * push - across * across)), 0.0, 3.0)
