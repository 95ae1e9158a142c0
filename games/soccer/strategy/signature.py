"""A soccer team's style: its shape, marking, running and looking. Uniform numbers play no part."""

import math

import numpy as np

from ....models.action import Scene
from ....models.frame import HEADING, PRESENT, VX, VY, Doubles, Floats, X, Y
from ....models.learned.profile import Signature
from ....models.runtime.kernels import compiled
from ..pitch import COLUMNS, GOALIE, HALF_LENGTH, NECK, PLAYERS

OUTFIELD = PLAYERS - 1
LEAST = 7
"""With fewer outfield players a team has no shape to speak of."""
SPOTS = np.array([(x, y) for x in range(-50, 51, 20) for y in (-28, -10, 10, 28)], float)
"""The ball's place is given as its nearness to each of these."""
SPOT_REACH = 300.0
"""The squared distance at which that nearness has fallen by a factor of e."""
_ANGLES = np.array([0.5, 15, 45, 75, 120])
EDGES = np.array([[0.02, 0.1, 0.2, 0.3, 0.4], [0.5, 15, 45, 75, 89.5], _ANGLES, _ANGLES, _ANGLES + 8, _ANGLES + 8])
"""The edges of the bins in which each habit is counted."""
SPEED, NECK_ANGLE, BODY_TURN, FACE_TURN, BODY_OFF_BALL, BODY_OFF_DASH = range(len(EDGES))
HABITS, BINS = len(EDGES), EDGES.shape[1] + 1
LEAST_DASH, PLAYER_DECAY = 0.06, 0.4
LOOSEST = 15.0
"""A player's distance from the nearest opponent is cut off here."""
RANKS = (np.outer(np.arange(-1, PLAYERS), np.arange(OUTFIELD)) + OUTFIELD // 2) // (OUTFIELD - 1)
"""For each number of outfield players, which of them in order stands for each of a full team."""
KEEPER_AT, HABITS_AT = 3 * OUTFIELD, 3 * OUTFIELD + 2
"""A style is the outfield's x, y and distance from an opponent, each in rising order, then the goalkeeper's place,
and then the counts of the outfield's habits and of the goalkeeper's."""
STALLED = 0.05
"""Round a slower ball than this, whole teams may stand still for a hundred cycles, which says nothing of style."""


class SoccerSignature(Signature):
    def __init__(self) -> None:
        self._before: Floats | None = None
        nobody = np.zeros((2, PLAYERS, COLUMNS), np.float32)
        _look(nobody, nobody, [0.0] * 4, 0, False)

    def measure(self, scene: Scene, sides: tuple[int, ...]) -> list[tuple[int, Doubles, Doubles]]:
        frame, before, ball = scene.frame, self._before, scene.frame.objects[0].tolist()
        self._before = agents = np.array(frame.agents, np.float32, order="C")
        if frame.mode != "play_on" or before is None or math.hypot(ball[VX], ball[VY]) < STALLED:
            return []
        looks = ((side, _look(agents, before, ball, side, side in scene.chains.values())) for side in sides)
        return [(side, *look) for side, look in looks if look]


def _look(
    agents: Floats, before: Floats, ball: list[float], side: int, attacking: bool
) -> tuple[Doubles, Doubles] | None:
    """The circumstances are what a team's style may rightly depend on: the ball, who has it, and the opponents."""
    context, style = np.zeros(2 * len(SPOTS) + 7), np.zeros(HABITS_AT + 2 * HABITS * BINS)
    x, y, places = (1 - 2 * side) * ball[X], (1 - 2 * side) * ball[Y], np.zeros((3, PLAYERS))
    count, line, front = _measure(agents, before, side, x, y, attacking - 0.5, places, np.zeros(HABITS), context, style)
    if count < LEAST:
        return None
    context[-7:] = x / 15, y / 15, line / 15, front / 15, math.hypot(ball[VX], ball[VY]), attacking, 10.0
    style[:KEEPER_AT] = np.sort(places[:, :count]).take(RANKS[count], axis=1).ravel() / 10
    style[HABITS_AT : HABITS_AT + HABITS * BINS] *= 3 / count
    return context, style


@compiled(error_model="numpy")
def _measure(
    agents: Floats,
    before: Floats,
    side: int,
    ball_x: float,
    ball_y: float,
    possession: float,
    places: Doubles,
    habits: Doubles,
    context: Doubles,
    style: Doubles,
) -> tuple[int, float, float]:
    """Returns how many outfield players are in `places`, and the x of the deepest and the highest opponent."""
    forward, count, line, front = 1.0 - 2.0 * side, 0, -HALF_LENGTH, HALF_LENGTH
    for spot in range(len(SPOTS)):
        dx, dy = ball_x - SPOTS[spot, 0], ball_y - SPOTS[spot, 1]
        context[2 * spot] = nearness = math.exp(-(dx * dx + dy * dy) / SPOT_REACH)
        context[2 * spot + 1] = nearness * possession
    team, was, others = agents[side], before[side], agents[1 - side]
    for row in range(PLAYERS):
        if others[row, PRESENT] and not others[row, GOALIE]:
            line, front = max(line, forward * others[row, X]), min(front, forward * others[row, X])
        if not team[row, PRESENT]:
            continue
        x, y, gap, first = forward * team[row, X], forward * team[row, Y], LOOSEST, HABITS_AT
        if team[row, GOALIE]:
            style[KEEPER_AT], style[KEEPER_AT + 1], first = x / 5, y / 5, HABITS_AT + HABITS * BINS
        else:
            for other in range(PLAYERS):
                dx, dy = forward * others[other, X] - x, forward * others[other, Y] - y
                gap = min(gap, math.sqrt(dx * dx + dy * dy)) if others[other, PRESENT] else gap
            places[0, count], places[1, count], places[2, count] = x, y, gap
            count += 1
        vx, vy, body = team[row, VX], team[row, VY], team[row, HEADING] + 180.0 * side
        dash_x, dash_y = forward * (vx - PLAYER_DECAY * was[row, VX]), forward * (vy - PLAYER_DECAY * was[row, VY])
        habits[SPEED], habits[NECK_ANGLE] = math.sqrt(vx * vx + vy * vy), team[row, NECK]
        habits[BODY_TURN] = team[row, HEADING] - was[row, HEADING]
        habits[FACE_TURN] = habits[BODY_TURN] + team[row, NECK] - was[row, NECK]
        habits[BODY_OFF_BALL] = body - math.degrees(math.atan2(ball_y - y, ball_x - x))
        habits[BODY_OFF_DASH] = body - math.degrees(math.atan2(dash_y, dash_x))
        for habit in range(HABITS - (dash_x * dash_x + dash_y * dash_y <= LEAST_DASH * LEAST_DASH)):
            size, at = abs(habits[habit] - 360.0 * math.floor(habits[habit] / 360.0 + 0.5)), first + habit * BINS
            for edge in range(BINS - 1):
                at += size > EDGES[habit, edge]
            style[at] += 1.0
    return count, line, front
