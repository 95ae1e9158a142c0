"""What is kept from each frame: the players, the race for the ball, and each side's habits."""

import math

from numpy.typing import NDArray

from ....models.frame import HEADING, PRESENT, VX, VY, Floats, X, Y
from ..pitch import GOALIE, HALF_LENGTH, HALF_WIDTH, KICK, NECK, PLAYERS, TACKLE
from .races import (
    DRIFT,
    FACING,
    GET_UP,
    GOALIE_REACH,
    MAX_STEPS,
    PLAYER_DECAY,
    REACH,
    ROLLED,
    START,
    TURN,
    clip,
    length,
)
from .records import ALWAYS, FIRST, GRID, PAST, inner, kernel

BALL_RADIUS = 0.085
SPARE_WORTH = 0.1
"""In a race for the ball, a metre to spare counts as this many cycles."""
KICKED_WITHIN = 4.5
"""A kick was not at the ball if the ball is further off than this a cycle later."""
NEAR_GOAL = 25.0
HOME_FRAMES, EFFORT_FRAMES, EXERTION_FRAMES, MOMENTUM_FRAMES, DRIFT_FRAMES = 1000.0, 300.0, 50.0, 25.0, 12.0
"""The frames over which each is averaged."""
FOLLOW_X, FOLLOW_Y = 0.6, 0.3
"""About how far a player moves with each metre of the ball's. Usual places are kept as departures from that."""
LEAD = 3.0
"""Players take their places by where the ball will be in about this many cycles."""


@kernel
def remember(agents: Floats, objects: Floats, players: NDArray, balls: NDArray, forms: NDArray, slot: int) -> None:
    """Put a frame in a slot of the rings `players` and `balls`, and run the race for the ball."""
    ball = balls[slot]
    ball.x, ball.y, ball.vx, ball.vy = objects[0, X], objects[0, Y], objects[0, VX], objects[0, VY]
    for side in range(2):
        form, soonest, last, second_last = forms[side], math.inf, 0.0, 0.0
        for row in range(PLAYERS):
            player, seen = players[slot, side, row], agents[side, row]
            player.x, player.y, player.vx, player.vy = seen[X], seen[Y], seen[VX], seen[VY]
            player.present, player.goalie = seen[PRESENT], seen[GOALIE]
            player.kick, player.tackle = seen[KICK], seen[TACKLE]
            player.body, player.neck = seen[HEADING], seen[NECK]
            player.body_x, player.body_y = math.cos(math.radians(player.body)), math.sin(math.radians(player.body))
            step, slide, player.spare = -1 if player.present else MAX_STEPS, 0.0, -HALF_LENGTH * 20
            while step < MAX_STEPS and player.spare < 0:
                step += 1
                dx = ball.x + ball.vx * ROLLED[step] - player.vx * slide - player.x
                dy = ball.y + ball.vy * ROLLED[step] - player.vy * slide - player.y
                distance = math.sqrt(dx * dx + dy * dy)
                turning = dx * player.body_x + dy * player.body_y <= FACING * distance
                run = max(0.0, step - START - TURN * turning - GET_UP * player.tackle)
                player.spare = BALL_RADIUS + REACH + GOALIE_REACH * player.goalie + run - distance
                slide = DRIFT - (DRIFT - slide) * PLAYER_DECAY
            player.wait = step
            if step - SPARE_WORTH * player.spare < soonest:
                soonest, form.taker, form.wait = step - SPARE_WORTH * player.spare, row, step
            depth = (2.0 * side - 1.0) * player.x
            last, second_last = max(last, depth), max(second_last, min(last, depth))
        lines = forms[1 - side].lines
        for age in range(PAST - 1):
            lines[PAST - 1 - age] = lines[PAST - 2 - age]
        lines[0] = second_last


@kernel
def tally(players: NDArray, balls: NDArray, forms: NDArray, habits: NDArray, usual: NDArray, slot: int) -> None:
    """Add a frame of open play to the habits. `usual` is [side, row, table, along, across]."""
    ball, oldest = balls[slot], balls[(slot + 1) & (PAST - 1)]
    for side in range(2):
        form, forward = forms[side], 1.0 - 2.0 * side
        x, y = forward * ball.x, forward * ball.y
        form.frames += 1.0
        form.territory += x
        form.near_goal += length(HALF_LENGTH - x, y) < NEAR_GOAL
        form.momentum += (forward * ball.vx - form.momentum) / MOMENTUM_FRAMES
        count = centre_x = centre_y = 0.0
        for row in range(PLAYERS):
            player = players[slot, side, row]
            count, centre_x, centre_y = count + player.present, centre_x + player.x, centre_y + player.y
        for row in range(PLAYERS):
            player, habit = players[slot, side, row], habits[side, row]
            if player.present:
                rate = 1.0 / min(form.frames, HOME_FRAMES)
                habit.home_x += rate * (forward * (player.x - centre_x / count) - habit.home_x)
                habit.home_y += rate * (forward * (player.y - centre_y / count) - habit.home_y)
                speed = length(player.vx, player.vy)
                habit.effort += (speed - habit.effort) / EFFORT_FRAMES
                habit.exertion += (speed - habit.exertion) / EXERTION_FRAMES
                habit.drift_x += (forward * player.vx - habit.drift_x) / DRIFT_FRAMES
                habit.drift_y += (forward * player.vy - habit.drift_y) / DRIFT_FRAMES
                kicked = player.kick * (length(player.x - ball.x, player.y - ball.y) < KICKED_WITHIN)
                habit.untouched = (habit.untouched + 1.0) * (1.0 - kicked)
        for table in (ALWAYS, FIRST + (form.wait > forms[1 - side].wait)):
            for corner in range(4):
                along, across, share = grid_corner(x, y, corner)
                for row in range(PLAYERS):
                    player, place = players[slot, side, row], usual[side, row, table, along, across]
                    weight = share * player.present
                    place.x += weight * (forward * player.x - FOLLOW_X * x)
                    place.y += weight * (forward * player.y - FOLLOW_Y * y)
                    place.weight += weight
            x, y = forward * (oldest.x + LEAD * oldest.vx), forward * (oldest.y + LEAD * oldest.vy)


@inner
def grid_corner(x: float, y: float, corner: int) -> tuple[int, int, float]:
    """One of the four points of the grid round a place, and its share of that place."""
    along = clip(0.5 + 0.5 * x / HALF_LENGTH, 0.0, 0.999) * (GRID[0] - 1)
    across = clip(0.5 + 0.5 * y / HALF_WIDTH, 0.0, 0.999) * (GRID[1] - 1)
    column, row = int(along) + (corner & 1), int(across) + (corner >> 1)
    return column, row, (1.0 - abs(along - column)) * (1.0 - abs(across - row))
