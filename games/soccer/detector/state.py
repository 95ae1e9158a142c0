"""What the detector remembers between frames, as records that its kernels change in place.

A player is one number: 11 x side + row. NOBODY stands for no player and for no side.
"""

import numpy as np
from numpy.typing import NDArray

from ..physics import Physics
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

STATED = (
    *("half_length", "half_width", "goal_half_width", "penalty_area_length", "penalty_area_width"),
    *("ball_decay", "ball_rand", "player_rand", "kickable_min", "kickable_max"),
    *("tackle_dist", "tackle_width", "tackle_exponent"),
)
"""What the kernels take from `Physics`, by its names."""
PHYSICS = _record(
    **dict.fromkeys(STATED, float),
    contact=float,  # the distance between the centres of a player and a ball that touch
    run_speed=float,  # that of a player who chases the ball
    stride_max=float,  # a player who moves further in a cycle was put there
    coasting=float,  # how many times their velocity players slide if they do nothing
)
RUNNING, LEAPING = 0.905, 1.43
"""`run_speed` and `stride_max`, as shares of a player's top speed."""

STATE = _record(
    physics=PHYSICS,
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


def set_physics(state: NDArray, physics: Physics) -> None:
    top = physics.player_speed_max
    derived = physics.player_size + physics.ball_size, RUNNING * top, LEAPING * top, 1 / (1 - physics.player_decay)
    state["physics"] = (*(getattr(physics, name) for name in STATED), *derived)
