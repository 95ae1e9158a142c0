"""From each sample's clusters to groups that last: smoothed, and with ids that survive as members come and go."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...models.frame import Floats
from ...models.runtime.kernels import compiled
from .points import ABSENT, Labels


class Change(NamedTuple):
    kind: str
    """`formed`, `split` (from `other`), `merged` (into `other`) or `ended`."""
    id: int
    other: int | None = None


class Tracker:
    """Two agents are joined once they have shared a cluster in `hold` of the last 2 `hold` - 2 samples, and parted once
    they have been apart as often. Groups are the sets whose pairs are joined on average.

    >>> tracker = Tracker(hold=1)
    >>> tracker.update([5, 5, 5], moved=[False] * 3), tracker.update([7, 7, 2], moved=[False] * 3)
    ([Change(kind='formed', id=1, other=None)], [Change(kind='split', id=2, other=1)])
    >>> tracker.ids
    [1, 1, 2]
    """

    def __init__(self, hold: int) -> None:
        self.ids: list[int] = []
        """Each agent's group."""
        self._blank = (ABSENT,) * max(0, 2 * hold - 3)
        self._pasts: list[tuple[int, ...]] = []
        """Each agent's clusters in the last samples, newest first."""
        self._next = 1

    def update(self, labels: Sequence[int], moved: Sequence[bool]) -> list[Change]:
        """`labels` are the newest sample's. Agents that have `moved` by a jump have no past to be smoothed with."""
        added, blank = len(labels) - len(self.ids), self._blank
        agents = zip(labels, moved, self.ids + [ABSENT] * added, self._pasts + [blank] * added, strict=True)
        # Agents with one story are all treated alike, so the work grows with the stories and not with the agents.
        stories = [
            (old, ABSENT, label, *blank) if jumped or ABSENT in (old, label) else (old, old, label, *past)
            for label, jumped, old, past in agents
        ]
        sizes = Counter(stories)
        agreed, votes = np.empty(len(sizes), np.int64), np.zeros((len(sizes), len(sizes)), np.float32)
        _agree(np.array(list(sizes)), np.array(list(sizes.values())), votes, agreed)
        parts = agreed.tolist()
        shared: dict[tuple[int, int], int] = {}
        for (story, size), part in zip(sizes.items(), parts, strict=True):
            shared[story[_OLD], part] = shared.get((story[_OLD], part), 0) + size
        names, changes = self._name(shared)
        named = {story: names.get(part, ABSENT) for story, part in zip(sizes, parts, strict=True)}
        self.ids, self._pasts = [named[story] for story in stories], [story[_NEWEST:-1] for story in stories]
        return changes

    def _name(self, shared: Mapping[tuple[int, int], int]) -> tuple[dict[int, int], list[Change]]:
        """An id passes to the part that has most of its members, the older id first where two have a claim."""
        names: dict[int, int] = {}
        parents: dict[int, int] = {}
        heirs: dict[int, int] = {}
        kept = {ABSENT}
        for _, old, part in sorted([(-size, *pair) for pair, size in shared.items() if ABSENT not in pair]):
            parents.setdefault(part, old)
            heirs.setdefault(old, part)
            if part not in names and old not in kept:
                names[part] = old
                kept.add(old)
        changes = []
        for part in sorted({part for _, part in shared} - {ABSENT, *names}):
            names[part], self._next = self._next, self._next + 1
            changes.append(Change("split" if part in parents else "formed", names[part], parents.get(part)))
        for old in sorted({old for old, _ in shared} - kept):
            changes.append(Change("merged", old, names[heirs[old]]) if old in heirs else Change("ended", old))
        return names, changes


_OLD, _CURRENT, _NEWEST = range(3)
"""A story: the agent's last group, the same unless it starts afresh, and then its clusters, newest first."""


@compiled()
def _agree(stories: Labels, sizes: Labels, votes: Floats, parts: Labels) -> None:
    """Fill in `parts`, each named by a story, by average linkage on the `votes` of the samples, which start at 0.

    A tied vote keeps things as they are.
    """
    count = len(sizes)
    for a in range(count):
        parts[a] = ABSENT if stories[a, _NEWEST] == ABSENT else a
        for b in range(count):
            for voter in range(_CURRENT, stories.shape[1]):
                if stories[a, voter] != ABSENT and stories[b, voter] != ABSENT:
                    say = 0.5 if voter == _CURRENT else 1.0
                    votes[a, b] += say if stories[a, voter] == stories[b, voter] else -say
    for start in range(count):
        # Follow ever stronger links from `start`, and join the two parts at which that ends.
        before, at, strongest = start, start, 0.0
        while parts[start] == start:
            onward = at
            for other in range(start, count):
                if other != at and parts[other] == other and votes[at, other] > strongest:
                    onward, strongest = other, votes[at, other]
            if onward != at:
                before, at = at, onward
                continue
            if at == before:
                break
            first, second = (before, at) if before < at else (at, before)
            share = sizes[second] / (sizes[first] + sizes[second])
            sizes[first] += sizes[second]
            for other in range(count):
                votes[first, other] += share * (votes[second, other] - votes[first, other])
                votes[other, first] = votes[first, other]
                parts[other] = first if parts[other] == second else parts[other]
            before, at, strongest = start, start, 0.0
