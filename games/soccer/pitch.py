"""The pitch, the physics and the layout of a soccer frame, at rcssserver's defaults.

A soccer frame has agents [2, 11, 11] and one object, the ball. Its mode is the play mode as logs spell it
(`play_on`, `kick_in_l`, `goal_r`). It holds only what an online coach sees, so angles are whole degrees.
An absent player's row is all zeros.
"""

from ...models.frame import Point

NECK, GOALIE, KICK, TACKLE, CARD = range(6, 11)
"""Soccer's own columns. KICK and TACKLE are the coach's `k` and `t`: attempts. CARD is 1 for yellow, 2 for red."""
COLUMNS = 11
PLAYERS = 11

HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
GOAL_HALF_WIDTH = 7.01
BOX_LENGTH = 16.5
BOX_HALF_WIDTH = 20.16
GOAL_AREA_LENGTH = 5.5
GOAL_AREA_HALF_WIDTH = 9.16
CENTRE_RADIUS = 9.15

BALL_DECAY = 0.94
BALL_SPEED_MAX = 3.0
KICKABLE_MAX = 1.185


def orient(side: int, point: Point) -> Point:
    """In its own view every team attacks towards +x, and its left is -y."""
    return (0.0 - point[0], 0.0 - point[1]) if side else point
