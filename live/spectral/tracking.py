"""From each sample's clusters to groups that last: smoothed, and with ids that survive as members come and go."""

from collections import Counter, deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...models.runtime.kernels import compiled
from .points import ABSENT, Labels


class Change(NamedTuple):
    kind: str
    """`formed`, `split` (from `other`), `merged` (into `other`) or `ended`."""
    id: int
    other: int | None = None


class Tracker:
    """Two agents are joined once they have shared a cluster in `hold` of the last 2 `hold` - 2 samples, and parted once
    they have been apart as often. Groups are the sets whose pairs are joined on average."""

    def __init__(self, agents: int, hold: int) -> None:
        self.ids = np.full(agents, ABSENT)
        """Each agent's group."""
        self._history: deque[Labels] = deque(maxlen=max(1, 2 * hold - 2))
        self._next = 1

    def update(self, labels: Labels, moved: NDArray[np.bool_]) -> list[Change]:
        """`labels` are the newest sample's. Agents that have `moved` by a jump have no past to be smoothed with."""
        fresh = moved | (self.ids == ABSENT) | (labels == ABSENT)
        for past in self._history:
            past[fresh] = ABSENT
        self._history.append(labels.copy())
        return self._name(_agree(np.array(self._history), np.where(fresh, ABSENT, self.ids)))

    def _name(self, parts: Labels) -> list[Change]:
        """An id passes to the part that has most of its members, the older id first where two have a claim."""
        pairs = list(zip(self.ids.tolist(), parts.tolist(), strict=True))
        shared = Counter((old, part) for old, part in pairs if old != ABSENT and part != ABSENT)
        claims = sorted(shared, key=lambda pair: (-shared[pair], pair))
        names: dict[int, int] = {}
        kept = set()
        for old, part in claims:
            if part not in names and old not in kept:
                names[part] = old
                kept.add(old)
        changes = []
        for part in sorted({part for _, part in pairs} - {ABSENT, *names}):
            names[part], self._next = self._next, self._next + 1
            parent = next((old for old, heir in claims if heir == part), None)
            changes.append(Change("formed" if parent is None else "split", names[part], parent))
        for old in sorted({old for old, _ in pairs} - {ABSENT, *kept}):
            heir = next((names[part] for parent, part in claims if parent == old), None)
            changes.append(Change("ended" if heir is None else "merged", old, heir))
        self.ids = np.array([names.get(part, ABSENT) for _, part in pairs], np.int64)
        return changes


@compiled()
def _agree(history: Labels, current: Labels) -> Labels:
    """Average linkage on the votes of `history` [sample, agent]. A tied vote keeps things as they are `current`ly."""
    samples, agents = history.shape
    parts = history[-1].copy()
    sizes = np.zeros(agents, np.int64)
    votes = np.zeros((agents, agents))
    for a in range(agents):
        if parts[a] != ABSENT:
            parts[a], sizes[a] = a, 1
        for b in range(agents):
            if current[a] != ABSENT and current[b] != ABSENT:
                votes[a, b] = 0.5 if current[a] == current[b] else -0.5
            for sample in range(samples):
                if history[sample, a] != ABSENT and history[sample, b] != ABSENT:
                    votes[a, b] += 1 if history[sample, a] == history[sample, b] else -1
    while True:
        best, first, second = 0.0, 0, 0
        for a in range(agents):
            if sizes[a]:
                for b in range(a + 1, agents):
                    if sizes[b] and votes[a, b] > best * sizes[a] * sizes[b]:
                        best, first, second = votes[a, b] / (sizes[a] * sizes[b]), a, b
        if first == second:
            return parts
        sizes[first] += sizes[second]
        sizes[second] = 0
        for a in range(agents):
            votes[first, a] = votes[a, first] = votes[first, a] + votes[second, a]
            if parts[a] == second:
                parts[a] = first
