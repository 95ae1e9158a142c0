"""Finding how many kinds of example there are, and which is which."""

import numpy as np
lazy from scipy.cluster.hierarchy import fcluster, linkage

from ....models.learned.plan_lens import TINY, Array
from .warping import align, separations

COMPARED = 96
"""At most this many examples are compared in pairs. Each of the others joins the kind that it is most like."""
MOST_KINDS = 16
DISTINCT = 0.2
"""With a lesser silhouette than this, the examples are all of one kind."""
NEARLY = 0.75
"""A finer sorting than that with the best silhouette must have this share of it."""
CLEAR, CLEAR_PER_ROOT = 4.5, 0.9
"""Its last split must explain this many times the variance left for each example, or this many for each root of their
number if that is more: with many examples, even a slight difference is no accident."""
ALIKE = 0.25
"""Kinds whose means are separated by less than this are one kind, however tight each is."""


def kinds(sequences: Array, distinct: float = DISTINCT, count: int | None = None) -> tuple[Array, list[int]]:
    """The kind of each sequence, numbered from the commonest, and the most typical sequence of each kind."""
    compared = _compared(len(sequences))
    apart = separations(sequences[compared], sequences[compared])
    np.fill_diagonal(apart, 0)
    labels = _cut(apart, distinct, count) if len(compared) > 2 else np.zeros(len(compared), int)
    members = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    typical = compared[[kind[apart[np.ix_(kind, kind)].sum(axis=1).argmin()] for kind in members]]
    everyone = separations(sequences[typical], sequences).argmin(axis=0)
    everyone[compared] = labels
    order = np.argsort(-np.bincount(everyone), kind="stable")
    return np.argsort(order)[everyone], typical[order].tolist()


def departures(sequences: Array) -> Array:
    """[any, feature]: how examples differ from those most like them. That is noise, however many kinds there are."""
    some = sequences[_compared(len(sequences))]
    nearest = (separations(some, some) + np.diag(np.full(len(some), np.inf))).argmin(axis=1)
    gaps = some - some[nearest[:, None], align(some, some[nearest])]
    return gaps.reshape(-1, gaps.shape[-1]) * 0.5**0.5


def _compared(count: int) -> Array:
    return np.sort(np.random.default_rng(0).permutation(count)[:COMPARED])


def _cut(apart: Array, distinct: float, count: int | None) -> Array:
    """Ward's tree is cut into `count` kinds or, without one, into as many as are clearly different."""
    tree, examples = linkage(apart[np.triu_indices(len(apart), 1)], "ward"), len(apart)
    if count:
        return fcluster(tree, count, "maxclust") - 1
    cuts = {it: fcluster(tree, it, "maxclust") - 1 for it in range(2, min(MOST_KINDS, (examples + 1) // 2) + 1)}
    heights, needed = tree[:, 2], max(CLEAR, CLEAR_PER_ROOT * examples**0.5)
    sizes = np.append(np.ones(examples), tree[:, 3])[tree[:, :2].astype(int)]
    gaps = heights * np.sqrt((1 / sizes).mean(axis=1))  # Between the means of the two that are merged.
    silhouettes = {it: _silhouette(apart, cut) for it, cut in cuts.items() if gaps[1 - it] > ALIKE}
    least = max(distinct, NEARLY * max(silhouettes.values(), default=0))
    for it in reversed(silhouettes):
        if silhouettes[it] > least and heights[1 - it] ** 2 > needed * np.mean(heights[: 1 - it] ** 2):
            return cuts[it]
    return np.zeros(examples, int)


def _silhouette(apart: Array, labels: Array) -> float:
    """Rousseeuw's: from 0, when examples are as near to another kind as to their own, to 1."""
    members = np.eye(labels.max() + 1)[labels]
    sizes, sums = members.sum(axis=0), apart @ members
    own = (sums * members).sum(axis=1) / np.maximum(sizes[labels] - 1, 1)
    other = np.where(members > 0, np.inf, sums / sizes).min(axis=1)
    return float(np.mean((sizes[labels] > 1) * (other - own) / (np.maximum(own, other) + TINY)))
