"""Where tanks can drive on a heightmap, and by which route."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from ....models.frame import Point
from ....models.runtime.kernels import compiled
from ..layout import CELL, HALF_MAP, NODES
from .maps import GRID_X, GRID_Y, Heights
from .physics import ENGINE, GRAVITY, Array

MAX_GRADE = 0.3
"""Routes keep a cell away from anything steeper."""
PLACES = np.column_stack([GRID_X.ravel(), GRID_Y.ravel()])
NEIGHBOURS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


class Terrain:
    def __init__(self, heights: Heights) -> None:
        self.heights = heights
        nodes = np.arange(NODES * NODES).reshape(NODES, NODES)
        around = np.pad(nodes, 1, mode="edge")
        ends = np.stack([around[1 + down :, 1 + across :][:NODES, :NODES].ravel() for down, across in NEIGHBOURS])
        starts = np.broadcast_to(nodes.ravel(), ends.shape)
        lengths = CELL * np.hypot(*np.transpose(NEIGHBOURS))[:, None]
        grades = (heights.flat[ends] - heights.flat[starts]) / lengths
        gentle = np.abs(grades).max(axis=0) <= MAX_GRADE
        usable = gentle[starts] & gentle[ends]
        effort = lengths / (1 - GRAVITY / ENGINE * np.clip(grades, 0, MAX_GRADE))
        # Edges are reversed, so that one search from a destination serves every start.
        self._graph = sparse.csr_array((effort[usable], (ends[usable], starts[usable])), shape=(nodes.size,) * 2)
        regions = csgraph.connected_components(self._graph, directed=False)[1]
        self.open = (regions == np.bincount(regions).argmax()).reshape(NODES, NODES)
        """The largest stretch of ground that tanks can drive on. They never leave it."""
        self._open_places = PLACES[self.open.ravel()]
        self._ways_to = lru_cache(maxsize=512)(self._search)

    def nearest_open(self, point: Point) -> Point:
        """The point itself if a tank can stand there, or else the nearest place where one can."""
        x, y = min(max(point[0], -HALF_MAP), HALF_MAP), min(max(point[1], -HALF_MAP), HALF_MAP)
        if not self.open.flat[_node((x, y))]:
            x, y = self._open_places[((self._open_places - (x, y)) ** 2).sum(axis=1).argmin()]
        return float(x), float(y)

    def route(self, start: Point, goal: Point) -> list[Point]:
        """The waypoints after `start`: straight there if nothing is in the way, or else the quickest way round."""
        start, goal = self.nearest_open(start), self.nearest_open(goal)
        if _clear(self.open, *start, *goal):
            return [goal]
        onward, nodes = self._ways_to(_node(goal)), [_node(start)]
        while onward[nodes[-1]] >= 0:
            nodes.append(onward[nodes[-1]])
        path = np.vstack([start, PLACES[nodes], goal])
        return [(x, y) for x, y in path[_corners(self.open, path)].tolist()]

    def _search(self, node: int) -> NDArray[np.int32]:
        return csgraph.dijkstra(self._graph, indices=node, return_predecessors=True)[1]


def _node(point: Point) -> int:
    return int((point[1] + HALF_MAP) / CELL + 0.5) * NODES + int((point[0] + HALF_MAP) / CELL + 0.5)


@compiled()
def _clear(ground: NDArray[np.bool_], x0: float, y0: float, x1: float, y1: float) -> bool:
    steps = int(max(abs(x1 - x0), abs(y1 - y0)) / (CELL / 4)) + 1
    for step in range(steps + 1):
        x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
        if not ground[int((y + HALF_MAP) / CELL + 0.5), int((x + HALF_MAP) / CELL + 0.5)]:
            return False
    return True


def _corners(ground: NDArray[np.bool_], path: Array) -> list[int]:
    """Pull a path of grid nodes tight."""
    points, corners, last = path.tolist(), [], 0
    for index in range(1, len(points) - 1):
        if not _clear(ground, *points[last], *points[index + 1]):
            corners.append(last := index)
    return [*corners, len(points) - 1]
