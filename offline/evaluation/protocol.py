"""The leave-one-game-out protocol of MASDA's section 4.2. docs/masda.md states what the paper leaves open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...models.errors import PlaytellError
from ...models.learned.distance import Doubles, Metric
from ...models.learned.play import Step
from ..masda.abstraction import MAX_LEVEL, AbstractGraph, Abstraction, groups
from ..masda.actiongraph import ActionGraph, Indices
from ..masda.induction import choose_examples, learn_rules
from ..masda.situations import Situations
from ..masda.topic import PlaysTopic
from ..parallel import threads
from ..training.choices import Examples, Misses
from ..training.lesson import Lesson
from .scores import CELLS, MODELS, summarise

LEVELS = range(1, MAX_LEVEL + 1)
REFERENCE_LEVEL = 15
STEPS = 3
"""The level and the length of the paper's reference macroaction (Figures 6 and 7)."""
MACROACTIONS = 10


@dataclass
class ReferencePath:
    """A reference path at one level."""

    members: list[Indices]
    """The actions in each of its nodes, from all matches."""
    steps: list[Step]


def evaluate(
    metric: Metric,
    lessons: Sequence[Lesson],
    examples: Examples = Examples.NODE,
    misses: Misses = Misses.BOTH,
    levels: Sequence[int] = LEVELS,
    progress: Callable[[str, int, int], None] = lambda task, done, total: None,
) -> dict[str, Any]:
    """The figures of every model at every level, as plain data."""
    names = list(dict.fromkeys(lesson.record.name for lesson in lessons))
    if len(names) < 2:
        raise PlaytellError("leaving one match out needs at least two matches")
    graph = ActionGraph(metric, [lesson.record for lesson in lessons])
    abstraction = Abstraction(graph)
    macroactions = strongest_macroactions(abstraction.at(REFERENCE_LEVEL))
    references = [[_reference(abstract, firsts) for firsts in macroactions] for abstract in map(abstraction.at, levels)]
    situations = Situations(graph, [lesson.notes[PlaysTopic.key] for lesson in lessons])

    def run(name: str) -> Indices:
        fold = Fold(graph, situations, lessons, name, examples, misses)
        counts = [fold.test(level, paths) for level, paths in zip(levels, references, strict=True)]
        return np.array(counts, np.int64).reshape(len(levels), len(macroactions), len(MODELS), 4)

    counts = []
    with threads() as pool:
        for fold_counts in pool.map(run, names):
            counts.append(fold_counts)
            progress("Leaving one match out", len(counts), len(names))
    described = [
        {"strong": len(firsts), "steps": [_plain(graph.step(firsts + step)) for step in range(STEPS)]}
        for firsts in macroactions
    ]
    choices: dict[str, Any] = {"weights": metric.weights._asdict(), "examples": examples.value, "misses": misses.value}
    choices |= {"reference_level": REFERENCE_LEVEL, "steps": STEPS}
    return {"matches": len(names), **summarise(np.array(counts), levels), "macroactions": described, "choices": choices}


def strongest_macroactions(abstract: AbstractGraph) -> list[Indices]:
    """The real paths of the strongest macroactions whose last action is the game's best outcome, such as a goal."""
    graph, game = abstract.graph, abstract.graph.metric.game
    firsts = np.flatnonzero(graph.ahead >= STEPS - 1)
    if game.outcomes:
        firsts = firsts[[game.outcome([graph.actions[first + STEPS - 1]]) == game.outcomes[0] for first in firsts]]
    paths = np.unique(abstract.node[firsts[:, None] + np.arange(STEPS)], axis=0, return_inverse=True)[1]
    ranked = sorted((firsts[path] for path in groups(paths.ravel())), key=lambda path: (-len(path), path[0]))
    return ranked[:MACROACTIONS]


