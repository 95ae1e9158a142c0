"""Snapshots of a game: one at a time (`Frame`), or a whole recording in columns (`Match`)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Time = Any
"""A reading of the game's clock: an int, or a float where the source counts in fractions."""
Id = int | str
"""What the source calls an agent."""

X, Y, VX, VY, HEADING, PRESENT = range(6)
"""The columns that every game's agents have. A game may add its own after them. Objects have the first four."""
COLUMNS = 6
MAX_AGENTS = 256
"""The most agents that one side may have in a `frame` message."""


class Event(NamedTuple):
    """Something instant and low-level that an agent did, perhaps to another: a kick, a sighting, a hit."""

    name: str
    side: int
    agent: int
    other_side: int | None = None
    other: int | None = None


@dataclass(slots=True)
class Frame:
    """What an onlooker sees at one instant, in the source's own coordinates. Nothing writes to its arrays.

    Side 0 is left and side 1 is right. The agent with number n is row n - 1 of its side.
    """

    time: Time
    """The game's clock. It may repeat in stoppages."""
    mode: str
    teams: tuple[str, str]
    """A name that is hidden or not yet known is empty."""
    score: tuple[int, int]
    agents: Floats
    """[side, row, column], C-contiguous. Velocities are per frame and headings in degrees. Unless the game fixes
    their number, rows may be added during a match."""
    objects: Floats
    """[object, column]: things that are not agents, such as a ball."""
    events: Sequence[Event] = ()
    """Events that the source itself reports."""
    context: Mapping[str, Any] = field(default_factory=dict)
    """A little plain data that stays the same all match, such as the name of a map."""
    ids: tuple[Sequence[Id], Sequence[Id]] | None = None
    """Each side's ids by row, where the source has its own. Rows that are not yet in use have none."""

    def id_of(self, side: int, number: int) -> Id:
        """What messages call an agent."""
        return self.ids[side][number - 1] if self.ids else number


@dataclass(slots=True)
class Match:
    """A recording. Each column has one entry a frame."""

    name: str
    """Where it was read from."""
    teams: tuple[str, str]
    times: NDArray[Any]
    modes: Sequence[str]
    scores: NDArray[np.int32]
    agents: Floats
    objects: Floats
    events: Mapping[int, Sequence[Event]] = field(default_factory=dict)
    """By frame index."""
    context: Mapping[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    """What the user should know about the file, such as that it was cut off."""
    hidden: NDArray[Any] | None = None
    """What only the log knows, a row a frame. It serves scoring, and is never in a Frame."""

    @classmethod
    def of(cls, name: str, frames: Sequence[Frame]) -> Match:
        """Gather frames, of which there must be at least one."""
        return cls(
            name,
            frames[-1].teams,
            np.array([frame.time for frame in frames], np.int32),
            [frame.mode for frame in frames],
            np.array([frame.score for frame in frames], np.int32),
            np.stack([frame.agents for frame in frames]),
            np.stack([frame.objects for frame in frames]),
            {index: frame.events for index, frame in enumerate(frames) if frame.events},
            frames[0].context,
        )

    def __len__(self) -> int:
        return len(self.times)

    @property
    def score(self) -> tuple[int, int]:
        """The final score."""
        return int(self.scores[-1, 0]), int(self.scores[-1, 1])

    def warned(self, warnings: Sequence[str]) -> Match:
        """The match itself, with these warnings put before its own."""
        self.warnings = list(dict.fromkeys([*warnings, *self.warnings]))
        return self

    def frames(self) -> Iterator[Frame]:
        columns = zip(self.times.tolist(), self.modes, self.scores.tolist(), self.agents, self.objects, strict=True)
        for index, (time, mode, (left, right), agents, objects) in enumerate(columns):
            yield Frame(
                time, mode, self.teams, (left, right), agents, objects, self.events.get(index, ()), self.context
            )
