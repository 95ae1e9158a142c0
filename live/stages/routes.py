"""The stage that says where each side's groups will be, and when."""

import math
from collections.abc import Iterable
from functools import cache

import numpy as np

from ...models.action import Scene
from ...models.frame import PRESENT, VX, VY, Floats, Frame, X, Y
from ...models.grouping import Courses
from ...models.message import SIDES, Message
from .board import Board, Stage

MOMENTS = (0, 5, 10, 20)
"""In samples. Where nothing was learned, agents are expected to keep their velocity, less and less, for this long."""
COASTING = 10.0
"""In samples. How long their velocity lasts."""


class RouteStage(Stage):
    """Says `routes` at each sample, from the board's courses."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def update(self, scene: Scene) -> Iterable[Message]:
        return [self._routes(side, scene.frame) for side in self._board.sides] if self._board.sampled else ()

    def _routes(self, side: int, frame: Frame) -> Message:
        board = self._board
        courses = board.courses[side] or self._coasting(side, frame)
        expected = np.isfinite(courses.agents[:, 0, 0]).tolist()
        party_of = courses.parties or range(len(expected))
        parties: dict[tuple[int, int], list[int]] = {}
        for group in board.groups:
            for member_side, number in group.members:
                if member_side == side and expected[number - 1]:
                    parties.setdefault((group.id, party_of[number - 1]), []).append(number)
        places = courses.agents[[number - 1 for members in parties.values() for number in members]]
        if len(parties) < len(places):
            sizes = np.array([len(members) for members in parties.values()])
            places = np.add.reduceat(places, sizes.cumsum() - sizes) / sizes[:, None, None]
        times = [round(frame.time + ahead, _decimals(board.game.step)) for ahead in courses.ahead]
        message: Message = {
            "type": "routes",
            "side": SIDES[side],
            "groups": [
                {"id": group, "members": members, "route": route}
                for ((group, _), members), route in zip(parties.items(), self._timed(times, places), strict=True)
            ],
            "plans": {plan: round(p, 4) for plan, p in board.plans[side].items()},
        }
        if courses.objects is not None:
            message["objects"] = self._timed(times, courses.objects)
        return message

    def _timed(self, times: list[float], places: Floats) -> list[list[list[float]]]:
        routes = np.zeros((*places.shape[:2], 3))
        routes[..., 1:] = places
        routes.round(self._board.game.decimals, out=routes)[..., 0] = times
        return routes.tolist()

    def _coasting(self, side: int, frame: Frame) -> Courses:
        game, agents = self._board.game, frame.agents[side]
        frames = COASTING * game.grouping.every * -np.expm1(-np.array(MOMENTS, np.float32) / COASTING)
        places = agents[:, None, [X, Y]] + agents[:, None, [VX, VY]] * frames[:, None]
        places[agents[:, PRESENT] == 0] = np.nan
        return Courses(
            [samples * game.grouping.every * game.step for samples in MOMENTS], places, parties=[0] * len(agents)
        )


def moment(time: float, step: float) -> float:
    """A time as messages carry it: whole, if the clock is."""
    return round(time) if step >= 1 and step == int(step) else round(time, _decimals(step))


@cache
def _decimals(step: float) -> int:
    """Enough for a tenth of a frame."""
    return max(0, 1 - math.floor(math.log10(step)))
