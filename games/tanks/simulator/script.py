"""Squads following the steps of their scenario."""

import math
from typing import Protocol

import numpy as np

from ....models.frame import Point
from ..layout import COLOURS, HEALTH
from .physics import Array
from .scenario import Instruction, Squad
from .terrain import Terrain

NEARLY_THERE = 40.0
"""A squad takes its next step when every tank is this near its place, so that it rolls through waypoints."""
PURSUIT_SECONDS = 10
"""How often an attacking squad takes a new bearing on its quarry."""


def slots(formation: str, count: int, spacing: float, centre: Point, direction: Point) -> Array:
    """Places in a formation, from its left to its right, or for a column from its rear to its front."""
    rank = (np.arange(count) - (count - 1) / 2) * spacing
    right, ahead = {
        "line": (rank, 0 * rank),
        "column": (0 * rank, rank),
        "wedge": (rank, -np.abs(rank)),
        "vee": (rank, np.abs(rank)),
        "echelon_left": (rank, -rank),
        "echelon_right": (rank, rank),
    }[formation]
    angle = math.atan2(direction[1], direction[0])
    forward = np.array([math.cos(angle), math.sin(angle)])
    return centre + np.outer(ahead - ahead.mean(), forward) + np.outer(right, (-forward[1], forward[0]))


class Battlefield(Protocol):
    """What a script needs of its battle."""

    time: int
    score: tuple[int, int]
    state: Array
    terrain: Terrain
    scripts: list[Script]

    def steer(self, side: int, row: int, to: Point | None, speed: float = 0.0, halt_within: float = 0.0) -> None: ...

    def jitter(self, count: int) -> Array: ...


class Script:
    """One squad's progress through its steps."""

    def __init__(self, squad: Squad, rows: range) -> None:
        self.squad = squad
        self.side = COLOURS.index(squad.side)
        self.rows = rows
        self.engagement = squad.engagement
        self.released: set[int] = set()
        """Rows that have had an order from outside, and follow the script no longer."""
        self._steps = iter(squad.steps)
        self._step: Instruction | None = None
        self._places: dict[int, Point] = {}
        self._done_at: int | None = None
        self._over = False

    def living(self, battle: Battlefield) -> list[int]:
        health = battle.state[self.side, :, HEALTH].tolist()
        return [row for row in self.rows if health[row] > 0]

    def follow(self, battle: Battlefield) -> None:
        while not self._over and (self._step is None or self._finished(battle, self._step)):
            self._step, self._done_at, self._places = next(self._steps, None), None, {}
            if self._step is None:
                self._over = True
                return
            self.engagement = self._step.engagement or self.engagement
            if self._step.to is not None:
                self._move(battle, self._step, self._step.to)

    def _finished(self, battle: Battlefield, step: Instruction) -> bool:
        done = self._arrived(battle) if step.attack is None else self._pursue(battle, step, step.attack)
        if step.until_lost is not None:
            done = battle.score[1 - self.side] >= step.until_lost
        if done and self._done_at is None:
            self._done_at = battle.time
        return self._done_at is not None and battle.time >= self._done_at + step.wait

    def _arrived(self, battle: Battlefield) -> bool:
        for row, place in self._places.items():
            tank = battle.state[self.side, row].tolist()
            if tank[HEALTH] > 0 and row not in self.released and math.dist(tank[:2], place) > NEARLY_THERE:
                return False
        return True

    def _pursue(self, battle: Battlefield, step: Instruction, name: str) -> bool:
        """Whether the quarry is destroyed."""
        quarry = next(script for script in battle.scripts if script.squad.name == name)
        rows = quarry.living(battle)
        if not rows:
            for row in self._places.keys() - self.released:
                battle.steer(self.side, row, None)
        elif not self._places or battle.time % PURSUIT_SECONDS == 0:
            self._move(battle, step, tuple(battle.state[quarry.side, rows, :2].mean(axis=0)))
        return not rows

    def _move(self, battle: Battlefield, step: Instruction, centre: Point) -> None:
        """Each tank takes the slot on its own side of the squad, at a pace that brings them all there together."""
        rows = [row for row in self.living(battle) if row not in self.released]
        if not rows:
            return
        now = battle.state[self.side, rows, :2]
        dx, dy = centre - now.mean(axis=0)
        order = np.argsort(now @ ((dx, dy) if step.formation == "column" else (-dy, dx)), kind="stable")
        places = slots(step.formation, len(rows), step.spacing, centre, (dx, dy)) + battle.jitter(len(rows))
        distances = np.linalg.norm(places - now[order], axis=1) + 1
        paces = step.speed * np.maximum(distances / distances.max(), 0.5)
        for index, (x, y), pace in zip(order.tolist(), places.tolist(), paces.tolist(), strict=True):
            self._places[rows[index]] = place = battle.terrain.nearest_open((x, y))
            battle.steer(self.side, rows[index], place, pace, step.halt_within)
