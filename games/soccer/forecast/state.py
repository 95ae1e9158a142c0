"""What is known of a side's situation as a whole. As with candidates, features are only ever added at the end."""

import math

import numpy as np

from ....models.frame import Floats
from ....models.runtime.kernels import compiled
from ..pitch import GOAL_HALF_WIDTH, HALF_LENGTH, KICKABLE_MAX
from . import options as opt
from .candidates import closeness, put
from .races import (
    AHEAD_X,
    AHEAD_Y,
    BODY,
    FACE,
    GOALIE,
    KICK,
    NECK,
    PRESENT,
    ROLLED,
    TACKLE,
    VX,
    VY,
    Table,
    X,
    Y,
    bearing,
    clip,
    crowd,
    length,
    margin,
    nearest,
    on_pitch,
    shot_margin,
    turn,
    worth,
)
from .situation import PAST, Situation, offside_line, winner

WIDTH = 64


@compiled()
def state_features(now: Situation, options: Table, story: Table) -> Floats:
    """`story` is what the frames alone do not show, such as the restart and how the match has gone."""
    features = np.zeros(WIDTH + len(story), np.float32)
    at = put(features, 0, _ball(now))
    at = put(features, at, _holder(now))
    at = put(features, at, _defence(now))
    put(features, at, _prospects(now, options))
    for index in range(len(story)):
        features[WIDTH + index] = story[index]
    return features


@compiled()
def _ball(now: Situation) -> tuple[float, ...]:
    ball, rival = now.ball[0], winner(now.opposing_chase)
    rival_wait = now.opposing_chase[rival, 0]
    rolled = ROLLED[int(min(now.wait, rival_wait))]
    to_goal = length(HALF_LENGTH - now.x, now.y)
    crossing = abs(ball[Y] + ball[VY] * (HALF_LENGTH - ball[X]) / max(ball[VX], 0.01))
    bound_for_goal = ball[X] + ball[VX] * ROLLED[-1] > HALF_LENGTH and crossing < GOAL_HALF_WIDTH + 1
    return (
        now.x,
        now.y,
        ball[X],
        ball[VX],
        ball[VY],
        length(ball[VX], ball[VY]),
        clip(ball[X] - now.ball[PAST - 1, X], -20.0, 20.0),
        min(to_goal, 60.0),
        math.exp(-to_goal / 12),
        max(now.x, 25.0),
        abs(bearing(HALF_LENGTH - now.x, now.y)),
        1.0 * bound_for_goal,
        clip(on_pitch(ball[X] + ball[VX] * rolled, ball[Y] + ball[VY] * rolled), -2.0, 4.0),
        math.log1p(now.wait),
        1.0 * (now.wait == 0),
        1.0 * (now.wait == 1),
        math.log1p(rival_wait),
        clip(rival_wait - now.wait, -8.0, 8.0),
        math.tanh((rival_wait - now.wait + now.own_chase[now.first, 1] - now.opposing_chase[rival, 1]) / 1.5),
        now.opponents[rival, GOALIE],
    )


@compiled()
def _holder(now: Situation) -> tuple[float, ...]:
    past = now.players[:, 0, now.first]
    player = past[0]
    gap = length(now.ball[0, X] - player[X], now.ball[0, Y] - player[Y])
    held = 0.0
    for age in range(PAST):
        if length(now.ball[age, X] - past[age, X], now.ball[age, Y] - past[age, Y]) > KICKABLE_MAX:
            break
        held += 1
    marker, space = nearest(now.opponents, now.x, now.y)
    return (
        min(gap, 2.5),
        held,
        player[KICK],
        past[1, KICK],
        past[:, KICK].sum(),
        player[VX],
        length(player[VX], player[VY]),
        player[AHEAD_X],
        player[AHEAD_Y],
        abs(player[NECK]),
        1.0 * (abs(player[NECK]) >= 89),
        closeness(turn(player[FACE], past[1, FACE]), 20.0),
        closeness(turn(player[BODY], past[1, BODY]), 15.0),
        closeness(turn(player[FACE], bearing(HALF_LENGTH - player[X], -player[Y])), 30.0),
        closeness(turn(player[FACE], bearing(now.ball[0, X] - player[X], now.ball[0, Y] - player[Y])), 30.0),
        math.exp(-space / 3),
        clip(now.opponents[marker, X] - now.x, -4.0, 4.0),
        now.opponents[marker, TACKLE],
    )


@compiled()
def _defence(now: Situation) -> tuple[float, ...]:
    goal_side = in_cone = attackers = forward = retreat = 0.0
    keeper_x, keeper_y = HALF_LENGTH, 0.0
    to_goal = length(HALF_LENGTH - now.x, now.y)
    for row in range(len(now.own)):
        mate, opponent = now.own[row], now.opponents[row]
        attackers += mate[PRESENT] * clip((mate[X] - now.offside + 8) / 6, 0.0, 1.0)
        forward += mate[VX]
        retreat += opponent[VX]
        if opponent[GOALIE]:
            keeper_x, keeper_y = opponent[X], opponent[Y]
        elif opponent[PRESENT]:
            from_goal = length(HALF_LENGTH - opponent[X], opponent[Y])
            goal_side += clip(0.5 + (opponent[X] - now.x) / 4, 0.0, 1.0)
            in_cone += math.exp(-(from_goal + length(opponent[X] - now.x, opponent[Y] - now.y) - to_goal) / 2)
    line = offside_line(now.players[0, 1])
    return (
        line,
        clip(line - now.x, -10.0, 30.0),
        clip(line - offside_line(now.players[PAST - 1, 1]), -8.0, 8.0),
        goal_side,
        in_cone,
        attackers,
        forward,
        retreat,
        max(keeper_x, 35.0),
        keeper_y,
        math.exp(-length(keeper_x - now.x, keeper_y - now.y) / 8),
        crowd(now.opponents, now.x, now.y, 8.0),
        crowd(now.own, now.x, now.y, 15.0),
        crowd(now.opponents, 44.0, 0.0, 15.0),
        crowd(now.own, 44.0, 0.0, 15.0),
    )


@compiled()
def _prospects(now: Situation, options: Table) -> tuple[float, ...]:
    to_goal = max(length(HALF_LENGTH - now.x, now.y), 1.0)
    ux, uy = (HALF_LENGTH - now.x) / to_goal, -now.y / to_goal
    shot, laid_on, open_passes, unmarked = shot_margin(now.opponents, now.x, now.y), -6.0, 0.0, 0.0
    for row in range(len(options)):
        laid_on = max(laid_on, min(options[row, opt.SHOT], options[row, opt.BEST_MARGIN]))
        open_passes += clip(0.5 + options[row, opt.LEADING] / 2, 0.0, 1.0)
        x, y = now.own[row, X], now.own[row, Y]
        if now.own[row, PRESENT] and row != now.first:
            unmarked += math.exp(-length(HALF_LENGTH - x, y) / 15) * min(nearest(now.opponents, x, y)[1], 6.0)
    best = options[:, opt.VALUE].max()
    return (
        shot,
        math.tanh(shot),
        laid_on,
        open_passes,
        unmarked,
        max(best, 0.0),
        clip(best - worth(now.x, now.y), -30.0, 40.0),
        max(options[:, opt.ONWARD].max(), 0.0),
        options[:, opt.THROUGH].max(),
        margin(now.opponents, now.x, now.y, now.x + 6 * ux, now.y + 6 * uy, 8),
        margin(now.opponents, now.x, now.y, now.x + 8, now.y, 10),
    )
