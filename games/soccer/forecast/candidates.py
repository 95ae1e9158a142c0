"""What is known of each of a side's players as the next to pass or to receive.

Stored models read features by position, so a new one goes at the end, and none is ever changed or taken out.
"""

import math

import numpy as np

from ....models.frame import Floats
from ....models.runtime.kernels import compiled
from ..pitch import BALL_DECAY, HALF_LENGTH, KICKABLE_MAX
from . import options as opt
from .races import (
    AHEAD_X,
    AHEAD_Y,
    BODY,
    DRIFT,
    FACE,
    GOALIE,
    KICK,
    NECK,
    PRESENT,
    TACKLE,
    VX,
    VY,
    Table,
    X,
    Y,
    bearing,
    clip,
    crowd,
    kick_speed,
    length,
    nearest,
    on_pitch,
    turn,
    worth,
)
from .situation import PAST, Situation

UNTOUCHED, GAVE, HOME_X, HOME_Y, RECEIVED = range(5)
"""A player's record in this match: the frames since the last touch; whether the holder had the ball from this
player; the mean place against the team's centre; and from RECEIVED on, the passes received from each row."""
WIDTH = 92


@compiled()
def closeness(angle: float, scale: float) -> float:
    return math.exp(-abs(angle) / scale)


@compiled(inline="always")
def put(features: Floats, at: int, values: tuple[float, ...]) -> int:
    for index in range(len(values)):
        features[at + index] = values[index]
    return at + len(values)


@compiled()
def candidate_features(now: Situation, options: Table, records: Table) -> Floats:
    features = np.zeros((len(now.own), WIDTH), np.float32)
    for row in range(len(now.own)):
        if now.own[row, PRESENT]:
            at = put(features[row], 0, _place(now, row))
            at = put(features[row], at, _record(now, row, records))
            at = put(features[row], at, _movement(now, row))
            if row != now.first:
                direction = bearing(now.own[row, X] - now.x, now.own[row, Y] - now.y)
                at = put(features[row], at, _lanes(now, row, options))
                at = put(features[row], at, _gaze(now, row, direction, options[row]))
                put(features[row], at, _touches(now, direction, options[row]))
    return features


@compiled()
def _place(now: Situation, row: int) -> tuple[float, ...]:
    x, y = now.own[row, X], now.own[row, Y]
    distance = length(x - now.x, y - now.y)
    nearer = 0.0
    for mate in range(len(now.own)):
        nearer += now.own[mate, PRESENT] * (length(now.own[mate, X] - now.x, now.own[mate, Y] - now.y) < distance)
    return (
        1.0 * (row == now.first),
        now.own[row, GOALIE],
        now.own[row, TACKLE],
        x,
        y,
        clip(x - now.x, -35.0, 35.0),
        clip(y - now.y, -40.0, 40.0),
        min(distance, 50.0),
        math.exp(-distance / 5),
        (x - now.x) / (distance + 0.1),
        min(nearer, 6.0),
        math.exp(-length(HALF_LENGTH - x, y) / 15),
        clip(x - now.offside, -15.0, 3.0),
        clip(now.players[0, 0, row, X] - now.offside, -0.5, 1.0),
        min(on_pitch(x, y), 5.0),
        math.exp(-nearest(now.opponents, x, y)[1] / 4),
        crowd(now.opponents, x, y, 10.0),
        math.exp(-(now.own_chase[row, 0] - now.wait) / 3),
    )


@compiled()
def _record(now: Situation, row: int, records: Table) -> tuple[float, ...]:
    received, given = records[row, RECEIVED:].sum(), records[:, RECEIVED + now.first].sum()
    return (
        math.exp(-records[row, UNTOUCHED] / 3),
        math.exp(-records[row, UNTOUCHED] / 25),
        records[row, GAVE],
        records[row, HOME_X],
        records[row, HOME_Y] * now.mirror,
        abs(records[row, HOME_Y]),
        (received + 2.0) / (records[:, RECEIVED:].sum() + 22.0),
        (records[row, RECEIVED + now.first] + 0.4) / (given + 4.0),
    )


