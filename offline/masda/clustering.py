"""Merging the two closest nodes again and again, in near-linear time and memory.

The distance is between merged nodes, so no stock linkage applies, and a merge may be closer than the one before it.
The work goes in phases, each with twice the reach of the last. Position alone bounds the distance from below, so a
node's partners within reach are in the nine grid cells around it; and since all nodes are more than half the reach
apart when a phase begins, those cells hold few. Each node queues its nearest older node, and looks again only if that
one is gone when its turn comes.
"""

import heapq
import math

import numpy as np

from ...models.learned.distance import Doubles, Metric
from ...models.runtime.kernels import compiled
from .actiongraph import Indices, Points

PHASES = 11


class Hierarchy:
    """One merge sequence, which serves every level up to `limit`."""

    def __init__(self, metric: Metric, places: Points, roles: Indices, names: Indices, limit: float):
        self.limit = limit
        order = np.lexsort((roles, names, places.imag, places.real))
        places, roles, names = places[order] * metric.scale, roles[order], names[order]
        fresh = np.ones(len(order), bool)  # identical actions start as one node
        fresh[1:] = (np.diff(places) != 0) | (np.diff(roles) != 0) | (np.diff(names) != 0)
        self._leaf = np.empty(len(order), np.int64)
        self._leaf[order] = np.cumsum(fresh) - 1
        self._leaves = count = int(fresh.sum())
        used, columns = np.unique(np.concatenate([roles[fresh], names[fresh]]), return_inverse=True)
        mixes = np.zeros((2 * count, len(used)))
        mixes[np.tile(np.arange(count), 2), columns] = 1
        nodes = np.zeros((2 * count, 3))
        nodes[:count] = np.column_stack([places[fresh].real, places[fresh].imag, np.bincount(self._leaf)])
        self._parent, heights = np.arange(2 * count), np.zeros(count)
        table = np.ascontiguousarray(metric.table[np.ix_(used, used)])
        split = int(np.searchsorted(used, len(metric.role_column)))
        merges = _merge(nodes, mixes, table, split, max(float(limit), 1.0), self._parent, heights)
        self._heights = np.maximum.accumulate(heights[:merges])

    def labels(self, level: float) -> Indices:
        """Each item's node, numbered from 0, just before the first merge of two nodes more than `level` apart."""
        if level > self.limit:
            raise ValueError(f"level {level} is past this hierarchy's limit of {self.limit}")
        count = self._leaves + int(np.searchsorted(self._heights, level, side="right"))
        top = np.where(self._parent[:count] < count, self._parent[:count], np.arange(count))
        while not np.array_equal(higher := top[top], top):
            top = higher
        return (np.cumsum(top == np.arange(count)) - 1)[top[self._leaf]]


@compiled(nogil=True)
def _merge(
    nodes: Doubles, mixes: Doubles, table: Doubles, split: int, limit: float, parent: Indices, heights: Doubles
) -> int:
    """A node is x, y and size. The first half are given, and each merge adds one. Returns the number of merges."""
    leaves = count = len(heights)
    chained, costs = np.empty(len(nodes), np.int64), np.empty(len(table))
    queue = [(0.0, 0, 0)]
    queue.pop()
    for phase in range(PHASES):
        reach = limit / (1 << (PHASES - 1 - phase))
        cells = np.empty(4 * (2 * leaves - count) + 1, np.int64)
        for cell in range(len(cells)):
            cells[cell] = -1
        placed = 0
        while placed < count or queue:
            if placed < count:
                node = placed
                placed += 1
                if parent[node] != node:
                    continue
                cell = _cell(nodes, node, reach, 0, 0) % len(cells)
                chained[node], cells[cell] = cells[cell], node
            else:
                distance, node, other = heapq.heappop(queue)
                if parent[node] != node:
                    continue
                if parent[other] == other:
                    _join(nodes, mixes, split, node, other, count)
                    parent[node] = parent[other] = count
                    heights[count - leaves] = distance
                    count += 1
                    continue
            distance, other = _nearest(nodes, mixes, table, parent, cells, chained, costs, node, reach)
            if other < node:
                heapq.heappush(queue, (distance, node, other))
    return count - leaves


@compiled(inline="always")
def _cell(nodes: Doubles, node: int, reach: float, across: int, down: int) -> int:
    return (math.floor(nodes[node, 0] / reach) + across) * 92821 + math.floor(nodes[node, 1] / reach) + down


@compiled()
def _nearest(
    nodes: Doubles,
    mixes: Doubles,
    table: Doubles,
    parent: Indices,
    cells: Indices,
    chained: Indices,
    costs: Doubles,
    node: int,
    reach: float,
) -> tuple[float, int]:
    """The nearest older node within reach, or the node itself. The oldest wins a tie."""
    best, nearest, costed = reach, node, False
    for around in range(4, 13):  # its own cell first
        other = cells[_cell(nodes, node, reach, around % 9 // 3 - 1, around % 3 - 1) % len(cells)]
        while other >= 0:
            dx, dy = nodes[node, 0] - nodes[other, 0], nodes[node, 1] - nodes[other, 1]
            distance = math.sqrt(dx * dx + dy * dy)
            if distance <= best and other < node and parent[other] == other:
                if not costed:
                    costed = True
                    for column in range(len(costs)):
                        costs[column] = 0.0
                    for row in range(len(costs)):
                        if mixes[node, row] > 0:
                            for column in range(len(costs)):
                                costs[column] += mixes[node, row] * table[row, column]
                for column in range(len(costs)):
                    distance += costs[column] * mixes[other, column]
                if distance < best or (distance == best and other < nearest):
                    best, nearest = distance, other
            other = chained[other]
    return best, nearest


@compiled()
def _join(nodes: Doubles, mixes: Doubles, split: int, first: int, second: int, joined: int) -> None:
    size = nodes[joined, 2] = nodes[first, 2] + nodes[second, 2]
    for axis in range(2):
        nodes[joined, axis] = (nodes[first, axis] * nodes[first, 2] + nodes[second, axis] * nodes[second, 2]) / size
    for low, high in ((0, split), (split, mixes.shape[1])):
        distinct = 0
        for column in range(low, high):
            distinct += mixes[first, column] + mixes[second, column] > 0
        for column in range(low, high):
            if mixes[first, column] + mixes[second, column] > 0:
                mixes[joined, column] = 1 / distinct
