"""What a side of tanks is doing as a whole."""

from collections import Counter
from typing import Any

import numpy as np

from ....models.action import Scene
from ....models.frame import Frame
from ....models.grouping import Group, Strategist
from ..context import Context
from ..layout import FIRE
from ..wording import ACTIVITIES, place
from .bearings import Bearings, living
from .classifier import ATTACKS, bundled
from .motion import FIRING, doing, party
from .movement import EVERY, Movement

SMOOTHING = 0.3
"""The weight of the newest look in the odds."""
CALLED = 0.75
"""A thrust is named once it is this likely."""
HABIT = 30
"""Seconds of battle before habits are named."""


class TankStrategist(Strategist):
    """Plans are called for a side that attacks a goal line on the `passes` map: no others have been learned."""

    def __init__(self) -> None:
        self._classifier = bundled()
        self._movement = Movement()
        self._frame: Frame | None = None
        self._bearings: list[Bearings] = []
        self._attacker: int | None = None
        self._odds = np.array([1 / (6 * [name for name, _ in ATTACKS].count(plan)) for plan, _ in ATTACKS])
        self._plans: dict[str, float] = {}
        self._thrusts: dict[str, float] = {}
        self._last_shots: dict[tuple[int, int], int] = {}
        self._habits: list[dict[str, Any]] = [{}, {}]
        self._mobility = [0.0, 0.0]
        self._looks = 0

    def observe(self, scene: Scene) -> None:
        frame = scene.frame
        if self._frame is None:
            self._bearings = [Bearings.of(frame, side) for side in (0, 1)]
            context = Context.of(frame.context)
            if context.map == "passes" and context.goal_y is not None and context.goal_y < 0:
                self._attacker = context.attacker
        self._frame = frame
        for event in scene.events:
            if event.name == FIRE:
                self._last_shots[event.side, event.agent] = frame.time
        if scene.index % EVERY == 0:
            self._read_habits(frame)
            if self._attacker is not None:
                self._read_plan(frame, self._attacker)

    def plans(self, side: int) -> dict[str, float]:
        return self._plans if side == self._attacker else {}

    def tendencies(self, side: int) -> dict[str, Any]:
        called = [name for name, odds in self._thrusts.items() if odds >= CALLED and side == self._attacker]
        return {"thrust": called[0], **self._habits[side]} if called else self._habits[side]

    def activity(self, side: int, group: Group) -> str | None:
        if (frame := self._frame) is None:
            return None
        tanks = living(frame)[side]
        doings = Counter(
            doing(tanks[number], self._bearings[side], self._firing(frame, side, number))
            for member_side, number in group.members
            if member_side == side and number in tanks
        )
        words = ACTIVITIES.get(max(doings, key=doings.__getitem__, default=""))
        return words and f"{words} in {place(group.centre)}"

    def _firing(self, frame: Frame, side: int, number: int) -> bool:
        return frame.time - self._last_shots.get((side, number), -FIRING) < FIRING

    def _read_plan(self, frame: Frame, side: int) -> None:
        if (features := self._movement.look(frame.agents[side])) is None:
            return
        self._odds += SMOOTHING * (self._classifier.odds(self._classifier.hidden(features)) - self._odds)
        self._plans, self._thrusts = {}, {}
        for (plan, thrust), odds in zip(ATTACKS, self._odds.tolist(), strict=True):
            self._plans[plan] = self._plans.get(plan, 0) + odds
            self._thrusts[thrust] = self._thrusts.get(thrust, 0) + odds

    def _read_habits(self, frame: Frame) -> None:
        self._looks += 1
        for side, tanks in enumerate(living(frame)):
            still = sum(doing(tank, self._bearings[side], False) in ("hold", "entrench") for tank in tanks.values())
            self._mobility[side] += 1 - still / len(tanks) if tanks else 0
            if tanks and self._looks * EVERY > HABIT:
                self._habits[side] = {
                    "posture": "mobile" if self._mobility[side] > self._looks / 2 else "static",
                    "force": "massed" if len(party(min(tanks), tanks)) == len(tanks) else "divided",
                }
