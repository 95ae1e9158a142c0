"""The stage that keeps the groups up to date."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ...models.action import Scene
from ...models.grouping import Group, Grouping
from ...models.message import SIDES, Message, position
from ..spectral.points import ABSENT, Labels
from ..spectral.sampling import Sample, Sampler
from ..spectral.tracking import Tracker
from ..spectral.window import Window
from .board import Board, Stage

MOST_POINTS = 1024
"""With more agents than fit, the window is shortened, so that the time for a sample stays bounded."""
JUMP = 3.0
"""An agent that moves this many sigmas between samples was put there."""


class SegmentStage(Stage):
    """Says `segments` at each sample. A break in play ends every group, and the window starts afresh after it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._grouping = board.game.grouping
        self._sampler = Sampler(board.game, self._grouping)
        self._window: Window | None = None
        self._tracker: Tracker | None = None
        self._positions: NDArray[np.float64] = np.zeros((1, 2))
        _warm_up()

    def update(self, scene: Scene) -> Iterable[Message]:
        sample = self._sampler.update(scene)
        if sample and len(sample.positions):
            self._window = self._window or _new_window(len(sample.positions), self._grouping)
            self._window.push(sample)
            return [self._track(self._window.labels()[-1], sample.positions, scene.frame.time)]
        if self._window and not scene.playing:
            self._window = None
            return [self._track(np.full(len(self._positions), ABSENT), self._positions, scene.frame.time)]
        return ()

    def _track(self, labels: Labels, positions: NDArray[np.float64], time: int) -> Message:
        self._tracker = self._tracker or Tracker(len(labels), self._grouping.hold)
        moved = np.hypot(*(positions - self._positions).T) > JUMP * self._grouping.sigma
        self._positions = positions
        changes = self._tracker.update(labels, moved)
        self._board.groups = groups = self._groups(self._tracker.ids.tolist(), time)
        return {
            "type": "segments",
            "groups": [
                {
                    "id": group.id,
                    "members": [[SIDES[side], number] for side, number in group.members],
                    "since": group.since,
                    "centre": position(group.centre),
                }
                for group in groups
            ],
            "changes": [{"change": kind, "id": group, "other": other} for kind, group, other in changes],
        }

    def _groups(self, ids: list[int], time: int) -> list[Group]:
        since = {group.id: group.since for group in self._board.groups}
        members: dict[int, list[int]] = {}
        for agent in (*range(0, len(ids), 2), *range(1, len(ids), 2)):
            if ids[agent] != ABSENT:
                members.setdefault(ids[agent], []).append(agent)
        x, y = self._positions.T.tolist()
        return [
            Group(
                group,
                [self._sampler.member(agent) for agent in agents],
                since.get(group, time),
                (sum([x[agent] for agent in agents]) / len(agents), sum([y[agent] for agent in agents]) / len(agents)),
            )
            for group, agents in sorted(members.items())
        ]


def _new_window(agents: int, grouping: Grouping) -> Window:
    return Window(agents, max(1, min(grouping.window, MOST_POINTS // agents)), grouping.sigma, grouping.tolerance)


def _warm_up() -> None:
    """Load the compiled kernels and the linear algebra before the first frame."""
    positions = np.random.default_rng(0).uniform(0, 10, (30, 2))
    window, tracker = Window(len(positions), 2, 1.0), Tracker(len(positions), 2)
    for _ in range(2):
        window.push(Sample(positions, []))
        tracker.update(window.labels()[-1], np.zeros(len(positions), bool))
