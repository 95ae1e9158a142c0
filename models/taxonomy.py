"""Taxonomies: a game's concepts in trees, from general to particular (MASDA, section 3.2.1)."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

KINDS = ("roles", "actions", "position", "speed", "relation")


class Fact(NamedTuple):
    """One thing that holds in a situation, such as that the opponent's C-FB is Incoming."""

    party: str
    """`own`, `opponent`, or empty for an object."""
    subject: str
    """A role, or the name of an object, such as `Ball`."""
    kind: str
    """The taxonomy of the concept: `position`, `speed` or `relation`."""
    concept: str


class Taxonomy:
    """One tree, given as the children of each inner concept."""

    def __init__(self, children: Mapping[str, Sequence[str]]) -> None:
        self.children = {name: list(below) for name, below in children.items()}
        self.parent = {child: name for name, below in children.items() for child in below}
        (self.root,) = set(children) - set(self.parent)

    def __contains__(self, concept: object) -> bool:
        return concept == self.root or concept in self.parent

    def lineage(self, concept: str) -> tuple[str, ...]:
        """The concept and its ancestors, ending at the root."""
        return (concept,) if concept == self.root else (concept, *self.lineage(self.parent[concept]))

    def is_a(self, concept: str, ancestor: str) -> bool:
        return ancestor in self.lineage(concept)


@dataclass(frozen=True)
class Taxonomies:
    roles: Taxonomy
    actions: Taxonomy
    position: Taxonomy
    speed: Taxonomy
    relation: Taxonomy
    """How an agent stands to the focus of play, such as the ball."""

    @classmethod
    def from_data(cls, data: Mapping[str, Mapping[str, Sequence[str]]]) -> "Taxonomies":
        return cls(*(Taxonomy(data[kind]) for kind in KINDS))

    @classmethod
    def load(cls, path: str | Path) -> "Taxonomies":
        """Read a TOML file with one table a taxonomy, each line of it `parent = ["child", ...]`."""
        return cls.from_data(tomllib.loads(Path(path).read_text("utf-8-sig")))

    def to_data(self) -> dict[str, dict[str, list[str]]]:
        return {kind: getattr(self, kind).children for kind in KINDS}
