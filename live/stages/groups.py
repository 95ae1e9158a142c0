"""The stage that keeps the groups up to date."""

from collections.abc import Iterable

import numpy as np

from ...models.action import Scene
from ...models.frame import Doubles, Time
from ...models.grouping import Group
from ...models.message import SIDES, Message
from ..spectral.points import ABSENT
from ..spectral.sampling import Sample, Sampler
from ..spectral.tracking import Tracker
from ..spectral.window import Window
from .board import Board, Stage

JUMP = 3.0
"""An agent that moves this many sigmas between samples was put there."""


class SegmentStage(Stage):
    """Says `segments` at each sample. A break in play ends every group, and the window starts afresh after it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        grouping = board.game.grouping
        self._sampler = Sampler(board.game, grouping)
        self._window = Window(grouping.window, grouping.sigma, grouping.tolerance)
        self._tracker = Tracker(grouping.hold)
        self._jump = JUMP * grouping.sigma
        self._positions: Doubles = np.zeros((0, 2))
        self._members: list[tuple[int, tuple[int, int]]] = []
        """Each agent with its side and number, in the order in which groups list them."""
        self._pairs: dict[tuple[int, int], list[object]] = {}
        """Each member as messages name it. Making thousands of lists a sample would keep the collector busy."""
        self._following = False
        _warm_up()

    def update(self, scene: Scene) -> Iterable[Message]:
        sample = self._sampler.update(scene)
        if sample and len(sample.positions):
            self._following = True
            self._window.push(sample)
            return [self._track(self._window.labels().tolist(), sample.positions, scene.frame.time)]
        if self._following and not scene.playing:
            self._following = False
            self._window.clear()
            return [self._track([ABSENT] * len(self._positions), self._positions, scene.frame.time)]
        return ()

    def _track(self, labels: list[int], positions: Doubles, time: Time) -> Message:
        if (agents := len(positions)) > len(self._positions):
            self._positions = np.concatenate([self._positions, positions[len(self._positions) :]])
            self._members = [(a, self._sampler.member(a)) for a in (*range(0, agents, 2), *range(1, agents, 2))]
            self._pairs = {(side, number): [SIDES[side], number] for _, (side, number) in self._members}
        steps, self._positions = positions - self._positions, positions
        changes = self._tracker.update(labels, (np.hypot(steps[:, 0], steps[:, 1]) > self._jump).tolist())
        self._board.groups = groups = self._groups(time)
        return {
            "type": "segments",
            "groups": [
                {
                    "id": group.id,
                    "members": [self._pairs[member] for member in group.members],
                    "since": group.since,
                    "centre": self._board.game.rounded(group.centre),
                }
                for group in groups
            ],
            "changes": [{"change": kind, "id": group, "other": other} for kind, group, other in changes],
        }

    def _groups(self, time: Time) -> list[Group]:
        since: dict[int, Time] = {group.id: group.since for group in self._board.groups}
        ids = self._tracker.ids
        places = self._positions.view(complex).ravel().tolist()
        members: dict[int, list[tuple[int, int]]] = {group: [] for group in sorted(set(ids) - {ABSENT})}
        sums = dict.fromkeys(members, 0j)
        for agent, member in self._members:
            if (group := ids[agent]) != ABSENT:
                members[group].append(member)
                sums[group] += places[agent]
        return [
            Group(group, own, since.get(group, time), (sums[group].real / len(own), sums[group].imag / len(own)))
            for group, own in members.items()
        ]


def _warm_up() -> None:
    """Load the compiled kernels and the linear algebra before the first frame."""
    window, tracker = Window(2, 1.0), Tracker(2)
    for spread in (6, 1000):
        window.push(Sample(np.random.default_rng(0).uniform(0, spread, (60, 2)), []))
        tracker.update(window.labels().tolist(), [False] * 60)
