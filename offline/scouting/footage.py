"""Where everybody was through a match, packed small, and the clips that are cut from it."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...models.action import Scene
from ...models.frame import PRESENT, Frame, Point, Time
from ...models.game import Game
from .shape import oriented

Grid = NDArray[np.int16]
"""[track, axis, sample], in steps of `quantum` from `origin`."""

ABSENT = -32768
STEPS_A_UNIT = 4
MOST_AGENTS = 60
"""Of a side. Of more, an even sample is kept."""
MOST_SAMPLES = 8000
CLIP_SAMPLES = 60
LEAD_IN, LEAD_OUT = 15, 8
"""Samples shown before and after a moment."""


class CitedMoment(NamedTuple):
    """A stretch of one match that the report cites."""

    match: int
    start: Time
    end: Time
    outcome: str = ""

    @property
    def key(self) -> str:
        return f"{self.match} {self.start} {self.end}"


def whole(time: float) -> Time:
    """A stored time as the clock showed it."""
    return int(time) if time == int(time) else time


@dataclass
class Footage:
    """The tracks are the team's agents, then the other side's, then the objects, all in the team's own view."""

    labels: tuple[list[str], list[str]]
    objects: int
    origin: Point
    quantum: float
    times: list[float]
    breaks: list[int]
    """The samples in which play stops."""
    packed: bytes

    @classmethod
    def of(cls, game: Game, scenes: Sequence[Scene], side: int) -> Footage:
        """Where the clock stands still, only its first frame is kept."""
        kept = [scene for n, scene in enumerate(scenes) if not n or scene.frame.time > scenes[n - 1].frame.time]
        kept = kept[:: math.ceil(len(kept) / MOST_SAMPLES)]
        last = scenes[-1].frame
        rows = [_rows_shown(last, own) for own in (side, 1 - side)]
        places = _places([scene.frame for scene in kept], side, rows)
        points = oriented(game, side, places).transpose(1, 2, 0)
        origin, quantum = np.nanmean(points, axis=(0, 2)), game.unit / STEPS_A_UNIT
        grid = np.rint((points - origin[:, None]) / quantum).clip(ABSENT + 1, -ABSENT - 1)
        own, other = ([str(last.id_of(s, row + 1)) for row in r] for s, r in zip((side, 1 - side), rows, strict=True))
        return cls(
            (own, other),
            len(last.objects),
            (float(origin[0]), float(origin[1])),
            quantum,
            [scene.frame.time for scene in kept],
            [sample for sample, scene in enumerate(kept) if not scene.playing],
            _pack(np.nan_to_num(grid, nan=ABSENT).astype(np.int16), level=1),
        )

    def grid(self) -> Grid:
        low, high = np.frombuffer(zlib.decompress(self.packed), np.uint8).reshape(2, -1, 2, len(self.times))
        bends = (low + (high.astype(np.uint16) << 8)).view(np.int16) - np.int16(128)
        return bends.cumsum(axis=2, dtype=np.int16).cumsum(axis=2, dtype=np.int16)

    def clips(self, moments: Sequence[CitedMoment]) -> dict[str, Footage]:
        """By the moments' keys. Each has a little before and after, as far as play went on."""
        grid, times, clips = self.grid(), np.array(self.times), {}
        for moment in moments:
            first, last = np.searchsorted(times, [moment.start, moment.end]).clip(max=len(times) - 1).tolist()
            first = max([first - LEAD_IN, 0, *(sample + 1 for sample in self.breaks if sample < first)])
            last = min([last + LEAD_OUT, len(times) - 1, *(sample for sample in self.breaks if sample >= last)])
            samples = list(range(last, first - 1, -max(2, math.ceil((last - first) / CLIP_SAMPLES))))[::-1]
            shown, packed = [self.times[sample] for sample in samples], _pack(grid[:, :, samples], level=6)
            clips[moment.key] = Footage(self.labels, self.objects, self.origin, self.quantum, shown, [], packed)
        return clips


def _rows_shown(last: Frame, side: int) -> range:
    count = len(last.ids[side]) if last.ids else last.agents.shape[1]
    return range(0, count, max(1, math.ceil(count / MOST_AGENTS)))


def _places(frames: Sequence[Frame], side: int, rows: Sequence[range]) -> NDArray[np.float64]:
    """[sample, track, axis], with NaN for an agent who is absent or has no row yet."""
    sides = []
    for own, shown in zip((side, 1 - side), rows, strict=True):
        agents = np.zeros((len(frames), len(shown), PRESENT + 1))
        for sample, frame in enumerate(frames):
            there = frame.agents[own, : shown.stop : shown.step, : PRESENT + 1]
            agents[sample, : len(there)] = there
        sides.append(np.where(agents[:, :, PRESENT:] > 0, agents[:, :, :2], np.nan))
    return np.concatenate([*sides, np.array([frame.objects for frame in frames])[:, :, :2]], axis=1)


def _pack(grid: Grid, level: int) -> bytes:
    """Each change of velocity plus 128, as all the low bytes and then all the high, which are nearly always 0."""
    bends = np.diff(grid, n=2, axis=2, prepend=np.zeros((len(grid), 2, 2), np.int16)) + np.int16(128)
    return zlib.compress(np.stack([bends & 255, bends >> 8]).astype(np.uint8).tobytes(), level)
