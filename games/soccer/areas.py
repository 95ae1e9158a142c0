"""The leaves of the position taxonomy. Points are in a team's own view."""

from .pitch import BOX_HALF_WIDTH, BOX_LENGTH, GOAL_AREA_HALF_WIDTH, GOAL_AREA_LENGTH, HALF_LENGTH

THIRD = HALF_LENGTH / 3
BOX_EDGE = HALF_LENGTH - BOX_LENGTH
CORNER = 42.0
MIDFIELD_HALF_WIDTH = 14.0
CENTRE_HALF_WIDTH = 7.0


def area(x: float, y: float) -> str:
    if x < -THIRD:
        if -BOX_HALF_WIDTH <= y <= BOX_HALF_WIDTH:
            return "Own-box" if x <= -BOX_EDGE else "Own-box-front"
        return "Own-left-flank" if y < 0 else "Own-right-flank"
    if x <= THIRD:
        if y < -MIDFIELD_HALF_WIDTH:
            return "High-midfield-left" if x > 0 else "Own-midfield-left"
        if y > MIDFIELD_HALF_WIDTH:
            return "High-midfield-right" if x > 0 else "Own-midfield-right"
        return "High-midfield-centre" if x > 0 else "Own-midfield-centre"
    if y < -BOX_HALF_WIDTH:
        return "Left-corner" if x >= CORNER else "Left-approach"
    if y > BOX_HALF_WIDTH:
        return "Right-corner" if x >= CORNER else "Right-approach"
    if x < BOX_EDGE:
        return "Box-front"
    if abs(y) > GOAL_AREA_HALF_WIDTH:
        return "Box-left" if y < 0 else "Box-right"
    return "Goal-area" if x >= HALF_LENGTH - GOAL_AREA_LENGTH else "Box-centre"


def lane(y: float) -> str:
    if y < -CENTRE_HALF_WIDTH:
        return "Left-wing" if y < -BOX_HALF_WIDTH else "Left-channel"
    if y > CENTRE_HALF_WIDTH:
        return "Right-wing" if y > BOX_HALF_WIDTH else "Right-channel"
    return "Centre"
