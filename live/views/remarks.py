"""What a commentary is made of."""

from dataclasses import dataclass, field

from ...models.frame import Time
from ...models.message import Message

VERDICTS = {"completed": "true", "abandoned": "missed", "undecided": "undecided"}
"""By the state in which a call ends."""


@dataclass(slots=True)
class Remark:
    id: int
    kind: str
    """`call`, `score`, `result`, `identity`, `strategy` or `advice`."""
    index: int
    """The frame of the match in which it was made, from 0."""
    time: Time
    side: int | None
    text: str
    revision: int = 0
    """The commentary's revision when it last changed."""

    # Calls only
    verdict: str = ""
    """`open`, or one of `VERDICTS`."""
    probability: float = 0.0
    rule: str | None = None
    done: list[Message] = field(default_factory=list)
    remaining: list[Message] = field(default_factory=list)
    """The steps, as they stood when the call was made."""
    ending: str = ""
    """What really happened."""
    end: int | None = None
    """The frame in which it was settled."""


@dataclass(slots=True)
class Tally:
    true: int = 0
    missed: int = 0
    open: int = 0
    undecided: int = 0
    """Calls that were still open when the stream ended."""
    expected: float = 0.0
    """How many of the true and missed calls should have come true, by their own probabilities."""

    def __str__(self) -> str:
        rest = f"{self.undecided} undecided" if self.undecided else f"{self.open} open"
        return f"{self.true} came true, {self.missed} missed, {rest}"
