"""What a playbook keeps for the report alone."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from ...models.action import Action
from ...models.display import Standing
from ...models.errors import PlaytellError
from ...models.io import codec
from ...models.playbook import Playbook
from ...models.scenery import Scenery
from .footage import Footage

SECTION = "scouting"


@dataclass
class MatchNotes:
    """One match, in the team's own view."""

    standing: Standing
    """As it ended."""
    faced: int
    """How many attacks the other side made."""
    threats: list[Action]
    """The other side's actions in attacks that reached an outcome or passed behind the team's line."""
    breaches: list[int]
    """The places in `threats` of the passes behind the line."""
    turnovers: list[int]
    """The team's chains after which the other side had the object in open play."""
    terrain: int | None = None
    """Its place in `Dossier.terrains`, if that holds its map."""


@dataclass
class Dossier:
    matches: list[MatchNotes]
    terrains: list[Scenery]
    """The maps that were played on."""
    shape: Any = None
    """The sum of the matches' `shape_of`, in a game that has one."""
    clips: dict[str, Footage] = field(default_factory=dict)
    """By the key of each moment that is cited."""

    @classmethod
    def of(cls, playbook: Playbook) -> Dossier | None:
        if SECTION not in playbook.sections:
            return None
        try:
            return msgspec.convert(playbook.sections[SECTION], cls)
        except msgspec.ValidationError as error:
            raise PlaytellError(f"the scouting notes of {playbook.team} are damaged: {error}") from error

    def store(self, playbook: Playbook) -> None:
        playbook.sections[SECTION] = codec.unpack(codec.pack(self))