@compiled()
def _movement(now: Situation, row: int) -> tuple[float, ...]:
    """A player who has heard the pass called stops, turns to meet it or starts to run, and watches the ball."""
    player, before, earlier = now.players[0, 0, row], now.players[1, 0, row], now.players[3, 0, row]
    to_ball = bearing(now.ball[0, X] - player[X], now.ball[0, Y] - player[Y])
    ux, uy = math.cos(math.radians(to_ball)), math.sin(math.radians(to_ball))
    speed = length(player[VX], player[VY])
    return (
        player[VX],
        player[VY],
        speed,
        player[VX] * ux + player[VY] * uy,
        speed - length(earlier[VX], earlier[VY]),
        min(length(player[VX] - 0.4 * before[VX], player[VY] - 0.4 * before[VY]), 0.3),
        player[AHEAD_X],
        player[AHEAD_X] * ux + player[AHEAD_Y] * uy,
        closeness(turn(player[BODY], to_ball), 15.0),
        closeness(turn(player[BODY], before[BODY]), 15.0),
        closeness(turn(player[FACE], to_ball), 30.0),
        closeness(turn(before[FACE], to_ball), 30.0),
        closeness(turn(player[FACE], before[FACE]), 20.0),
    )


@compiled()
def _lanes(now: Situation, row: int, options: Table) -> tuple[float, ...]:
    option = options[row]
    better = 0.0
    for mate in range(len(options)):
        better += options[mate, opt.VALUE] > option[opt.VALUE]
    return (
        option[opt.DIRECT],
        math.tanh(option[opt.DIRECT]),
        option[opt.LEADING],
        math.tanh(option[opt.LEADING]),
        option[opt.THROUGH],
        math.tanh(option[opt.THROUGH]),
        math.sqrt(option[opt.LEADING_OPEN]),
        math.sqrt(option[opt.THROUGH_OPEN]),
        clip(option[opt.VALUE] - worth(now.x, now.y), -50.0, 50.0),
        math.exp((option[opt.VALUE] - options[:, opt.VALUE].max()) / 12),
        1 / (1 + better),
        option[opt.BEST_X] - now.own[row, X],
        option[opt.BEST_Y] - now.own[row, Y],
        clip(option[opt.BEST_MARGIN], -3.0, 3.0),
        option[opt.SHOT],
        clip(option[opt.ONWARD] - worth(now.x, now.y), -40.0, 60.0),
        math.exp((option[opt.ONWARD] - options[:, opt.ONWARD].max()) / 12),
    )


@compiled()
def _gaze(now: Situation, row: int, direction: float, option: Table) -> tuple[float, ...]:
    """A passer looks at the receiver first."""
    passer = now.players[:, 0, now.first]
    angles = np.empty(PAST)
    for age in range(PAST):
        mate = now.players[age, 0, row]
        angles[age] = abs(turn(passer[age, FACE], bearing(mate[X] - passer[age, X], mate[Y] - passer[age, Y])))
    player = now.players[0, 0, row]
    resting = bearing(
        player[X] + DRIFT * player[VX] - passer[0, X] - DRIFT * passer[0, VX],
        player[Y] + DRIFT * player[VY] - passer[0, Y] - DRIFT * passer[0, VY],
    )
    wanted_neck = clip(turn(passer[0, BODY], resting), -90.0, 90.0)
    to_best = bearing(option[opt.BEST_X] - now.x, option[opt.BEST_Y] - now.y)
    unseen, attention = float(PAST), 0.0
    for age in range(PAST - 1, -1, -1):
        unseen = age if angles[age] < 35 else unseen
        attention = 0.7 * attention + closeness(angles[age], 30.0)
    return (
        angles[0],
        closeness(angles[0], 25.0),
        closeness(angles[0], 6.0),
        angles[1],
        closeness(angles[1], 20.0),
        angles[2],
        closeness(angles[2], 20.0),
        closeness(angles[3], 30.0),
        min(angles[:3].min(), 90.0),
        min(angles.min(), 90.0),
        unseen,
        attention,
        closeness(wanted_neck - passer[0, NECK], 12.0),
        closeness(turn(passer[0, FACE], to_best), 20.0),
        closeness(option[opt.WATCHED], 12.0),
        abs(turn(passer[0, BODY], direction)),
        closeness(turn(passer[0, BODY], direction), 15.0),
        abs(turn(passer[0, BODY], direction)) - abs(turn(passer[2, BODY], direction)),
    )


