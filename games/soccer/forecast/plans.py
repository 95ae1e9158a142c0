"""Soccer's plans, each defined by what then happens in the possession.

A possession *arrives* when the ball is next level with the other side's box in open play, or is shot.

| For the side with the ball | If it |
|---|---|
| `set_piece` | began with a restart, and arrives within SET_PIECE_CYCLES of open play |
| `counter` | was won in the own half, and arrives within COUNTER_CYCLES of that |
| `wing_attack` | arrives otherwise, wide of the box |
| `central_attack` | arrives otherwise |
| `build_up` | does not arrive |

| For the other side | If it |
|---|---|
| `low_block` | arrives |
| `pressing` | does not, and ends in the half of the side with the ball |
| `mid_block` | does not, and ends in the other half |
"""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ....models.action import Scene
from ....models.frame import X, Y
from ..pitch import BOX_HALF_WIDTH, BOX_LENGTH, HALF_LENGTH

PLANS = ("build_up", "wing_attack", "central_attack", "counter", "set_piece", "pressing", "mid_block", "low_block")
BUILD_UP, WING_ATTACK, CENTRAL_ATTACK, COUNTER, SET_PIECE, PRESSING, MID_BLOCK, LOW_BLOCK = range(len(PLANS))
COUNTER_CYCLES, SET_PIECE_CYCLES = 100.0, 30.0
SHOTS = ("successful_shot", "unsuccessful_shot")


def ball_x(scene: Scene, side: int) -> float:
    """In the side's own view."""
    return (1 - 2 * side) * float(scene.frame.objects[0, X])


def plans_followed(scenes: Sequence[Scene], side: int) -> NDArray[np.int64]:
    """For each scene, the index of the side's plan, or -1 while nobody has possession."""
    shots = {action.index for scene in scenes for action in scene.settled if action.name in SHOTS}
    plans: list[int] = []
    for chain, run in groupby(scenes, lambda scene: next(iter(scene.chains.items()), None)):
        possession = list(run)
        if chain is None:
            plans += [-1] * len(possession)
        elif chain[1] == side:
            plans += _attacks(possession, side, shots)
        else:
            stopped = PRESSING if ball_x(possession[-1], chain[1]) < 0 else MID_BLOCK
            plans += [stopped if plan == BUILD_UP else LOW_BLOCK for plan in _attacks(possession, chain[1], shots)]
    return np.array(plans)


def _attacks(possession: Sequence[Scene], side: int, shots: set[int]) -> list[int]:
    first = possession[0]
    age, plan, plans = sum(not scene.setting for scene in possession), BUILD_UP, []
    for scene in reversed(possession):
        if scene.index in shots or (not scene.setting and ball_x(scene, side) >= HALF_LENGTH - BOX_LENGTH):
            if first.setting and age < SET_PIECE_CYCLES:
                plan = SET_PIECE
            elif not first.setting and ball_x(first, side) < 0 and age < COUNTER_CYCLES:
                plan = COUNTER
            else:
                plan = WING_ATTACK if abs(scene.frame.objects[0, Y]) > BOX_HALF_WIDTH else CENTRAL_ATTACK
        plans.append(plan)
        age -= not scene.setting
    return plans[::-1]
