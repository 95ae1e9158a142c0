"""A window that slides by updating. Each sample replaces the oldest rows of the affinity matrix, and the last
eigenvectors are refined instead of being found again."""

from collections import deque

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from ...models.frame import Floats
from .affinity import temporal
from .embedding import EIGENVECTORS, FLOOR, WIDTH, Embedding, exact_embedding
from .points import ABSENT, Labels, Points, Tie
from .rotation import choose_groups
from .sampling import Sample

FEW = 2 * WIDTH
"""Up to this many points are decomposed directly."""
SCOUTS = 4
"""The last vectors are stirred at each sample, so that they find groups of which the others have no trace."""
DEGREE = 2
"""Products with the matrix in one pass of the filter."""
PASSES = 4
RESIDUAL = 0.06
"""Another pass is made while a vector that matters is further than this from being an eigenvector."""
FAR = 30.0
"""In squared sigmas. Smaller affinities than this gives are raised to it, since subnormal numbers are slow."""


class Window:
    """The last `length` samples of `agents` agents. Sample s lies in slot s % length, one point for each agent.

    >>> window = Window(agents=3, length=30, sigma=5)
    >>> window.push(Sample(np.array([[0.0, 0], [1, 0], [50, 0]]), ties=[]))
    >>> first, second, third = window.labels()[-1]
    >>> bool(first == second != third)
    True
    """

    def __init__(self, agents: int, length: int, sigma: float, tolerance: float = 0.001) -> None:
        self._agents, self._length, self._sigma, self._tolerance = agents, length, sigma, tolerance
        size = agents * length
        self._matrix = np.zeros((size, size), np.float32)
        self._places = np.zeros((2, size))
        self._present = np.zeros(size, bool)
        self._walk = np.zeros((size, WIDTH), np.float32)
        """The eigenvectors of D^-1 W, which change less with the degrees than those of the embedding do."""
        self._tied = np.zeros(size, np.float32)
        """The part of each point's degree that events gave."""
        self._values = np.zeros(WIDTH)
        ages = (np.arange(length)[:, None] - np.arange(length)) % length
        self._fading = np.repeat(temporal(ages), agents, axis=1).astype(np.float32)
        self._noise = np.random.default_rng(0).standard_normal((length, agents, WIDTH), np.float32)
        self._samples: deque[Sample] = deque(maxlen=length + 1)
        self._count = 0

    def push(self, sample: Sample) -> None:
        slot = self._count % self._length
        new, last = self._rows(self._count), self._rows(self._count - 1)
        present = np.isfinite(sample.positions).all(axis=1)
        self._present[new] = present
        self._places[:, new] = np.where(present, sample.positions.T, 0) / self._sigma
        x, y = self._places
        squared = np.minimum((x[new, None] - x) ** 2 + (y[new, None] - y) ** 2, FAR).astype(np.float32)
        rows = np.exp(-squared) * (self._fading[slot] * self._present)
        rows[~present] = 0
        self._matrix[new] = rows
        self._matrix[:, new] = rows.T
        self._tied[new] = 0
        if self._samples:
            self._tie(new, self._samples[-1])
            if self._length > 1:
                self._tie(last, sample)
        self._tie(new, sample)
        self._walk[new] = self._walk[last]
        self._samples.append(sample)
        self._count += 1

    def embed(self) -> Embedding:
        """For the points that are present, by slot. Call it once after each `push`."""
        size = self._agents * min(self._count, self._length)
        matrix, present, walk = self._matrix[:size, :size], self._present[:size], self._walk[:size]
        root = np.sqrt(np.where(present, matrix @ np.ones(size, np.float32), np.inf))[:, None]
        if np.count_nonzero(present) <= FEW:
            values, found = exact_embedding(matrix[np.ix_(present, present)].astype(float))
            walk.fill(0)
            walk[present, : len(values)] = found / root[present]
            self._values = np.pad(values, (0, WIDTH - len(values)))
            return Embedding(values, found)
        scale = np.reciprocal(root)
        vectors = walk * np.where(present[:, None], root, 0)
        new = self._rows(self._count - 1)
        stirred = ~vectors.any(axis=0) | (np.arange(WIDTH) >= WIDTH - SCOUTS)
        vectors[new] += 0.2 * stirred * self._noise[new.start // self._agents] * present[new, None]
        lowest = -min(1.0, 0.1 + float((self._tied[:size] * scale[:, 0] ** 2).max()))
        for _ in range(PASSES):
            vectors = _filter(matrix, scale, vectors, lowest, min(max(self._values[-1], 0.1), 0.95))
            self._values, vectors, residuals = _ritz(vectors, scale * matrix.dot(scale * vectors))
            if residuals[:EIGENVECTORS][self._values[:EIGENVECTORS] > FLOOR - 0.1].max(initial=0) < RESIDUAL:
                break
        walk[:] = vectors * scale
        return Embedding(self._values, vectors[present])

    def labels(self, embedding: Embedding | None = None) -> Labels:
        """[sample, agent], oldest first, before smoothing. The numbers mean nothing from one sample to the next."""
        samples = min(self._count, self._length)
        labels = np.full(samples * self._agents, ABSENT)
        if (present := self._present[: len(labels)]).any():
            labels[present] = choose_groups(embedding or self.embed(), self._tolerance)
        return labels.reshape(samples, self._agents)[np.arange(self._count - samples, self._count) % self._length]

    def points(self) -> Points:
        """What is in the window, with the events of the sample before it, whose depth reaches in."""
        before = max(0, len(self._samples) - self._length)
        ties = [Tie(row - before, *tie) for row, sample in enumerate(self._samples) for tie in sample.ties]
        return Points(np.stack([sample.positions for sample in self._samples])[before:], ties)

    def _rows(self, sample: int) -> slice:
        start = sample % self._length * self._agents
        return slice(start, start + self._agents)

    def _tie(self, rows: slice, sample: Sample) -> None:
        for agent, other, weight in sample.ties:
            first, second = rows.start + agent, rows.start + other
            if self._present[first] and self._present[second]:
                self._matrix[first, second] += weight
                self._matrix[second, first] += weight
                self._tied[first] += weight
                self._tied[second] += weight


def _filter(matrix: Floats, scale: Floats, vectors: Floats, low: float, high: float) -> Floats:
    """Apply the Chebyshev polynomial that is small for eigenvalues from `low` to `high` and grows fastest above."""
    gain, shift = scale * np.float32(4 / (high - low)), np.float32(2 * (high + low) / (high - low))
    before, current = vectors, (gain * (matrix @ (scale * vectors)) - shift * vectors) / 2
    for _ in range(DEGREE - 1):
        before, current = current, gain * (matrix @ (scale * current)) - shift * current - before
    return current


def _ritz(vectors: Floats, images: Floats) -> tuple[NDArray[np.float64], Floats, Floats]:
    """The best eigenvalues and eigenvectors in the span of `vectors`, falling, and how far each is from exact."""
    wide = vectors.astype(float)
    gram = wide.T @ wide
    gram.flat[:: WIDTH + 1] = gram.diagonal() * (1 + 1e-10) + 1e-30
    values, turn, _ = lapack.dsygv(wide.T @ images.astype(float), gram)
    values, turn = values[::-1], turn[:, ::-1].astype(np.float32)
    vectors = vectors @ turn
    errors = images @ turn - vectors * values.astype(np.float32)
    return values, vectors, np.sqrt(np.einsum("ij,ij->j", errors, errors))
