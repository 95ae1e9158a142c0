"""What a soccer team is doing as a whole: its phase of play, its habits and the work of its groups."""

import math
from typing import Any

from ....models.action import Scene
from ....models.grouping import Group, Strategist
from .activities import activity
from .habits import Habits
from .stance import Stance, stances

PLANS = ("build_up", "wing_attack", "central_attack", "counter", "set_piece", "pressing", "mid_block", "low_block")
EVERY = 5
"""Frames of play between looks."""
FOLLOW = 0.3
"""The weight of the latest look in the plans."""
COUNTER_FRAMES = 60
"""An attack is no counter once the ball has been held for this long."""


class SoccerStrategist(Strategist):
    drift = 0.4
    groups_are_news = False

    def __init__(self) -> None:
        self._plans: list[dict[str, float]] = [{}, {}]
        self._habits = Habits(), Habits()
        self._stances: tuple[Stance, Stance] | None = None
        self._played = 0
        self._owner: int | None = None
        self._won: tuple[int, float] | None = None
        """When and how far up the pitch the side in possession won the ball, if it did so in open play."""

    def observe(self, scene: Scene) -> None:
        if not scene.playing:
            return
        self._played += 1
        if (self._played - 1) % EVERY:
            return
        owner = next(iter(scene.chains.values()), self._owner)
        self._stances = stances(scene, owner)
        if owner is None:
            return
        if scene.setting:
            self._won = None
        elif owner != self._owner:
            self._won = self._played, self._stances[owner].ball[0]
        self._owner = owner
        for side, stance in enumerate(self._stances):
            self._habits[side].observe(stance, scene.roles[side])
            now = self._attacking(stance) if stance.attacking else _defending(stance)
            before = self._plans[side] or now
            self._plans[side] = {plan: FOLLOW * now.get(plan, 0) + (1 - FOLLOW) * before.get(plan, 0) for plan in PLANS}

    def plans(self, side: int) -> dict[str, float]:
        return self._plans[side]

    def tendencies(self, side: int) -> dict[str, Any]:
        return self._habits[side].words

    def activity(self, side: int, group: Group) -> str | None:
        if self._stances is None:
            return None
        numbers = [number for member, number in group.members if member == side]
        return activity(self._stances[side], numbers, len(group.members) - len(numbers))

    def _attacking(self, stance: Stance) -> dict[str, float]:
        if stance.setting:
            return {"set_piece": 1.0}
        x, y = stance.ball
        counter = 0.0
        if self._won and (frames := self._played - self._won[0]) < COUNTER_FRAMES:
            gained = x - self._won[1]
            counter = _above(-self._won[1], -5, 3) * _above(gained, 12, 2) * _above(gained / max(frames, 1), 0.5, 0.08)
        forward, wide = _above(x, 5, 4), _above(abs(y), 16, 3)
        return {
            "counter": counter,
            "build_up": (1 - counter) * (1 - forward),
            "wing_attack": (1 - counter) * forward * wide,
            "central_attack": (1 - counter) * forward * (1 - wide),
        }


def _defending(stance: Stance) -> dict[str, float]:
    low = _above(-stance.line, 32, 2)
    pressing = _above(stance.ball[0], -5, 4) * _above(-stance.pressure, -9, 1.5)
    return {"pressing": (1 - low) * pressing, "mid_block": (1 - low) * (1 - pressing), "low_block": low}


def _above(value: float, level: float, softness: float) -> float:
    """From 0 well below `level` to 1 well above it."""
    return 0.5 + 0.5 * math.tanh((value - level) / (2 * softness))
