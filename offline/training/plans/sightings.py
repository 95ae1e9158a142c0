"""What plan learning keeps of a match: a look at the side at each sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....live.stages.board import Board
from ....live.stages.groups import SegmentStage
from ....live.stages.plans.force import Force
from ....live.stages.samples import SampleStage
from ....models.action import Scene
from ....models.frame import PRESENT
from ....models.game import Game
from ....models.learned.plan_lens import Array, Look

MOST_AGENTS = 96
"""Of a larger side, this many are kept, drawn at random."""


@dataclass
class Stretch:
    """Consecutive samples of one side."""

    times: Array
    spans: Array
    """The time that each sample stands for."""
    looks: Look
    enemy: complex
    """The centre of the other side as the match began, in this side's view. NaN if it was never seen."""

    def between(self, start: float, end: float) -> "Stretch":
        kept = slice(np.searchsorted(self.times, start), np.searchsorted(self.times, end, "right"))
        return Stretch(self.times[kept], self.spans[kept], self.looks.at(kept), self.enemy)

    def to_notes(self) -> dict[str, Any]:
        looks = [field.view(np.float32) for field in self.looks]
        return {"times": self.times, "spans": self.spans, "looks": looks, "enemy": [self.enemy.real, self.enemy.imag]}

    @classmethod
    def from_notes(cls, notes: dict[str, Any]) -> "Stretch":
        fields = notes["looks"]
        looks = Look(*(field.view(np.complex64) for field in fields[:3]), *fields[3:])
        return cls(notes["times"], notes["spans"], looks, complex(*notes["enemy"]))


def follow(game: Game, scenes: Sequence[Scene], side: int) -> Stretch:
    """By the same stages as live, so that training sees what a match will show."""
    board, force = Board(game), Force(game, side)
    stages = SampleStage(board), SegmentStage(board)
    rows = len(scenes[-1].frame.agents[side])
    kept = np.sort(np.random.default_rng(0).permutation(rows)[:MOST_AGENTS])
    times, spans, looks, enemy = [], [], [], complex(np.nan)
    for scene in scenes:
        for stage in stages:
            stage.update(scene)
        if not board.sampled:
            continue
        look = force.update(scene.frame, board.groups)
        if (look.trust == 1).any():
            times.append(scene.frame.time)
            spans.append(force.span)
            looks.append(np.pad(look, ((0, 0), (0, rows - len(look.place))))[:, kept])
        others = scene.frame.agents[1 - side]
        if np.isnan(enemy) and len(others := others[others[:, PRESENT] > 0]):
            enemy = complex(*game.orient(side, tuple(others[:, :2].mean(axis=0))))
    fields = np.array(looks, np.complex64).reshape(len(times), len(Look._fields), len(kept)).swapaxes(0, 1)
    stacked = Look(*fields[:3].copy(), *fields[3:].real.copy())
    return Stretch(np.array(times, float), np.array(spans, float), stacked, enemy)
