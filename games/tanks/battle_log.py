"""Battle recordings. They hold the frames themselves, so they open whatever becomes of the simulator."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...models.frame import Event, Match
from ...models.io.fileformat import FileFormat
from ...models.io.storage import write_atomically
from .layout import COLUMNS, FIGHTING, HALF_MAP, MAGIC, MAX_SECONDS, MAX_TANKS

FORMAT = FileFormat("battle recording", MAGIC, 1, 512 << 20, "playtell tanks record")


@dataclass(frozen=True)
class Truth:
    """What the script intended, for scoring. It is in no frame, so no recognizer sees it."""

    seed: int
    plan: str
    thrust: str
    names: list[str]
    """Of the engagements."""
    engagements: Any
    """An array, [frame, side, row]: an index into `names`, or -1 where there is no tank."""


@dataclass(frozen=True)
class _Stored:
    teams: tuple[str, str]
    ending: str
    scores: Any
    agents: Any
    events: list[tuple[int, str, int, int, int, int]]
    """The frame's index, then an `Event`."""
    context: dict[str, Any]
    truth: Truth

    def __post_init__(self) -> None:
        if not all(isinstance(array, np.ndarray) for array in (self.scores, self.agents, self.truth.engagements)):
            raise ValueError("an array is missing")
        frames, _, rows, _ = self.agents.shape if self.agents.ndim == 4 else (0, 0, 0, 0)
        if not (1 <= frames <= MAX_SECONDS + 1 and 1 <= rows <= MAX_TANKS):
            raise ValueError(f"it must have from 1 to {MAX_SECONDS + 1} frames and from 1 to {MAX_TANKS} tanks a side")
        shapes = self.agents.shape, self.scores.shape, self.truth.engagements.shape
        if shapes != ((frames, 2, rows, COLUMNS), (frames, 2), (frames, 2, rows)):
            raise ValueError("its arrays do not fit together")
        if not (np.abs(self.agents) <= HALF_MAP).all():
            raise ValueError("a tank is off the map")
        for index, _, side, agent, other_side, other in self.events:
            if not (0 <= index < frames and {side, other_side} <= {0, 1} and 0 < agent <= rows and 0 < other <= rows):
                raise ValueError("an event names a frame or a tank that it does not have")


@dataclass(frozen=True)
class BattleLog:
    match: Match
    truth: Truth

    def to_bytes(self) -> bytes:
        match = self.match
        events: list[Any] = [(index, *event) for index, events in match.events.items() for event in events]
        return FORMAT.pack(
            _Stored(match.teams, match.modes[-1], match.scores, match.agents, events, dict(match.context), self.truth)
        )

    @classmethod
    def from_bytes(cls, raw: bytes, name: str) -> BattleLog:
        stored = FORMAT.unpack(raw, _Stored, name)
        count = len(stored.agents)
        events: dict[int, list[Event]] = {}
        for entry in stored.events:
            events.setdefault(entry[0], []).append(Event(*entry[1:]))
        times: NDArray[np.int32] = np.arange(count, dtype=np.int32)
        modes = [FIGHTING] * (count - 1) + [stored.ending]
        scores, agents = stored.scores.astype(np.int32), stored.agents.astype(np.float32)
        objects = np.zeros((count, 0, 4), np.float32)
        match = Match(name, stored.teams, times, modes, scores, agents, objects, events, stored.context)
        return cls(match, stored.truth)

    def save(self, path: str | Path) -> None:
        FORMAT.check_destination(path)
        write_atomically(path, self.to_bytes())
