"""Heightmaps: metres above the plain at each node of the grid, as [row, column] from the north-west corner."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..layout import BRIDGES_X, HALF_MAP, NODES, PASSES_X, RIDGE_Y

Heights = NDArray[np.float64]

GRID_X, GRID_Y = np.meshgrid(*[np.linspace(-HALF_MAP, HALF_MAP, NODES)] * 2)
WAVES = 24


def hill(x: float, y: float, radius: float, height: float) -> Heights:
    """A negative height makes a hollow."""
    return height * np.exp(-((GRID_X - x) ** 2 + (GRID_Y - y) ** 2) / radius**2)


def plain(seed: int) -> Heights:
    return np.zeros((NODES, NODES))


def landscape(seed: int) -> Heights:
    return _rolling(seed, 9.0)


def gorge(seed: int) -> Heights:
    """A gorge from west to east with two bridges, a low ridge along its southern side and knolls on the northern."""
    cut = _band(GRID_Y, 0, 130) * (1 - sum(_band(GRID_X, x, 160) for x in BRIDGES_X))
    ridge = 9 * np.exp(-(((GRID_Y - 400) / 130) ** 2)) * _band(GRID_X, 0, 900)
    knolls = sum(hill(x, -400, 90, 6) for x in range(-600, 601, 300))
    return _rolling(seed, 1.0) - 70 * cut + ridge + knolls


def passes(seed: int) -> Heights:
    """An open plain, closed in the north by a ridge that tanks can cross only at three passes."""
    wall = _band(GRID_Y, RIDGE_Y, 110) * (1 - sum(_band(GRID_X, x, 300) for x in PASSES_X))
    return _rolling(seed, 1.5) * (1 + np.clip(GRID_Y + 500, 0, 1500) / 500) + 70 * wall


MAPS: dict[str, Callable[[int], Heights]] = {make.__name__: make for make in (landscape, gorge, passes, plain)}


def _rolling(seed: int, spread: float) -> Heights:
    """Random waves, the longer the higher, with a standard deviation of about `spread` metres."""
    random = np.random.default_rng(seed)
    lengths = np.geomspace(700, 4000, WAVES)
    angles, phases = random.uniform(0, 2 * np.pi, (2, WAVES))
    along = GRID_X[..., None] * np.cos(angles) + GRID_Y[..., None] * np.sin(angles)
    waves = lengths * np.cos(2 * np.pi * along / lengths + phases)
    return waves.sum(axis=2) * spread / np.sqrt((lengths**2).sum() / 2)


def _band(values: Heights, middle: float, half_width: float) -> Heights:
    """1 inside the band and 0 outside it, with a cliff between."""
    return np.clip((half_width - np.abs(values - middle)) / 60 + 0.5, 0, 1)
