"""A playbook: all that was learned about one team, and its file format. It holds data only."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .action import Action
from .io.fileformat import FileFormat
from .io.storage import write_atomically
from .learned.play import Play
from .learned.tactic import SparredTactic

FORMAT = FileFormat("playbook", b"playtell playbook\n", format=1, max_bytes=1 << 30, writer="playtell train")


@dataclass
class MatchRecord:
    """One match that a team was studied in."""

    name: str
    """The log's file name, followed by the id only if another log has that name."""
    side: int
    opponent: str
    score: tuple[int, int]
    """For, then against."""
    actions: list[Action]
    """The team's actions, in its own view (`Game.orient`)."""
    id: str = ""
    """Eight hexadecimal digits that follow from the teams and their positions, wherever the log is kept."""

    @property
    def mark(self) -> int:
        """Tells this side of this match from any other, whatever its log is called."""
        return 2 * int(self.id or "0", 16) + self.side


@dataclass
class Playbook:
    """What was learned about one team. Training makes one, and `load` and `save` keep it in a file.

    >>> Playbook.from_bytes(Playbook("soccer", ["Reds", "Reds2024"]).to_bytes()).team
    'Reds'
    """

    game: str
    teams: list[str]
    """The names that the team plays under. The first is the one shown."""
    matches: list[MatchRecord] = field(default_factory=list)
    context: dict[str, Any] = field(default_factory=dict)
    """The `Frame.context` of its first match, for drawing."""
    taxonomies: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    level: float = 0.0
    plays: list[Play] = field(default_factory=list)
    """Best first."""
    sections: dict[str, Any] = field(default_factory=dict)
    """What each other topic learned, such as `forecast` and `identity`: plain data and numeric arrays."""
    weights: dict[str, float] = field(default_factory=dict)
    """The weights of the distance that its plays were learned with (`distance.Weights`)."""
    routines: list[Play] = field(default_factory=list)
    """The commonest paths of three steps. Training leaves it empty, but stored playbooks may have some."""
    outcome: str = ""
    """Its plays are only those that led to this or better."""
    tactic: SparredTactic | None = None
    """What did best against this team in sparring."""

    def __post_init__(self) -> None:
        if not self.teams:
            raise ValueError("it names no team")

    @property
    def team(self) -> str:
        return self.teams[0]

    def to_bytes(self) -> bytes:
        return FORMAT.pack(self)

    @classmethod
    def from_bytes(cls, raw: bytes, source: object = "playbook") -> Playbook:
        return FORMAT.unpack(raw, cls, source)

    @classmethod
    def load(cls, path: str | Path) -> Playbook:
        return FORMAT.load(path, cls)

    def save(self, path: str | Path) -> None:
        FORMAT.check_destination(path)
        write_atomically(path, self.to_bytes())
