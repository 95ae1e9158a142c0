"""Choosing examples for each step of a play, and learning its rules from them (MASDA, section 3.3)."""

from collections.abc import Sequence

import numpy as np

from ...models.learned.rule import Rule
from ..parallel import threads
from ..training.choices import Examples, Misses
from . import slipper
from .abstraction import AbstractGraph
from .actiongraph import Indices
from .mining import Finding
from .situations import Situations

POSITIVES = 300
"""The most positives for one step. More are thinned evenly."""
NEGATIVES = 60, 400
"""The least and the most negatives for one step. Between these there are three for each positive."""


def choose_examples(
    abstract: AbstractGraph, connections: Sequence[int], examples: Examples, misses: Misses
) -> tuple[Indices, Indices]:
    """The positive and the negative actions for a step that lies on these connections."""
    on_connection, in_node = np.zeros((2, len(abstract.graph)), bool)
    for connection in connections:
        carried = abstract.carried[connection]
        on_connection[carried] = True
        in_node[abstract.members[abstract.node[carried[0]]]] = True
    positive, negative = {
        Examples.SIBLINGS: (on_connection, in_node & ~on_connection),
        Examples.CONNECTION: (on_connection, ~on_connection),
        Examples.NODE: (in_node, ~in_node),
        Examples.ELSEWHERE: (on_connection, ~in_node),
    }[examples]
    positives, negatives = _spread(np.flatnonzero(positive), POSITIVES), np.flatnonzero(negative)
    wanted = min(max(3 * len(positives), NEGATIVES[0]), NEGATIVES[1])
    if len(negatives) <= wanted:
        return positives, negatives
    distances = abstract.graph.distances(abstract.graph.step(positives.tolist()), negatives)
    near = {Misses.NEAR: wanted, Misses.FAR: 0, Misses.BOTH: wanted * 2 // 3}[misses]
    beyond = near or min(len(negatives) // 2, len(negatives) - wanted)
    by_distance = negatives[np.argsort(distances)]
    return positives, np.concatenate([by_distance[:near], _spread(by_distance[beyond:], wanted - near)])


def _spread(actions: Indices, most: int) -> Indices:
    return actions if len(actions) <= most else actions[np.linspace(0, len(actions) - 1, most).astype(int)]


def learn_rules(situations: Situations, positives: Indices, negatives: Indices) -> slipper.RuleSet:
    actions = np.concatenate([positives, negatives])
    return slipper.fit(situations.examples(actions), np.arange(len(actions)) < len(positives))


def add_rules(
    abstract: AbstractGraph, situations: Situations, findings: Sequence[Finding], examples: Examples, misses: Misses
) -> None:
    """Give every step its rules. Steps on the same connections share them."""
    steps = [
        (step, tuple(finding.connections(abstract, index)))
        for finding in findings
        for index, step in enumerate(finding.play.steps)
    ]

    def learn(connections: Sequence[int]) -> slipper.RuleSet:
        return learn_rules(situations, *choose_examples(abstract, connections, examples, misses))

    distinct = list(dict.fromkeys(connections for _, connections in steps))
    with threads() as pool:
        learned = dict(zip(distinct, pool.map(learn, distinct), strict=True))
    for step, connections in steps:
        step.default = learned[connections].default
        step.rules = [
            Rule(tuple(situations.features[feature] for feature in features), confidence)
            for features, confidence in learned[connections].rules.items()
        ]
