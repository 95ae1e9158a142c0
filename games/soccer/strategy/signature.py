"""A soccer team's style: its shape, marking, running and looking. Uniform numbers play no part."""

import math

import numpy as np

from ....models.action import Scene
from ....models.frame import HEADING, PRESENT, VX, VY, Floats, X, Y
from ....models.learned.distance import Doubles
from ....models.learned.profile import Signature
from ....models.runtime.kernels import compiled
from ..pitch import COLUMNS, GOALIE, NECK, PLAYERS

OUTFIELD = PLAYERS - 1
LEAST = 7
"""With fewer outfield players a team has no shape to speak of."""
SPOTS = np.array([(x, y) for x in range(-50, 51, 20) for y in (-28, -10, 10, 28)], float)
"""The ball's place is given as its nearness to each of these."""
SPEEDS = np.array([0.02, 0.1, 0.2, 0.3, 0.4])
ANGLES = np.array([0.5, 15, 45, 75, 120])
NECKS = np.array([0.5, 15, 45, 75, 89.5])
BINS = len(SPEEDS) + 1
HISTOGRAMS = 6
STALLED = 0.05
"""Round a slower ball than this, whole teams may stand still for a hundred cycles, which says nothing of style."""


class SoccerSignature(Signature):
    def __init__(self) -> None:
        self._before: Floats | None = None
        nobody = np.zeros((2, PLAYERS, COLUMNS), np.float32)
        _measure(nobody, nobody, np.zeros((1, 4), np.float32), 0, False)

    def measure(self, scene: Scene, sides: tuple[int, ...]) -> list[tuple[int, Doubles, Doubles]]:
        frame, before = scene.frame, self._before
        self._before = frame.agents
        if frame.mode != "play_on" or before is None or math.hypot(*frame.objects[0, VX : VY + 1]) < STALLED:
            return []
        owners, ball = scene.chains.values(), np.ascontiguousarray(frame.objects)
        taken = {side: _measure(frame.agents, before, ball, side, side in owners) for side in sides}
        return [(side, context, style) for side, (context, style) in taken.items() if len(context)]


@compiled()
def _measure(agents: Floats, before: Floats, objects: Floats, side: int, attacking: bool) -> tuple[Doubles, Doubles]:
    forward = 1.0 - 2.0 * side
    ball_x, ball_y = forward * objects[0, X], forward * objects[0, Y]
    team, others = agents[side], agents[1 - side]
    places, habits = np.empty((3, PLAYERS)), np.zeros((2, HISTOGRAMS, BINS))
    keeper, count = np.zeros(2), 0
    for row in range(PLAYERS):
        player, was = team[row], before[side, row]
        if not player[PRESENT]:
            continue
        x, y = forward * player[X], forward * player[Y]
        if player[GOALIE]:
            keeper[0], keeper[1] = x, y
        else:
            gap = 15.0
            for other in others:
                if other[PRESENT]:
                    gap = min(gap, math.sqrt((other[X] - player[X]) ** 2 + (other[Y] - player[Y]) ** 2))
            places[0, count], places[1, count], places[2, count] = x, y, gap
            count += 1
        body = player[HEADING] + 180.0 * side
        to_ball = math.degrees(math.atan2(ball_y - y, ball_x - x))
        push_x, push_y = forward * (player[VX] - 0.4 * was[VX]), forward * (player[VY] - 0.4 * was[VY])
        counts = habits[int(player[GOALIE] != 0)]
        counts[0, _bin(SPEEDS, math.hypot(player[VX], player[VY]))] += 1
        counts[1, _bin(NECKS, abs(player[NECK]))] += 1
        counts[2, _bin(ANGLES, _apart(player[HEADING], was[HEADING]))] += 1
        counts[3, _bin(ANGLES, _apart(player[HEADING] + player[NECK], was[HEADING] + was[NECK]))] += 1
        counts[4, _bin(ANGLES + 8, _apart(body, to_ball))] += 1
        if math.hypot(push_x, push_y) > 0.06:
            counts[5, _bin(ANGLES + 8, _apart(body, math.degrees(math.atan2(push_y, push_x))))] += 1
    if count < LEAST:
        return np.zeros(0), np.zeros(0)
    style = np.empty(3 * OUTFIELD + 2 + habits.size)
    for axis in range(3):
        ranked = np.sort(places[axis, :count])
        for rank in range(OUTFIELD):
            style[axis * OUTFIELD + rank] = ranked[(rank * (count - 1) + OUTFIELD // 2) // (OUTFIELD - 1)] / 10
    style[3 * OUTFIELD : 3 * OUTFIELD + 2] = keeper / 5
    habits[0] /= count / 3
    style[3 * OUTFIELD + 2 :] = habits.ravel()
    return _context(others, forward, ball_x, ball_y, math.hypot(objects[0, VX], objects[0, VY]), attacking), style


@compiled()
def _context(others: Floats, forward: float, x: float, y: float, speed: float, attacking: bool) -> Doubles:
    """What a team's style may rightly depend on."""
    context = np.zeros(2 * len(SPOTS) + 7)
    for spot in range(len(SPOTS)):
        nearness = math.exp(-((x - SPOTS[spot, 0]) ** 2 + (y - SPOTS[spot, 1]) ** 2) / 300)
        context[2 * spot], context[2 * spot + 1] = nearness, nearness * (attacking - 0.5)
    line, front = -52.5, 52.5
    for other in others:
        if other[PRESENT] and not other[GOALIE]:
            line, front = max(line, forward * other[X]), min(front, forward * other[X])
    context[-7], context[-6], context[-5], context[-4] = x / 15, y / 15, line / 15, front / 15
    context[-3], context[-2], context[-1] = speed, attacking, 10.0
    return context


@compiled()
def _apart(first: float, second: float) -> float:
    return abs((first - second + 180.0) % 360.0 - 180.0)


@compiled()
def _bin(edges: Doubles, value: float) -> int:
    found = 0
    for edge in edges:
        found += value > edge
    return found
