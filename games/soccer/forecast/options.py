"""The passes that are open to the taker (to feet, just ahead of a team-mate, through the defence), and what follows.

Each round lists its lanes, has them weighed (`lanes.weigh_lanes`), and reads off the best.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ....models.frame import Floats
from ..pitch import BALL_DECAY, GOAL_HALF_WIDTH, HALF_LENGTH, PLAYERS
from .lanes import ALONG_X, ALONG_Y, LENGTH, MARGIN, ROW, RUN, SPEED, add_lane
from .races import MAX_STEPS, ROLLED, WIDE, clip, length, nearest, on_pitch, worth
from .records import kernel

_AROUND = [(radius, angle) for radius in (2.0, 4.2) for angle in range(0, 360, 45)]
_BEYOND = [(radius, angle) for radius in (7.0, 11.0, 16.0, 23.0) for angle in range(-40, 41, 20)]
RUNS, _ANGLES = np.array([(0.0, 0), *_AROUND, *_BEYOND]).T.copy()
RUNS_X, RUNS_Y = RUNS * np.cos(np.radians(_ANGLES)), RUNS * np.sin(np.radians(_ANGLES))
"""The runs that a receiver could make to a pass: none, a few steps, or into the space ahead."""
STRAIGHT_ON, SETTING_OFF, TURNING_ROUND = 0.9, 1.0, 2.5
"""The cosine within which a run needs no turn, and the cycles that a receiver loses without one and with one."""
THROUGH_RUN = 5.0
"""A longer run than this is to a through pass."""
SHORTEST, RANGE, ONWARD_RANGE = 3.0, 42.0, 35.0
"""The least length of a pass that is not to feet, the greatest of any, and the greatest of the one after it."""
TOUCHLINE_ROOM = 1.5
BEHIND = 5.0
"""A through pass goes to nobody this far inside the own half, and never this far backwards."""
RISK = 12.0
"""The worth that a pass loses for each metre that it lacks of being safe."""
OPEN, NOT_HOPELESS, HOPELESS = -0.5, -2.0, -100.0
"""The margins above which a pass counts as open and as worth following on, and the value of no pass."""
HARDEST_PASS, HARDEST_TRAP, SHOT_SPEED, QUICKEST = 2.9, 2.1, 2.8, 3
_TENTHS = np.arange(10 * (RANGE + 1)) / 10
_FURTHEST = ROLLED * np.minimum(HARDEST_PASS, HARDEST_TRAP / BALL_DECAY ** np.arange(MAX_STEPS + 1))
PASS_STEPS = np.searchsorted(np.maximum.accumulate(_FURTHEST), _TENTHS).clip(QUICKEST, MAX_STEPS)
SHOT_STEPS = np.searchsorted(ROLLED * SHOT_SPEED, _TENTHS).clip(1, MAX_STEPS)
"""For each tenth of a metre, the cycles of the quickest pass that can be both kicked and trapped, and of a shot."""
SHOT_RANGE = 27.0
SHOT_AIMS = np.linspace(-1, 1, 7) * (GOAL_HALF_WIDTH - 0.6)
DRIBBLE, DRIBBLE_STEPS, SPRINT, SPRINT_STEPS = 6.0, 8, 8.0, 10
"""The metres and cycles of a dribble towards the goal, and of one straight ahead."""
LEVEL, FAR_OFFSIDE = 0.5, 3.0
"""A player this far past the offside line may still be played to, and this far is as bad as any."""
SHOT = -1.0
"""Stands for the run in the lane of a shot."""


@kernel
def list_passes(situation: NDArray, own: NDArray, lanes: Floats) -> int:
    """Returns how many lanes there are. The first two are the dribbles."""
    now = situation[0]
    share = DRIBBLE / max(length(HALF_LENGTH - now.x, now.y), 1.0)
    dx, dy = share * (HALF_LENGTH - now.x), -share * now.y
    count = add_lane(lanes, 0, now.x, now.y, dx, dy, DRIBBLE_STEPS, now.taker)
    count = add_lane(lanes, count, now.x, now.y, SPRINT, 0.0, SPRINT_STEPS, now.taker)
    for row in range(PLAYERS):
        mate = own[row]
        if not mate.present or row == now.taker or not length(mate.soon_x - now.x, mate.soon_y - now.y) < RANGE:
            continue
        for index in range(len(RUNS)):
            run, x, y = RUNS[index], mate.soon_x + RUNS_X[index], mate.soon_y + RUNS_Y[index]
            distance = length(x - now.x, y - now.y)
            if run and (on_pitch(x, y) < TOUCHLINE_ROOM or not SHORTEST < distance < RANGE):
                continue
            if run > THROUGH_RUN and (mate.soon_x < -BEHIND or x < now.x - BEHIND or nearest(own, x, y)[0] != row):
                continue
            facing = RUNS_X[index] * mate.body_x + RUNS_Y[index] * mate.body_y >= STRAIGHT_ON * run
            steps = max(PASS_STEPS[int(10.0 * distance + 0.5)], int(run + (SETTING_OFF if facing else TURNING_ROUND)))
            lanes[RUN, count] = run
            count = add_lane(lanes, count, now.x, now.y, x - now.x, y - now.y, steps, row)
    return count


@kernel
def choose_passes(situation: NDArray, own: NDArray, lanes: Floats, count: int, options: NDArray) -> int:
    """Fill each team-mate's option, then list the shots and passes that could follow, and the taker's own shots."""
    now = situation[0]
    now.dribble_to_goal, now.dribble_forward = lanes[MARGIN, 0], lanes[MARGIN, 1]
    face = math.radians(own[now.taker].face)
    face_x, face_y = math.cos(face), math.sin(face)
    for row in range(PLAYERS):
        option = options[row]
        option.direct = option.leading = option.through = option.margin = option.shot = -WIDE
        option.value = option.onward = HOPELESS
        option.leading_open = option.through_open = option.speed = option.best_speed = 0.0
        option.x, option.y, option.watched = own[row].soon_x, own[row].soon_y, -1.0
    options[now.taker].x, options[now.taker].y = now.x, now.y
    for lane in range(2, count):
        row, run, spare = int(lanes[ROW, lane]), lanes[RUN, lane], 1.0 * lanes[MARGIN, lane]
        option, ux, uy = options[row], lanes[ALONG_X, lane], lanes[ALONG_Y, lane]
        if run > THROUGH_RUN:
            option.through = max(option.through, spare)
            option.through_open += clip(0.5 + spare / 2.0, 0.0, 1.0)
        elif run:
            option.leading = max(option.leading, spare)
            option.leading_open += clip(0.5 + spare / 2.0, 0.0, 1.0)
        else:
            option.direct, option.speed = spare, lanes[SPEED, lane]
        option.watched = max(option.watched, ux * face_x + uy * face_y - 2.0 * (spare <= OPEN))
        x, y = now.x + ux * lanes[LENGTH, lane], now.y + uy * lanes[LENGTH, lane]
        value = worth(x, y) + RISK * (min(spare, 0.0) - clip(own[row].soon_x - now.offside, 0.0, FAR_OFFSIDE))
        if value > option.value:
            option.value, option.x, option.y, option.margin, option.best_speed = value, x, y, spare, lanes[SPEED, lane]
    count = 0
    for row in range(PLAYERS):
        option, x, y = options[row], options[row].x, options[row].y
        if (option.speed or row == now.taker) and length(HALF_LENGTH - x, y) < SHOT_RANGE:
            for aim in range(len(SHOT_AIMS)):
                dx, dy, lanes[RUN, count] = HALF_LENGTH - x, SHOT_AIMS[aim] - y, SHOT
                count = add_lane(lanes, count, x, y, dx, dy, SHOT_STEPS[int(10.0 * length(dx, dy) + 0.5)], row)
        if option.margin > NOT_HOPELESS:
            option.onward = worth(x, y)
            for other in range(PLAYERS):
                mate = own[other]
                dx, dy, lanes[RUN, count] = mate.soon_x - x, mate.soon_y - y, 0.0
                distance, onside = length(dx, dy), mate.soon_x < max(now.offside, x) + LEVEL
                gains = worth(mate.soon_x, mate.soon_y) > option.onward
                if mate.present * (other != row) * (distance < ONWARD_RANGE) * onside * gains:
                    steps = max(PASS_STEPS[int(10.0 * distance + 0.5)], int(distance / 3.0))
                    count = add_lane(lanes, count, x, y, dx, dy, steps, row)
    return count


@kernel
def follow_on(situation: NDArray, lanes: Floats, count: int, options: NDArray) -> None:
    """Read off the second round, and note the best of all options."""
    now = situation[0]
    for lane in range(count):
        option, spare = options[int(lanes[ROW, lane])], 1.0 * lanes[MARGIN, lane]
        if lanes[RUN, lane] == SHOT:
            option.shot = max(option.shot, spare)
        else:
            x = option.x + lanes[ALONG_X, lane] * lanes[LENGTH, lane]
            y = option.y + lanes[ALONG_Y, lane] * lanes[LENGTH, lane]
            option.onward = max(option.onward, worth(x, y) + RISK * min(spare, 0.0))
    now.best_value = now.best_onward = HOPELESS
    for row in range(len(options)):
        option = options[row]
        now.best_value, now.best_onward = max(now.best_value, option.value), max(now.best_onward, option.onward)
