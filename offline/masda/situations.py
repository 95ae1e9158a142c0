"""The situation at the start of each action, as a bitset of facts with all their taxonomy ancestors."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ...models.action import Scene
from ...models.game import Game
from ...models.taxonomy import Fact, Taxonomies
from .actiongraph import ActionGraph, Flags, Indices
from .slipper import Bytes


def note_situations(game: Game, scenes: Sequence[Scene], side: int) -> dict[str, Any]:
    starts = sorted({a.index for scene in scenes for a in scene.settled if a.side == side and not a.beside})
    return pack_situations(starts, (game.facts(scenes[index], side) for index in starts))


def pack_situations(frames: Sequence[int], situations: Iterable[Iterable[Fact]]) -> dict[str, Any]:
    """One match's most particular facts, as plain data: a row of bits for each of these frames, which must rise."""
    numbers: dict[Fact, int] = {}
    rows = [[numbers.setdefault(fact, len(numbers)) for fact in facts] for facts in situations]
    held = np.zeros((len(rows), len(numbers)), bool)
    for row, columns in zip(held, rows, strict=True):
        row[columns] = True
    return {"frames": np.array(frames, np.int64), "facts": list(map(list, numbers)), "bits": np.packbits(held, axis=1)}


class Situations:
    """A row for each action of a graph, from each match's notes. The general features come first."""

    def __init__(self, graph: ActionGraph, notes: Sequence[dict[str, Any]]) -> None:
        taxonomies = graph.metric.taxonomies
        noted = [[Fact(*fact) for fact in note["facts"]] for note in notes]
        implied = {fact: taxonomies.generalise(fact) for fact in set().union(*noted)}
        self.features = sorted(set().union(*implied.values()), key=lambda fact: (_detail(taxonomies, fact), fact))
        column = {fact: index for index, fact in enumerate(self.features)}
        columns = {fact: [column[wider] for wider in facts] for fact, facts in implied.items()}
        frames = np.array([action.index for action in graph.actions], np.int64)
        self._bits = np.zeros((len(graph), (len(column) + 7) // 8), np.uint8)
        for match, (note, facts) in enumerate(zip(notes, noted, strict=True)):
            actions = np.flatnonzero(graph.match == match)
            rows = note["bits"][np.searchsorted(note["frames"], frames[actions])]
            held = np.zeros((len(column), len(actions)), np.uint8)
            for fact, holds in zip(facts, np.unpackbits(rows.T, axis=0), strict=False):
                held[columns[fact]] |= holds
            self._bits[actions] = np.packbits(held, axis=0).T

    def holding(self, features: Sequence[int]) -> Flags:
        """For every action, whether all these features held at its start."""
        return np.all([self._bits[:, feature // 8] & (0x80 >> feature % 8) for feature in features], axis=0)

    def examples(self, actions: Indices) -> Bytes:
        """A row of 0s and 1s for each of these actions, with a column for each feature."""
        return np.unpackbits(self._bits[actions], axis=1, count=len(self.features))


def _detail(taxonomies: Taxonomies, fact: Fact) -> int:
    """An object counts as the most general subject, so that a rule says where the ball is and not who is beside it."""
    tree, roles = getattr(taxonomies, fact.kind), taxonomies.roles
    subject = 1 + roles.depth(fact.subject) if fact.party and fact.subject in roles else 0
    return subject + (tree.depth(fact.concept) if fact.concept in tree else tree.height)
