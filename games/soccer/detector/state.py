"""What the detector remembers between frames, as records that its kernels change in place.

A player is one number: 11 x side + row. NOBODY stands for no player and for no side.
"""

import numpy as np
from numpy.typing import NDArray

from ..pitch import PLAYERS
from .modes import BREAK

NOBODY = -1
EVERYBODY = 2 * PLAYERS

EVENTS = ("kick", "tackle", "catch", "dash", "turn")
KICKED, TACKLED, CAUGHT, DASHED, TURNED = range(len(EVENTS))
UNTOUCHED = -1

NAMES = (
    "control_dribble",
    "long_dribble",
    "speed_dribble",
    "attack_support",
    "intercept",
    "pass_to_player",
    "pass_to_space",
    "successful_shot",
    "unsuccessful_shot",
    "miss_intercepted",
    "miss_sideline",
    "miss_goal_line",
    "miss_corner",
    "own_goal",
    "set_up",
)
(
    CONTROL_DRIBBLE,
    LONG_DRIBBLE,
    SPEED_DRIBBLE,
    ATTACK_SUPPORT,
    INTERCEPT,
    PASS_TO_PLAYER,
    PASS_TO_SPACE,
    SUCCESSFUL_SHOT,
    UNSUCCESSFUL_SHOT,
    MISS_INTERCEPTED,
    MISS_SIDELINE,
    MISS_GOAL_LINE,
    MISS_CORNER,
    OWN_GOAL,
    SET_UP,
) = range(len(NAMES))


def _record(**fields: object) -> np.dtype:
    return np.dtype(list(fields.items()), align=True)


MARK = _record(time=int, index=int, x=float, y=float)
"""A place at a moment."""

STATE = _record(
    # The frame before this one.
    ball=MARK,
    ball_vx=float,
    ball_vy=float,
    mode=int,
    frames=int,
    review=int,  # the period in which roles were last assigned
    flagged=bool,  # whether this source has ever shown a kick attempt
    # This frame.
    touch=MARK,  # the ball just before it was touched
    touchers=int,
    deflector=int,  # whose body or hands the ball bounced off
    off_post=bool,
    events=int,
    settled=int,
    underway=int,
    # The possession.
    chain=int,
    side=int,
    setting=int,
    waiting=bool,
    holder=int,
    # The last touch, if one player made it and it is not settled yet.
    kicker=int,
    kind=int,
    kick=MARK,
    aimed=bool,  # whether it has the speed and direction of a shot
    released=bool,  # whether the kicker has plainly parted with the ball
    deflected=int,  # the last player that it bounced off
    rebounded=bool,
    carry=MARK,  # the first of the kicker's run of touches
    receiver=int,  # who is expected to reach it first, of the kicker's side
    arrival=MARK,
    # The last touch, if several players made it.
    sharers=int,  # a bit for each
    shared=MARK,
    attacker=int,  # the side of the latest chain, even if that is closed
)

PLAYER = _record(
    # In the frame before this one.
    present=bool,
    x=float,
    y=float,
    vx=float,
    vy=float,
    heading=float,
    tackling=bool,
    gap=float,  # to the ball
    touched=int,  # how, since then
    # Remembered for longer.
    reach=float,  # the furthest that the ball has been when this player alone kicked it
    stood=MARK,  # at the last touch of the ball
    running=bool,
    run=MARK,
    stride=MARK,  # the run's last quick step
)

ACTION = _record(
    player=int,
    role=int,
    name=int,
    start=int,
    end=int,
    from_x=float,
    from_y=float,
    to_x=float,
    to_y=float,
    target=int,
    chain=int,
    index=int,
    setting=int,
)
ACTIONS_PER_FRAME = 32
"""More than one frame can settle and have under way."""


def new_state() -> NDArray:
    state = np.zeros(1, STATE)
    state["mode"] = 2 * BREAK
    for field in ("side", "attacker", "holder", "kicker", "review"):
        state[field] = NOBODY
    return state
