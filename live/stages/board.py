"""What the stages of a recognizer share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ...models.action import Scene
from ...models.game import Game
from ...models.grouping import Courses, Group, NextStep, Threat
from ...models.learned.plan import Variant
from ...models.message import Envelope, Message
from ...models.playbook import Playbook
from ...models.prediction.call import Call
from ...models.prediction.forecast import Forecast


@dataclass(slots=True)
class Board:
    """Each stage reads what earlier stages wrote for this frame. Lists of two are by side."""

    game: Game
    sides: tuple[int, ...] = (0, 1)
    """The watched sides."""
    library: Sequence[Playbook] = ()
    """Every loaded playbook."""
    model: str = "both"
    """How plays are matched: `visual`, `rules` or `both`."""
    envelope: Envelope = field(default_factory=Envelope)
    threshold: float | None = None
    """How likely each step of a call must be, in place of the default."""
    named: list[Playbook | None] = field(default_factory=lambda: [None, None])
    """The playbook that carries the side's team name."""
    identified: list[Playbook | None] = field(default_factory=lambda: [None, None])
    """The playbook that the side's behaviour fits, written by the identity stage."""
    forecasts: list[Forecast | None] = field(default_factory=lambda: [None, None])
    calls: list[Call | None] = field(default_factory=lambda: [None, None])
    sampled: bool = False
    """Whether this frame is one of the samples, at which groups, plans and routes are renewed."""
    groups: Sequence[Group] = ()
    plans: list[dict[str, float]] = field(default_factory=lambda: [{}, {}])
    """The probability of each plan, written by the plan stage or by a game's own forecast. Empty without either."""
    variants: list[list[tuple[float, Variant]]] = field(default_factory=lambda: [[], []])
    """The probability of each variant of the playbook's plans."""
    next: list[NextStep | None] = field(default_factory=lambda: [None, None])
    threats: list[Threat | None] = field(default_factory=lambda: [None, None])
    courses: list[Courses | None] = field(default_factory=lambda: [None, None])
    """Where a side's agents are going, written like `plans`."""

    def playbook(self, side: int) -> Playbook | None:
        """The playbook to use for a side now. It can change between frames."""
        return self.named[side] or self.identified[side]


class Stage(Protocol):
    """One step of recognition, for one match. Its constructor takes the board, and loads and compiles all it needs."""

    def update(self, scene: Scene) -> Iterable[Message]:
        """Message bodies, each with its `type`. The recognizer adds the rest of the envelope."""

    def close(self) -> Iterable[Message]:
        """What is left to say when the stream ends."""
        return ()
