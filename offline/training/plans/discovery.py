"""Finding how many kinds of example there are, and which is which."""

import numpy as np

from ....models.learned.plan_lens import TINY, Array
from .warping import separations

COMPARED = 96
"""At most this many examples are compared in pairs. Each of the others joins the kind that it is most like."""
MOST_KINDS = 16
DISTINCT = 0.2
"""With a lesser silhouette than this, the examples are all of one kind."""
ALIKE = 0.1
"""Kinds whose examples are separated by less than this are one kind, however tight each is."""


def kinds(sequences: Array, distinct: float = DISTINCT, count: int | None = None) -> tuple[Array, list[int]]:
    """The kind of each sequence, numbered from the commonest, and the most typical sequence of each kind."""
    compared = np.sort(np.random.default_rng(0).permutation(len(sequences))[:COMPARED])
    apart = separations(sequences[compared], sequences[compared])
    np.fill_diagonal(apart, 0)
    labels = _cut(apart, distinct, count) if len(compared) > 2 else np.zeros(len(compared), int)
    members = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    typical = compared[[kind[apart[np.ix_(kind, kind)].sum(axis=1).argmin()] for kind in members]]
    everyone = separations(sequences[typical], sequences).argmin(axis=0)
    everyone[compared] = labels
    order = np.argsort(-np.bincount(everyone), kind="stable")
    return np.argsort(order)[everyone], typical[order].tolist()


def _cut(apart: Array, distinct: float, count: int | None) -> Array:
    """Ward's tree is cut into `count` kinds or, without one, where the silhouette is best."""
    from scipy.cluster.hierarchy import fcluster, linkage

    tree = linkage(apart[np.triu_indices(len(apart), 1)], "ward")
    counts = [count] if count else range(2, min(MOST_KINDS, len(apart) - 1) + 1)
    cuts = [fcluster(tree, it, "maxclust") - 1 for it in counts if tree[1 - it, 2] > ALIKE]
    best = max(cuts, key=lambda cut: _silhouette(apart, cut), default=None)
    return best if best is not None and (count or _silhouette(apart, best) > distinct) else np.zeros(len(apart), int)


def _silhouette(apart: Array, labels: Array) -> float:
    """Rousseeuw's: from 0, when examples are as near to another kind as to their own, to 1."""
    members = np.eye(labels.max() + 1)[labels]
    sizes, sums = members.sum(axis=0), apart @ members
    own = (sums * members).sum(axis=1) / np.maximum(sizes[labels] - 1, 1)
    other = np.where(members > 0, np.inf, sums / sizes).min(axis=1)
    return float(np.mean((sizes[labels] > 1) * (other - own) / (np.maximum(own, other) + TINY)))
