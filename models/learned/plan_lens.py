"""How a side is seen when its plans are learned and matched: from its agents to a vector of fixed length.

Stored plans are in these terms, so the constants here are part of the playbook's format.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

Array = Any
"""A numpy array, whose shape the field that holds it gives."""

CELLS = 6
"""Cells of the coarse grid along the longer side of the ground that the plans cover."""
BLUR = 0.8
"""In cells. How far an agent is smeared over a grid."""
SHAPE = 0.35 * (np.arange(7, dtype=np.float32) - 3)
"""In coarse cells. The lines of a finer grid that moves with the side's centre, and so shows its shape."""
SHAPE_WEIGHT = 1.2
AFIELD_WEIGHT = 1.5
"""Of the share of the agents that are away from where there is always someone. It tells a scout from an army."""
DISARRAY_POWERS = np.array([8, 4, 4])
"""For place, velocity and heading."""
GROUND_CELLS = 40
GROUND_SPAN = 1.25
"""In extents. The width of the map of `Lens.ground`."""
WAITING = 0.12
"""The progress that is made by standing still for as long as a crossing takes."""
LONG_REST = 0.15
"""In crossings. An agent that has been still for this long is half at rest."""
TINY = 1e-9


class Look(NamedTuple):
    """A side's agents at one sample, in its own view. Points and vectors are x + iy.

    Each field is [agent], or [sample, agent] for several samples.
    """

    place: Array
    heading: Array
    """At most 1 long: the way that the agent last went, however long it has stood since."""
    velocity: Array
    """For each unit of the clock."""
    trust: Array
    """1 for an agent in sight, less for one that is not, and 0 for one that is unborn or forgotten."""
    travel: Array
    """How far it has come since the last sample, without its milling about."""
    rest: Array
    """About how long it has stayed where it is."""

    def at(self, index: Any) -> Look:
        return Look(*(field[index] for field in self))


class Glance(NamedTuple):
    """A look through a lens. Each field may have leading axes."""

    features: Array
    """[feature]: where the force is, which way it is heading there, its shape, its disarray, and how much is out."""
    rest: Array
    """How much of the force is at rest, from 0 to 1."""
    progress: Array
    """Since the last sample, in extents. Evidence is weighed by it, so that pace and pauses count for little."""


@dataclass
class Lens:
    """The scale of a team's plans, as learned from its matches."""

    centre: tuple[float, float]
    size: tuple[float, float]
    """The width and height of the ground that its plans cover."""
    speed: float
    """Its usual speed on the march."""
    ground: Array
    """[x, y]: how much an agent counts at each place. It is low where there is always someone, as round a base."""

    @property
    def extent(self) -> float:
        return max(self.size)

    @property
    def crossing(self) -> float:
        """The time that it takes to march one extent."""
        return self.extent / self.speed

    def weights(self, look: Look) -> Array:
        """Each agent's share of the force."""
        return _shares(self._counted(look))

    def _counted(self, look: Look) -> Array:
        cell = (look.place - complex(*self.centre)) * (GROUND_CELLS / GROUND_SPAN / self.extent)
        x, y = ((part + GROUND_CELLS / 2).clip(0, GROUND_CELLS - 1).astype(int) for part in (cell.real, cell.imag))
        return look.trust * self.ground[x, y]

    def progress(self, look: Look, weights: Array, span: Array) -> Array:
        """`span` is the time since the sample before."""
        return (weights * look.travel).sum(axis=-1) / self.extent + WAITING * span / self.crossing

    def rest(self, rest: Array) -> Array:
        return rest / (rest + LONG_REST * self.crossing)

    def glance(self, look: Look, span: Array) -> Glance:
        cell, counted = self.extent / CELLS, self._counted(look)
        weights, afield = _shares(counted), counted.sum(axis=-1) / (look.trust.sum(axis=-1) + TINY)
        place = ((look.place - complex(*self.centre)) / cell).astype(np.complex64)
        xs, ys = (np.arange(-(half := round(side / cell + 1) / 2), half + 0.5, dtype=np.float32) for side in self.size)
        heading = look.heading.astype(np.complex64) * weights
        where = smear(place, np.stack([weights, heading.real, heading.imag], axis=-2), xs, ys, BLUR)
        offset = place - (weights * place).sum(axis=-1, keepdims=True)
        shape = smear(offset, weights[..., None, :], SHAPE, SHAPE, BLUR * (SHAPE[1] - SHAPE[0]))
        rest = (weights * self.rest(look.rest)).sum(axis=-1)
        disarray = _disarray(np.stack([place, 2 * look.velocity / self.speed, 2 * look.heading], axis=-2), weights)
        sums = np.stack([np.tanh(rest), AFIELD_WEIGHT * afield], axis=-1)
        parts = _normalised(where), SHAPE_WEIGHT * _normalised(shape), disarray, sums
        return Glance(np.concatenate(parts, axis=-1, dtype=np.float32), rest, self.progress(look, weights, span))


def smear(place: Array, amounts: Array, xs: Array, ys: Array, blur: float) -> Array:
    """[layer, x, y]: each agent's `amounts` [layer, agent] spread over a grid in a bell about its `place`."""
    across, down = (
        np.exp(np.maximum((part[..., None, :, None] - lines) ** 2 * (-0.5 / blur**2), -20))
        for part, lines in ((place.real, xs), (place.imag, ys))
    )
    return (across * amounts[..., None]).swapaxes(-1, -2) @ down


def _shares(counted: Array) -> Array:
    return (counted / (counted.sum(axis=-1, keepdims=True) + TINY)).astype(np.float32)


def _disarray(traits: Array, weights: Array) -> Array:
    """[trait], from 0 to 1: how far the agents' `traits` [trait, agent] are from their mean.

    The power is high, so that one or two who break away show, as they do not on a grid.
    """
    weights = weights[..., None, :]
    gaps = np.abs(traits - (weights * traits).sum(axis=-1, keepdims=True))
    return np.tanh((weights * gaps ** DISARRAY_POWERS[:, None]).sum(axis=-1) ** (1 / DISARRAY_POWERS))


def _normalised(layers: Array) -> Array:
    """Flattened, and scaled so that the first layer is 1 long."""
    length = np.sqrt((layers[..., 0, :, :] ** 2).sum(axis=(-1, -2)))
    return layers.reshape(*length.shape, -1) / (length[..., None] + np.float32(1e-4))
