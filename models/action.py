"""What a detector makes of frames: high-level actions, and the scene that holds them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from .frame import Event, Frame, Match, Point, Time


class Action(NamedTuple):
    """One agent's high-level action, such as a pass."""

    side: int
    agent: int
    role: str
    name: str
    """A leaf of the action taxonomy once settled. While under way it may be a more general concept."""
    start: Time
    """The clock in the last frame before its first effect."""
    end: Time
    origin: Point
    destination: Point
    target: int | None
    chain: int
    """Actions of one chain follow one another, as in a possession. Ids are unique in a match."""
    index: int  # type: ignore[assignment]
    """The index of the frame at `start`. Unlike the clock, it never repeats."""
    setting: str = ""
    """The restart that opened the chain, such as `corner_kick`, or empty in open play."""
    beside: bool = False
    """Whether it runs beside its chain, as a run off the ball does, and is no link of it."""


@dataclass(slots=True)
class Scene:
    """A frame and all that is known by then. A detector never changes a scene that it has returned."""

    index: int
    frame: Frame
    playing: bool
    """Whether this is a frame of play: open play or a restart, but no break and no shoot-out."""
    roles: tuple[Sequence[str], Sequence[str]]
    """Each side's roles, by row."""
    settled: Sequence[Action]
    """The actions whose outcome became known in this frame, in their chains' order."""
    underway: Sequence[Action]
    """Actions that are visibly in progress, each with the best guess of its name, target and destination."""
    chains: Mapping[int, int]
    """The side of each chain that is open after this frame. A restart opens its chain when it is awarded."""
    events: Sequence[Event] = ()
    """The low-level events of this frame, reported or detected."""
    setting: str = ""
    """The restart that is waiting to be taken, or empty."""
    holder: tuple[int, int] | None = None
    """The side and number of the agent who last had control, in games where one has."""


class Detector(Protocol):
    """Turns one match's frames into scenes. It is causal, and ready for its first frame once constructed."""

    def update(self, frame: Frame) -> Scene: ...

    def scenes(self, match: Match) -> Iterator[Scene]:
        return map(self.update, match.frames())

    def actions(self, match: Match) -> list[Action]:
        """Every action that `update` would settle. A game may override this to run the same logic in bulk."""
        return [action for scene in self.scenes(match) for action in scene.settled]