def path_holding(abstract: AbstractGraph, actions: Sequence[Indices]) -> list[int]:
    """Of the paths that really occurred, the one whose nodes hold the most of these actions, step by step."""
    firsts = np.flatnonzero(abstract.graph.ahead >= len(actions) - 1)
    if not len(firsts):
        return []
    paths = abstract.node[firsts[:, None] + np.arange(len(actions))]
    held = [np.bincount(abstract.node[members], minlength=abstract.size) for members in actions]
    votes = np.sum([counts[nodes] for counts, nodes in zip(held, paths.T, strict=True)], axis=0)
    return paths[votes.argmax()].tolist() if votes.any() else []


def _reference(abstract: AbstractGraph, firsts: Indices) -> ReferencePath:
    nodes = path_holding(abstract, [firsts + step for step in range(STEPS)])
    return ReferencePath([abstract.members[node] for node in nodes], [abstract.step(node) for node in nodes])


def _plain(step: Step) -> dict[str, Any]:
    return {"role": step.role, "action": step.action, "origin": step.origin, "destination": step.destination}


class Fold:
    """One match held out. The graph, the paths and the rules that are tested on it come from the other matches."""

    def __init__(
        self,
        graph: ActionGraph,
        situations: Situations,
        lessons: Sequence[Lesson],
        held: str,
        examples: Examples,
        misses: Misses,
    ) -> None:
        self._graph, self._situations, self._choices = graph, situations, (examples, misses)
        is_test = np.array([lesson.record.name == held for lesson in lessons])[graph.match]
        self._test, self._train = np.flatnonzero(is_test), np.flatnonzero(~is_test)
        self._examples = situations.examples(self._test)
        records = [lesson.record for lesson in lessons if lesson.record.name != held]
        self._abstraction = Abstraction(ActionGraph(graph.metric, records))
        self._covered: dict[bytes, NDArray[np.bool_]] = {}

    def test(self, level: float, references: Sequence[ReferencePath]) -> list[list[list[int]]]:
        """For each reference and model: true positives, false positives, false negatives and true negatives."""
        abstract = self._abstraction.at(level)
        return [self._test_one(abstract, reference) for reference in references]

    def _test_one(self, abstract: AbstractGraph, reference: ReferencePath) -> list[list[int]]:
        known = [np.flatnonzero(np.isin(self._train, members)) for members in reference.members]
        nodes = path_holding(abstract, known)
        steps = [abstract.step(node) for node in nodes]
        positive = np.isin(self._test, np.concatenate(reference.members))
        drift = max(map(self._graph.metric.between, reference.steps, steps), default=0.0)
        tested = positive | (self._distances(reference.steps) <= abstract.level + drift)
        visual = self._distances(steps) < abstract.level
        symbolic = np.zeros(len(self._test), bool)
        for index in range(len(nodes) if tested.any() else 0):
            symbolic |= self._cover(abstract, nodes[index : index + 2])
        answers = {"visual": visual, "symbolic": symbolic, "both": visual & symbolic, "always": tested}
        return [
            [int((tested & (answers[model] == said) & (positive == true)).sum()) for said, true in CELLS]
            for model in MODELS
        ]

    def _distances(self, steps: Sequence[Step]) -> Doubles:
        """From each test action to the nearest of these steps."""
        distances = [self._graph.distances(step, self._test) for step in steps]
        return np.reshape(distances, (len(steps), len(self._test))).min(axis=0, initial=np.inf)

    def _cover(self, abstract: AbstractGraph, nodes: Sequence[int]) -> NDArray[np.bool_]:
        """The test actions that a rule covers, for the connection between two nodes or all those of a last node."""
        connections = np.unique(abstract.connection[abstract.real_paths(nodes)]).tolist()
        taken = np.flatnonzero(np.isin(abstract.connection, connections))
        positives, negatives = choose_examples(abstract, taken, *self._choices)
        key = positives.tobytes() + b"|" + negatives.tobytes()
        if key not in self._covered:
            rules = learn_rules(self._situations, self._train[positives], self._train[negatives])
            self._covered[key] = rules.covers(self._examples)
        return self._covered[key]
