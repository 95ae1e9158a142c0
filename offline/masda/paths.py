"""All the abstract paths of one length at once, and the merging of those that are nearly the same."""

import math

import numpy as np

from ...models.learned.distance import Doubles
from ...models.runtime.kernels import compiled
from .abstraction import AbstractGraph, number_pairs
from .actiongraph import ActionGraph, Flags, Indices, Points

LEADERS = 2000
"""How many of the strongest paths may take others in, which keeps the work linear in the actions."""
END_REACH = 2 / 3
"""How near two paths must end to be merged, as a share of the level."""


class Paths:
    """Groups of real paths, given by their first actions and a label from 0 for each. Every array has a row a group."""

    def __init__(self, graph: ActionGraph, length: int, firsts: Indices, labels: Indices) -> None:
        self.graph, self.length, self.firsts, self.labels = graph, length, firsts, labels
        self.strong = np.bincount(labels)
        self.setting = np.zeros(len(self.strong), np.int64)
        self.setting[labels] = graph.setting[firsts]
        actions, steps = firsts[:, None] + np.arange(length), np.arange(length)
        places = np.column_stack([graph.origin[actions], graph.destination[actions[:, -1]]]) * graph.metric.scale
        self.places = np.zeros((len(self.strong), length + 1), complex)
        """Where each step begins, then where the last one ends, scaled for Eq. 1."""
        np.add.at(self.places, labels, places / self.strong[labels, None])
        self.mixes = np.zeros((len(self.strong), length, len(graph.metric.table)))
        self.mixes[labels[:, None], steps, graph.role[actions]] = 1
        self.mixes[labels[:, None], steps, graph.name[actions]] = 1
        for part in np.split(self.mixes, [len(graph.metric.role_column)], axis=2):
            part /= part.sum(axis=2, keepdims=True)
        self.costs = (self.mixes.reshape(-1, self.mixes.shape[2]) @ graph.metric.table).reshape(self.mixes.shape)

    @classmethod
    def of(cls, abstract: AbstractGraph, length: int, firsts: Indices) -> Paths:
        """The paths of so many connections that begin at these actions. Those from a restart are kept apart."""
        labels = abstract.graph.setting[firsts]
        for step in range(length):
            labels = number_pairs(labels, abstract.connection[firsts + step])
        return cls(abstract.graph, length, firsts, labels)

    def merged(self, level: float, least: int) -> Paths:
        """Each path, strongest first, takes in those whose every step is within the level of its own.

        Only groups of `least` real paths or more are kept.
        """
        leaders = np.argsort(-self.strong, kind="stable")[:LEADERS]
        near = np.zeros((len(leaders), len(self.strong)), bool)
        _mark_near(self.places, self.mixes, self.costs, self.setting, leaders, float(level), near)
        rows, others = np.nonzero(near)
        reach = np.bincount(rows, self.strong[others], len(leaders))
        group, free, count = np.full(len(self.strong), -1), self.strong.copy(), 0
        for row in np.lexsort((-reach, -self.strong[leaders])).tolist():
            if reach[row] >= least and free[leaders[row]] and free[members := np.flatnonzero(near[row])].sum() >= least:
                group[members[free[members] > 0]], free[members] = count, 0
                count += 1
        kept = group[self.labels] >= 0
        return Paths(self.graph, self.length, self.firsts[kept], group[self.labels[kept]])

    def matches(self, level: float) -> tuple[Indices, Indices, Indices]:
        """How many real actions are within the level of each step; how many real paths follow each group as far as
        each step; and how many follow it from its second step on."""
        graph, shape = self.graph, (len(self.strong), self.length)
        near, begun, later = np.zeros(shape, np.int64), np.zeros(shape, np.int64), np.zeros(shape[0], np.int64)
        owner = np.full(len(graph), -1)
        owner[self.firsts] = self.labels
        actions = np.column_stack([graph.role, graph.name, graph.ahead, graph.setting, owner])
        origins = graph.origin * graph.metric.scale
        _count(self.places, self.costs, self.setting, origins, actions, float(level), near, begun, later)
        return near, begun, later


@compiled(inline="always")
def _apart(first: complex, second: complex) -> float:
    return math.sqrt((first.real - second.real) ** 2 + (first.imag - second.imag) ** 2)


@compiled(nogil=True)
def _mark_near(
    places: Points, mixes: Doubles, costs: Doubles, settings: Indices, leaders: Indices, level: float, near: Flags
) -> None:
    length = mixes.shape[1]
    for row, leader in enumerate(leaders):
        for other in range(len(places)):
            if settings[other] != settings[leader]:
                continue
            same = _apart(places[leader, length], places[other, length]) <= END_REACH * level
            step = 0
            while same and step < length:
                distance = _apart(places[leader, step], places[other, step])
                for column in range(mixes.shape[2] if distance <= level else 0):
                    distance += costs[leader, step, column] * mixes[other, step, column]
                same = distance <= level
                step += 1
            near[row, other] = same or other == leader


@compiled(nogil=True)
def _count(
    places: Points,
    costs: Doubles,
    settings: Indices,
    origins: Points,
    actions: Indices,
    level: float,
    near: Indices,
    begun: Indices,
    later: Indices,
) -> None:
    """A group's own real paths always count as following it."""
    length = costs.shape[1]
    runs = np.empty(length + 1, np.int64)  # for each step, how many in a row match from it and this action on
    for group in range(len(places)):
        for step in range(length + 1):
            runs[step] = 0
        for action in range(len(origins) - 1, -1, -1):
            role, name, ahead = actions[action, 0], actions[action, 1], actions[action, 2]
            setting, owner = actions[action, 3], actions[action, 4]
            for step in range(length):
                kinds = costs[group, step, role] + costs[group, step, name]
                if kinds <= level and kinds + _apart(places[group, step], origins[action]) <= level:
                    near[group, step] += 1
                    runs[step] = 1 + (runs[step + 1] if ahead else 0)
                else:
                    runs[step] = 0
            later[group] += runs[1] == length - 1
            if setting == settings[group]:
                for step in range(length if owner == group else runs[0]):
                    begun[group, step] += 1
