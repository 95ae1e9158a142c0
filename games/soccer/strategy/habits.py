"""A team's standing tendencies, from fading averages of how it has stood."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from ..pitch import HALF_LENGTH
from .activities import WING
from .stance import Stance

MEMORY = 300
"""Looks after which old ones begin to fade."""
EVIDENCE = 20
"""Looks before a habit is named."""
THIRD = HALF_LENGTH / 3


@dataclass(slots=True)
class Gauge:
    """A fading mean and its word. The word changes only once the mean is `margin` past a boundary."""

    words: Sequence[str]
    boundaries: Sequence[float]
    margin: float
    evidence: int = EVIDENCE
    mean: float = 0.0
    looks: int = 0
    word: str = ""

    def add(self, value: float) -> None:
        self.looks += 1
        self.mean += (value - self.mean) / min(self.looks, MEMORY)
        low, middle, high = (bisect(self.boundaries, self.mean + way * self.margin) for way in (-1, 0, 1))
        if self.looks >= self.evidence and self.word not in self.words[low : high + 1]:
            self.word = self.words[middle]


class Habits:
    def __init__(self) -> None:
        self._lean = Gauge(("left", "balanced", "right"), (-0.25, 0.25), 0.06, evidence=60)
        self._width = Gauge(("centre", ""), (0.35,), 0.05, evidence=60)
        self._line = Gauge(("deep", "medium", "high"), (-22, -16), 0.7)
        self._pressing = Gauge(("high", "medium", "low"), (7, 9), 0.3)
        self._looks = 0
        self._formation = ""
        self._formation_support = 0

    @property
    def words(self) -> dict[str, str]:
        found = {
            "formation": self._formation,
            "flank": self._width.word or self._lean.word,
            "line": self._line.word,
            "pressing": self._pressing.word,
        }
        return {name: word for name, word in found.items() if word}

    def observe(self, stance: Stance, roles: Sequence[str]) -> None:
        if stance.setting or not stance.players:
            return
        lines = [roles[number - 1][-2:] for number in stance.players]
        self._follow_formation("-".join([str(lines.count(line)) for line in ("FB", "MF", "FW")]))
        x, y = stance.ball
        if stance.attacking:
            if x > 0:
                self._lean.add((y > WING) - (y < -WING))
                self._width.add(abs(y) > WING)
        elif x > -THIRD:
            self._pressing.add(min(stance.pressure, 20))
            if x < THIRD:
                self._line.add(stance.line - 0.6 * x)

    def _follow_formation(self, formation: str) -> None:
        """A formation gains support while it is seen and loses it otherwise. At none, the one now seen takes over."""
        if formation == self._formation:
            self._formation_support = min(self._formation_support + 1, 3 * EVIDENCE)
        elif self._formation_support > 0:
            self._formation_support -= 1
        elif self._looks >= EVIDENCE:
            self._formation, self._formation_support = formation, EVIDENCE
        self._looks += 1
