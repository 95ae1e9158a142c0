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
from ....models.grouping import Phase
from ....models.learned.plan_lens import Array, Look

MOST_AGENTS = 96
"""Of a larger side, this many are kept, drawn at random."""


@dataclass
class Passage:
    """Consecutive samples of one side."""

    times: Array
    spans: Array
    """The time that each sample stands for."""
    phases: Array
    """In a game with attacks, the `Phase` of each."""
    looks: Look
    enemy: complex
    """The centre of the other side as the match began, in this side's view. NaN if it was never seen."""

    def between(self, start: float, end: float) -> Passage:
        return self.part(slice(np.searchsorted(self.times, start), np.searchsorted(self.times, end, "right")))

    def part(self, kept: slice) -> Passage:
        return Passage(self.times[kept], self.spans[kept], self.phases[kept], self.looks.at(kept), self.enemy)

    def to_notes(self) -> list[Any]:
        looks = [field.view(np.float32) for field in self.looks]
        return [self.times, self.spans, self.phases, looks, [self.enemy.real, self.enemy.imag]]

    @classmethod
    def from_notes(cls, notes: list[Any]) -> Passage:
        times, spans, phases, fields, enemy = notes
        looks = Look(*(field.view(np.complex64) for field in fields[:3]), *fields[3:])
        return cls(times, spans, phases, looks, complex(*enemy))


def follow(game: Game, scenes: Sequence[Scene], side: int) -> Passage:
    """By the same stages as live, so that training sees what a match will show. Only samples of the side are kept."""
    board, attacks = Board(game), game.strategist().attacks
    stages, force = (SampleStage(board), SegmentStage(board)), None
    times, spans, phases, looks, enemy = [], [], [], [], complex(np.nan)
    for scene in scenes:
        for stage in stages:
            stage.update(scene)
        if not board.sampled:
            continue
        phase = attacks.phase(scene, side) if attacks else Phase.UNDER_WAY
        force = force or Force(game, side, attacks.lead if attacks else 0)
        if ((look := force.update(scene.frame, board.groups)).trust == 1).any():
            times.append(scene.frame.time)
            spans.append(force.span)
            phases.append(phase)
            looks.append(look)
        if phase != Phase.UNDER_WAY:
            force = None
        others = scene.frame.agents[1 - side]
        if np.isnan(enemy) and len(others := others[others[:, PRESENT] > 0]):
            enemy = complex(*game.orient(side, tuple(others[:, :2].mean(axis=0))))
    return Passage(np.array(times, float), np.array(spans, float), np.array(phases, np.int8), _stacked(looks), enemy)


def _stacked(looks: Sequence[Look]) -> Look:
    """A side may have gained rows as it went."""
    rows = len(looks[-1].place) if looks else 0
    kept = np.sort(np.random.default_rng(0).permutation(rows)[:MOST_AGENTS])
    fields = np.zeros((len(Look._fields), len(looks), len(kept)), np.complex64)
    for sample, look in enumerate(looks):
        born = kept[kept < len(look.place)]
        fields[:, sample, : len(born)] = look.at(born)
    return Look(*fields[:3].copy(), *fields[3:].real.copy())
