"""The leave-one-game-out protocol of MASDA's section 4.2. docs/method/masda.md states what the paper leaves open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...models.errors import PlaytellError
from ...models.learned.distance import Doubles, Metric
from ...models.learned.play import Step
from ..choices import Examples, Misses
from ..lesson import Lesson
from ..masda.abstraction import MAX_LEVEL, AbstractGraph, Abstraction, groups
from ..masda.actiongraph import ActionGraph, Flags, Indices
from ..masda.induction import choose_examples, learn_rules
from ..masda.situations import Situations
from ..masda.topic import PlaysTopic
from ..parallel import threads
from .scores import MODELS, summarise

LEVELS = range(1, MAX_LEVEL + 1)
REFERENCE_LEVEL = 15
STEPS = 3
"""The level and the length of the paper's reference macroaction (Figures 6 and 7)."""
MACROACTIONS = 10
NEIGHBOURS, VISUAL_VOTES = 5, 2
"""In the model `voted`, so many of the nearest known actions have a vote each, and the visual model has these."""


@dataclass
class ReferencePath:
    """A reference path at one level."""

    members: list[Indices]
    """The actions in each of its nodes, from all matches."""
    steps: list[Step]
    distances: Doubles
    """From each action of all matches to its nearest step."""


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
    paths = abstract.paths(len(actions))
    held = [np.bincount(abstract.node[members], minlength=abstract.size) for members in actions]
    votes = np.add.reduce([counts[nodes] for counts, nodes in zip(held, paths, strict=True)])
    return paths[:, votes.argmax()].tolist() if votes.any() else []


def _reference(abstract: AbstractGraph, firsts: Indices) -> ReferencePath:
    nodes = path_holding(abstract, [firsts + step for step in range(STEPS)])
    steps = [abstract.step(node) for node in nodes]
    distances = np.stack([abstract.graph.distances(step) for step in steps]).min(axis=0)
    return ReferencePath([abstract.members[node] for node in nodes], steps, distances)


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
        self._place = np.where(is_test, np.cumsum(is_test), np.cumsum(~is_test)) - 1
        """Each action's number among those of the held-out match, or among the others."""
        self._is_test = is_test
        self._neighbours = graph.nearest(self._test, self._train, NEIGHBOURS)
        self._covered: dict[bytes, Flags] = {}

    def test(self, level: float, references: Sequence[ReferencePath]) -> list[list[Indices]]:
        """For each reference and model: true positives, false positives, false negatives and true negatives."""
        abstract = self._abstraction.at(level)
        return [self._test_one(abstract, reference) for reference in references]

    def _test_one(self, abstract: AbstractGraph, reference: ReferencePath) -> list[Indices]:
        nodes = path_holding(abstract, [self._place[part[~self._is_test[part]]] for part in reference.members])
        members = np.concatenate(reference.members)
        positive, on_path = np.zeros(len(self._test), bool), np.zeros(abstract.size, bool)
        positive[self._place[members[self._is_test[members]]]] = on_path[nodes] = True
        steps = list(map(abstract.step, nodes))
        drift = max(map(self._graph.metric.between, reference.steps, steps, strict=False), default=0.0)
        tested = positive | (reference.distances[self._test] <= abstract.level + drift)
        visual, symbolic = np.zeros((2, len(self._test)), bool)
        for index, step in enumerate(steps if tested.any() else ()):
            visual |= self._graph.distances(step, self._test) < abstract.level
            symbolic |= self._cover(abstract, nodes[index : index + 2])
        votes = on_path[abstract.node[self._neighbours]].sum(axis=1) + VISUAL_VOTES * visual
        voted = 2 * votes > self._neighbours.shape[1] + VISUAL_VOTES
        answers = {"visual": visual, "symbolic": symbolic, "both": visual & symbolic, "voted": voted, "always": tested}
        return [np.bincount((2 * ~answers[model] + ~positive)[tested], minlength=4) for model in MODELS]

    def _cover(self, abstract: AbstractGraph, nodes: Sequence[int]) -> Flags:
        """The test actions that a rule covers, for the connection between two nodes or all those of a last node."""
        taken = abstract.real_paths(nodes[:1] if self._choices[0] == Examples.NODE else nodes)
        if (key := taken.tobytes() + abstract.members[nodes[0]].tobytes()) not in self._covered:
            positives, negatives = choose_examples(abstract, taken, *self._choices)
            rules = learn_rules(self._situations, self._train[positives], self._train[negatives])
            self._covered[key] = rules.covers(self._examples)
        return self._covered[key]
