"""Taxonomies: a game's concepts in trees, from general to particular (MASDA, section 3.2.1)."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from .errors import InputError

KINDS = ("roles", "actions", "position", "speed", "relation")
MAX_CONCEPTS = 500
"""The most concepts that one taxonomy may have."""
MAX_BYTES = 1 << 20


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
    """One tree, given as the children of each inner concept. Raises ValueError for anything but a tree.

    >>> roles = Taxonomy({"Player": ["GK", "FW"], "FW": ["L-FW", "R-FW"]})
    >>> roles.distance("L-FW", "R-FW")
    0.5
    """

    def __init__(self, children: Mapping[str, Sequence[str]]) -> None:
        self.parent = _parents(children)
        self.children = {name: list(below) for name, below in children.items()}
        roots = [name for name in children if name not in self.parent]
        if len(roots) > 1:
            raise ValueError(f"needs one root, but nothing is above {roots[0]!r} or {roots[1]!r}")
        self.concepts = list(roots)
        """Every concept, the general ones first."""
        self._lineages: dict[str, tuple[str, ...]] = {root: (root,) for root in roots}
        for name in self.concepts:
            for child in self.children.get(name, ()):
                self.concepts.append(child)
                self._lineages[child] = (child, *self._lineages[name])
        if stray := [name for name in children if name not in self._lineages]:
            raise ValueError(f"has a circle at or above {stray[0]!r}")
        self.root = roots[0]
        self.height = self.depth(self.concepts[-1])

    def __contains__(self, concept: object) -> bool:
        return concept in self._lineages

    def lineage(self, concept: str) -> tuple[str, ...]:
        """The concept and its ancestors, ending at the root."""
        return self._lineages[concept]

    def is_a(self, concept: str, ancestor: str) -> bool:
        return ancestor in self._lineages[concept]

    def depth(self, concept: str) -> int:
        """The root's is 0."""
        return len(self._lineages[concept]) - 1

    def leaves(self, concept: str | None = None) -> list[str]:
        """The most particular concepts at or below one, or in the whole tree."""
        return [name for name in self.concepts if not self.children.get(name) and self.is_a(name, concept or self.root)]

    def common_ancestor(self, concepts: Iterable[str]) -> str:
        first, *others = (self._lineages[concept] for concept in concepts)
        return next(name for name in first if all(name in lineage for lineage in others))

    def distance(self, first: str, second: str) -> float:
        """Eq. 5, from 0 to 1. A concept is at 0 from itself, which the equation grants only to the deepest ones."""
        if first == second:
            return 0.0
        shared = self.depth(self.common_ancestor((first, second)))
        path = self.depth(first) + self.depth(second) - 2 * shared
        return (path / (2 * self.height) + self.height - shared) / (self.height + 1)

    @cached_property
    def distances(self) -> list[list[float]]:
        """Between all `concepts`, in their order."""
        return [[self.distance(first, second) for second in self.concepts] for first in self.concepts]


def _parents(children: Any) -> dict[str, str]:
    if not isinstance(children, Mapping) or not children:
        raise ValueError('needs lines such as parent = ["child", "child"]')
    parents: dict[str, str] = {}
    for name, below in children.items():
        if isinstance(below, Mapping):
            raise ValueError(f"has a table under {name!r}: put quotes around a name with a dot in it")
        if not isinstance(below, list | tuple) or not all(isinstance(child, str) and child for child in below):
            raise ValueError(f"needs a list of names after {name!r}")
        for child in below:
            if child in parents:
                raise ValueError(f"has {child!r} twice, under {parents[child]!r} and under {name!r}")
            parents[child] = name
    if len(parents) >= MAX_CONCEPTS:
        raise ValueError(f"has more than {MAX_CONCEPTS} concepts")
    return parents


@dataclass(frozen=True)
class Taxonomies:
    roles: Taxonomy
    actions: Taxonomy
    position: Taxonomy
    speed: Taxonomy
    relation: Taxonomy
    """How an agent stands to the focus of play, such as the ball."""

    @classmethod
    def from_data(cls, data: Mapping[str, Mapping[str, Sequence[str]]], source: object = "taxonomies") -> Taxonomies:
        if unknown := [kind for kind in data if kind not in KINDS]:
            raise InputError(source, f"has {unknown[0]!r}, but the taxonomies are {', '.join(KINDS)}")
        trees = []
        for kind in KINDS:
            try:
                trees.append(Taxonomy(data.get(kind, {})))
            except ValueError as error:
                raise InputError(source, f"[{kind}] {error}") from error
        return cls(*trees)

    @classmethod
    def load(cls, path: str | Path) -> Taxonomies:
        """Read a TOML file with one table a taxonomy, each line of it `parent = ["child", ...]`."""
        return cls.from_data(_read(path), path)

    def replaced(self, path: str | Path) -> Taxonomies:
        """These taxonomies, with those that a file has in their place. Its trees must keep every leaf."""
        changed = self.from_data(self.to_data() | _read(path), path)
        for kind in KINDS:
            if missing := [leaf for leaf in getattr(self, kind).leaves() if leaf not in getattr(changed, kind)]:
                raise InputError(path, f"[{kind}] lacks {', '.join(missing)}, which the game reports")
        return changed

    def to_data(self) -> dict[str, dict[str, list[str]]]:
        return {kind: getattr(self, kind).children for kind in KINDS}

    def generalise(self, fact: Fact) -> list[Fact]:
        """The fact and all that follow from it: if the C-FB is in the box, then an FB is in that half."""
        tree: Taxonomy = getattr(self, fact.kind)
        subjects = self.roles.lineage(fact.subject) if fact.party and fact.subject in self.roles else (fact.subject,)
        concepts = tree.lineage(fact.concept)[:-1] if fact.concept in tree else (fact.concept,)
        return [Fact(fact.party, subject, fact.kind, concept) for subject in subjects for concept in concepts]


def _read(path: str | Path) -> dict[str, Any]:
    try:
        with Path(path).open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise InputError(path, f"is over {MAX_BYTES >> 20} MiB, too large for taxonomies")
        data = tomllib.loads(raw.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(path, "is not UTF-8 text: save it as UTF-8") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(path, f"is not valid TOML: {error}") from error
    if not data:
        raise InputError(path, "holds no taxonomy")
    return data
