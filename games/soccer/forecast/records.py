"""The records that the forecast's kernels share, and how those kernels are compiled."""

import tomllib
from pathlib import Path

import numpy as np
from numba.extending import register_jitable

from ....models.runtime.kernels import compiled
from ..detector.modes import BREAK
from ..pitch import PLAYERS

kernel = compiled(error_model="numpy")
"""For a function that Python calls. None calls another, since numba would compile the inner one twice."""
inner = register_jitable(error_model="numpy")

PAST = 8
"""The frames that are remembered."""
GRID = 9, 5
"""The places of the ball, along and across the pitch, for which each player's usual place is kept."""

FEATURES = tomllib.loads(Path(__file__).with_name("features.toml").read_text(encoding="utf-8"))
PLAYER_FEATURES = np.dtype([(name, "f4") for name in FEATURES["player"]])
STATE_FEATURES = np.dtype([(name, "f4") for name in FEATURES["state"]])


def _floats(names: str) -> list[tuple[str, str]]:
    return [(name, "f8") for name in names.split()]


BALL = np.dtype(_floats("x y vx vy"))
PLAYER = np.dtype(
    [
        *_floats("x y vx vy present goalie kick tackle"),
        *_floats("body neck face"),  # in degrees; the face is where the head points
        *_floats("body_x body_y"),  # the body's unit vector
        *_floats("wait spare"),  # cycles until the player can kick the rolling ball, and the metres to spare then
        *_floats("soon_x soon_y"),  # where the player should stand when the taker meets the ball
    ]
)
HABIT = np.dtype(
    [
        ("untouched", "f8"),  # frames since the last kick
        ("gave", "f8"),  # whether the holder had the ball from this player
        *_floats("home_x home_y"),  # the mean place, from the team's centre
        *_floats("effort exertion"),  # the mean speed, over a long time and a short one
        *_floats("drift_x drift_y"),  # the mean velocity of late
        *_floats("given received"),  # completed passes
        ("received_from", "f8", PLAYERS),
        ("received_at", "f8", BREAK + 1),  # those that restarted play, by the phase of the restart
    ]
)
"""A player's match so far, in the own side's view."""
USUAL = np.dtype(_floats("x y weight"))
"""Weighted sums of a player's place, with the ball near one point of the GRID."""
ALWAYS, FIRST, SECOND = USUAL_TABLES = range(3)
"""They are kept for all of open play, and for when the player's side is first to the ball and when it is not."""
FORM = np.dtype(
    [
        ("frames", "f8"),  # of open play
        ("territory", "f8"),  # the sum of the ball's x in them
        ("near_goal", "f8"),  # those with the ball near the other goal
        ("momentum", "f8"),  # the ball's mean velocity along the pitch, of late
        *_floats("shots goals passes lost"),
        ("taker", "i8"),  # the row of the first player to the ball
        ("wait", "f8"),  # the cycles that the taker needs
        ("lines", "f8", PAST),  # the offside line that the side faces, newest first
    ]
)
"""A side's match so far, in its own view."""
STORY = np.dtype(
    [
        *_floats("frame time"),  # how many frames have been seen, and the clock
        ("owner", "i8"),  # the side in possession, or -1
        ("phase", "i8"),  # of the play mode, as in `detector.modes`
        *_floats("mode_since holder_since owner_since"),  # the frames in which each last changed
        ("possession_age", "f8"),  # its frames of open play
        ("possession_passes", "f8"),
        *_floats("may_counter from_restart"),  # how it began
    ]
)
"""What the frames alone do not show."""
SITUATION = np.dtype(
    [
        *_floats("forward mirror"),  # the signs that turn the source's x and y into the side's
        *[("taker", "i8"), ("rival", "i8")],  # the rows of each side's first player to the ball
        ("race", "i8"),  # FIRST or SECOND
        ("restart", "i8"),  # the phase of the side's restart, or that of open play
        *_floats("wait x y"),  # in how many cycles the taker meets it, and at what spot
        *_floats("meeting_x meeting_y"),  # where anybody first meets it
        *_floats("offside worth"),  # the line by then, and the spot's worth
        *_floats("dribble_to_goal dribble_forward"),  # their margins
        *_floats("best_value best_onward"),  # the best of each over the team-mates' options
    ]
)
"""One side's view of the present."""
OPTION = np.dtype(
    [
        *_floats("direct leading through"),  # the best margin of each kind of pass
        *_floats("leading_open through_open"),  # how many are open
        ("value", "f8"),  # the best pass's worth, less its risk
        *_floats("x y margin best_speed"),  # where that pass ends, its margin and its speed
        ("speed", "f8"),  # of the pass to feet
        ("watched", "f8"),  # the cosine of the angle from the taker's face to the nearest open pass
        ("shot", "f8"),  # the margin of a shot on receiving
        ("onward", "f8"),  # the worth of the best pass on from there
    ]
)
"""The passes that are open to one team-mate."""
