"""What a soccer team is doing as a whole: its habits, its attacks and the work of its groups."""

from typing import Any

from ....models.action import Scene
from ....models.grouping import Group, Strategist
from .activities import activity
from .attacks import SoccerAttacks
from .habits import Habits
from .stance import Stance, stances


class SoccerStrategist(Strategist):
    tolerance = 24.0
    hedge = 0.15
    terse = True
    attacks = SoccerAttacks()

    def __init__(self) -> None:
        self._habits = Habits(), Habits()
        self._stances: tuple[Stance, Stance] | None = None
        self._owner: int | None = None

    def sample(self, scene: Scene) -> None:
        self._owner = next(iter(scene.chains.values()), self._owner)
        self._stances = stances(scene, self._owner)
        for side, stance in enumerate(self._stances if self._owner is not None else ()):
            self._habits[side].observe(stance, scene.roles[side])

    def tendencies(self, side: int) -> dict[str, Any]:
        return self._habits[side].words

    def activity(self, side: int, group: Group) -> str | None:
        if self._stances is None:
            return None
        numbers = [number for member, number in group.members if member == side]
        return activity(self._stances[side], numbers, len(group.members) - len(numbers))
