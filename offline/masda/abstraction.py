"""Abstract action graphs, and their real paths (MASDA, section 3.2.2)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
lazy import networkx

from ...models.learned.play import Step
from .actiongraph import ActionGraph, Indices
from .clustering import Hierarchy

MAX_LEVEL = 25


class Abstraction:
    """The abstract action graphs of one action graph, at every level up to `limit`. `at` gives one."""

    def __init__(self, graph: ActionGraph, limit: float = MAX_LEVEL) -> None:
        self.graph = graph
        self._starts = Hierarchy(graph.metric, graph.origin, graph.role, graph.name, limit)
        last = graph.ahead == 0
        self._ends = Hierarchy(graph.metric, graph.destination[last], graph.role[last], graph.name[last], limit)

    def at(self, level: float) -> AbstractGraph:
        return AbstractGraph(self.graph, level, self._starts.labels(level), self._ends.labels(level))


class AbstractGraph:
    """Each action lies in a node, and on the connection from there to the node of the next action.

    The last action of a chain leads to a terminal node. Those are numbered from `size` on.
    """

    def __init__(self, graph: ActionGraph, level: float, starts: Indices, ends: Indices) -> None:
        self.graph = graph
        self.level = level
        self.node = starts
        self.sizes = np.bincount(starts)
        self.size = len(self.sizes)
        self.successor = np.roll(starts, -1)
        self.successor[graph.ahead == 0] = ends + self.size
        self.connection = number_pairs(starts, self.successor)
        self._steps: dict[int, Step] = {}
        self._paths: dict[int, Indices] = {}

    @cached_property
    def members(self) -> list[Indices]:
        """The actions in each node."""
        return groups(self.node)

    @cached_property
    def carried(self) -> list[Indices]:
        """The actions on each connection."""
        return groups(self.connection)

    def step(self, node: int) -> Step:
        if node not in self._steps:
            self._steps[node] = self.graph.step(self.members[node].tolist())
        return self._steps[node]

    def paths(self, length: int) -> Indices:
        """[step, path]: the nodes of every real path of so many actions."""
        if length not in self._paths:
            self._paths[length] = self.node[np.flatnonzero(self.graph.ahead >= length - 1) + np.arange(length)[:, None]]
        return self._paths[length]

    def real_paths(self, path: Sequence[int]) -> Indices:
        """The first action of each real path that runs through all these nodes."""
        firsts = self.members[path[0]]
        for offset, node in enumerate(path[1:]):
            firsts = firsts[self.graph.ahead[firsts] >= offset]
            firsts = firsts[self.successor[firsts + offset] == node]
        return firsts

    def to_networkx(self, weak: int = 1) -> networkx.DiGraph:
        """The connections that carry at least `weak` actions, and their nodes. Attributes are plain, for GraphML."""

        def describe(step: Step, count: int, terminal: bool) -> dict[str, Any]:
            x, y = step.destination if terminal else step.origin
            return {"x": x, "y": y, "role": step.role, "action": step.action, "count": count, "terminal": terminal}

        result = networkx.DiGraph(level=float(self.level))
        for members in self.carried:
            if len(members) >= weak:
                ends = int(self.node[members[0]]), int(self.successor[members[0]])
                result.add_edge(*ends, count=len(members), action=self.graph.step(members).action)
        arrivals = groups(self.successor)
        for node, attributes in result.nodes.items():
            terminal = node >= self.size
            members = arrivals[node] if terminal else self.members[node]
            attributes.update(describe(self.graph.step(members), len(members), terminal))
        return result


def number_pairs(first: Indices, second: Indices) -> Indices:
    """A number from 0 for each distinct pair of labels."""
    return np.unique(first * (second.max(initial=0) + 1) + second, return_inverse=True)[1]


def groups(labels: Indices) -> list[Indices]:
    """For each label from 0, where it occurs."""
    order, ends = np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels)).tolist()
    return [order[start:end] for start, end in zip([0, *ends], ends, strict=False)]