@compiled()
def _touches(now: Situation, direction: float, option: Table) -> tuple[float, ...]:
    """A hard pass takes two or three kicks, and the first ones set the ball up along its line."""
    passer, ball = now.players[0, 0, now.first], now.ball
    ux, uy = math.cos(math.radians(direction)), math.sin(math.radians(direction))
    dx, dy = ball[0, X] - passer[X], ball[0, Y] - passer[Y]
    held = 1.0 * (length(dx, dy) <= KICKABLE_MAX)
    kicked, kicked_before = passer[KICK], now.players[1, 0, now.first, KICK]
    push_x, push_y = ball[0, VX] / BALL_DECAY - ball[1, VX], ball[0, VY] / BALL_DECAY - ball[1, VY]
    heading = turn(direction, bearing(ball[0, VX], ball[0, VY]))
    speed = length(ball[0, VX], ball[0, VY])
    fastest = kick_speed(passer, ball[0], direction) if held else _arriving_speed(now, ux, uy)
    to_best = bearing(option[opt.BEST_X] - now.x, option[opt.BEST_Y] - now.y)
    return (
        held * (dx * ux + dy * uy),
        held * abs(dy * ux - dx * uy),
        held * kicked * (dx * ux + dy * uy),
        ball[0, VX] * ux + ball[0, VY] * uy,
        abs(ball[0, VY] * ux - ball[0, VX] * uy),
        held * kicked * math.cos(math.radians(heading)),
        held * kicked * closeness(heading, 25.0) * min(speed, 1.0),
        (1 - held) * closeness(heading, 15.0),
        kicked * clip(push_x * ux + push_y * uy, -3.0, 3.0),
        kicked_before * (ball[1, VX] * ux + ball[1, VY] * uy),
        fastest,
        math.tanh(3 * (fastest - option[opt.SPEED])),
        math.tanh(3 * (fastest - option[opt.BEST_SPEED])),
        option[opt.SPEED],
        held * kicked * closeness(turn(to_best, bearing(ball[0, VX], ball[0, VY])), 25.0),
        held * (math.cos(math.radians(to_best)) * dx + math.sin(math.radians(to_best)) * dy),
        passer[VX] * ux + passer[VY] * uy,
        _covered(now, ux, uy),
    )


@compiled()
def _arriving_speed(now: Situation, ux: float, uy: float) -> float:
    """About the fastest that a first-time kick will send the ball along a unit vector."""
    vx, vy = now.ball[0, VX] * BALL_DECAY**now.wait, now.ball[0, VY] * BALL_DECAY**now.wait
    return clip(vx * ux + vy * uy + math.sqrt(max(0.0, 2.2**2 - (vy * ux - vx * uy) ** 2)), 0.0, 3.0)


@compiled()
def _covered(now: Situation, ux: float, uy: float) -> float:
    """How squarely an opponent near the ball stands in the way along a unit vector."""
    most = 0.0
    for row in range(len(now.opponents)):
        dx, dy = now.opponents[row, X] - now.x, now.opponents[row, Y] - now.y
        if now.opponents[row, PRESENT] and 0 < dx * ux + dy * uy < 6:
            most = max(most, math.exp(-abs(dy * ux - dx * uy) / 1.5))
    return most
