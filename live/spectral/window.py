"""A window that slides by updating. Each sample replaces the oldest rows of the affinity matrix, and the last
eigenvectors are refined instead of being found again."""

from collections import deque
from typing import NamedTuple

import numpy as np

from ...models.frame import Doubles, Floats
from ...models.runtime.kernels import compiled
from .clumps import clump
from .embedding import EIGENVECTORS
from .points import ABSENT, Labels, temporal
from .refining import Refiner
from .rotation import choose_groups
from .sampling import Sample

SLOTS = 720
"""The most points that a window holds, so that the time for a sample is bounded."""
MOST_CLUMPS = SLOTS // 4
WEAK = 0.03
"""When there are more cuts this cheap than eigenvectors, the groups are the pieces that stronger affinities join."""
FAR = 30.0
"""In squared sigmas. Smaller affinities than this gives are raised to it, since subnormal numbers are slow."""


class _Resident(NamedTuple):
    """A sample in the window."""

    slots: Labels
    of_agents: Labels
    """Each agent's slot, or ABSENT."""
    ties: Doubles


class Window:
    """The groups in the last `length` samples, at the spatial scale `sigma`. `tolerance` is that of `choose_groups`.

    Each agent that is present is a point. If they are too many for that, near ones are clumped, and if the clumps
    are still too many the oldest samples leave early. Agents may come and go, and samples may gain rows.

    >>> window = Window(length=30, sigma=5)
    >>> window.push(Sample(np.array([[0.0, 0], [1, 0], [50, 0]]), ties=[]))
    >>> first, second, third = window.labels()
    >>> bool(first == second != third)
    True
    """

    def __init__(self, length: int, sigma: float, tolerance: float = 0.001) -> None:
        self._length, self._sigma, self._tolerance = length, sigma, tolerance
        self._matrix = np.zeros((SLOTS, SLOTS), np.float32)
        self._places = np.zeros((2, SLOTS))
        self._masses = np.zeros(SLOTS, np.float32)
        """The agents in each slot: 0 if it is free."""
        self._ages = np.zeros(SLOTS, np.int64)
        self._tied = np.zeros(SLOTS, np.float32)
        """The part of each point's degree that events gave."""
        self._fading = temporal(np.arange(min(length, SLOTS))).astype(np.float32)
        self._refiner = Refiner(SLOTS)
        self._held: deque[_Resident] = deque()
        self._labels = np.full(SLOTS + 1, ABSENT)
        """By slot. The last stays ABSENT, for the agents whose slot is."""

    def push(self, sample: Sample) -> None:
        """Take the next sample, and find the groups again."""
        present = np.isfinite(sample.positions[:, 0])
        places = sample.positions[present] / self._sigma
        masses: Labels | int = 1
        of_agents: Labels | slice = slice(None)
        if len(places) * len(self._fading) > SLOTS:
            places, masses, of_agents = clump(places, MOST_CLUMPS)
        slots = self._make_room(len(places))
        new = _Resident(slots, np.full(len(present), ABSENT), np.array(sample.ties, float).reshape(-1, 3))
        new.of_agents[present] = slots[of_agents]
        self._ages += 1
        self._ages[slots], self._places[:, slots], self._masses[slots] = 0, places.T, masses
        if len(used := self._masses.nonzero()[0]):
            size = used[-1] + 1
            self._enter(new, size)
            embedding = self._refiner.refine(self._matrix[:size, :size], self._tied[:size])
            if len(embedding.values) > EIGENVECTORS and embedding.values[EIGENVECTORS] > 1 - WEAK:
                _flood(self._matrix, self._masses, used, self._labels)
            else:
                self._labels[used] = choose_groups(embedding, self._tolerance)
        self._held.append(new)

    def labels(self, age: int = 0) -> Labels:
        """Each agent's cluster, `age` samples ago. The numbers mean nothing from one `push` to the next."""
        return self._labels[self._held[-1 - age].of_agents]

    def clear(self) -> None:
        while self._held:
            self._drop_oldest()

    def _make_room(self, count: int) -> Labels:
        while len(self._held) >= len(self._fading) or np.count_nonzero(self._masses) + count > SLOTS:
            self._drop_oldest()
        return (self._masses == 0).nonzero()[0][:count]

    def _drop_oldest(self) -> None:
        slots = self._held.popleft().slots
        self._masses[slots] = self._tied[slots] = 0
        self._refiner.forget(slots)

    def _enter(self, new: _Resident, size: int) -> None:
        rows = np.empty((len(new.slots), size), np.float32)
        _closeness(self._places, new.slots, rows)
        np.exp(rows, out=rows)
        _store(self._matrix, new.slots, rows, self._fading.take(self._ages[:size], mode="clip"), self._masses)
        self._refiner.admit(new.slots, rows)
        _tie(self._matrix, self._tied, new.of_agents, new.ties)
        if self._held:
            last = self._held[-1]
            _tie(self._matrix, self._tied, new.of_agents, last.ties)
            _tie(self._matrix, self._tied, last.of_agents, new.ties)


@compiled(fastmath=True)
def _closeness(places: Doubles, slots: Labels, rows: Floats) -> None:
    """Fill in minus the squared distance from each of `slots` to every slot."""
    for row in range(len(slots)):
        x, y = places[0, slots[row]], places[1, slots[row]]
        for other in range(rows.shape[1]):
            across, down = places[0, other] - x, places[1, other] - y
            squared = across * across + down * down
            rows[row, other] = -squared if squared < FAR else -FAR


@compiled(fastmath=True)
def _store(matrix: Floats, slots: Labels, rows: Floats, fading: Floats, masses: Floats) -> None:
    """Weigh the `rows` of `slots` by time and by both points' masses, and make them the matrix's rows and columns."""
    for row in range(len(slots)):
        slot, mass = slots[row], masses[slots[row]]
        for other in range(len(fading)):
            matrix[slot, other] = rows[row, other] = rows[row, other] * fading[other] * masses[other] * mass
    for other in range(len(fading)):
        for row in range(len(slots)):
            matrix[other, slots[row]] = rows[row, other]


@compiled()
def _tie(matrix: Floats, tied: Floats, slots: Labels, ties: Doubles) -> None:
    """Add each row of `ties`, which is two agents in rising order and a weight, to one sample's points."""
    for tie in range(len(ties)):
        if ties[tie, 1] < len(slots):
            first, second, weight = slots[int(ties[tie, 0])], slots[int(ties[tie, 1])], ties[tie, 2]
            if first != ABSENT and second != ABSENT:
                matrix[first, second] += weight
                matrix[second, first] += weight
                tied[first] += weight
                tied[second] += weight


@compiled()
def _flood(matrix: Floats, masses: Floats, slots: Labels, labels: Labels) -> None:
    """Label each of `slots` with its connected piece. They are reordered: those before `reached` have their label."""
    reached = 0
    for done in range(len(slots)):
        slot = slots[done]
        if done == reached:
            labels[slot], reached = slot, reached + 1
        for index in range(reached, len(slots)):
            other = slots[index]
            if matrix[slot, other] > WEAK * masses[slot] * masses[other]:
                labels[other] = labels[slot]
                slots[index], slots[reached], reached = slots[reached], other, reached + 1
