"""How far two labellings of the same points agree, whatever numbers they give their groups."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array


def adjusted_rand(first: ArrayLike, second: ArrayLike) -> float:
    """Hubert and Arabie's index: 1 for the same groups, and about 0 by chance."""
    table = _table(first, second)
    both, rows, columns, total = ((n * (n - 1) / 2).sum() for n in (table, table.sum(1), table.sum(0), table.sum()))
    chance = rows * columns / max(total, 1)
    return 1.0 if both == rows == columns else float((both - chance) / ((rows + columns) / 2 - chance))


def share_kept(first: ArrayLike, second: ArrayLike) -> float:
    """The share of points that keep their group, when the groups are paired one to one in the fairest way."""
    table = _table(first, second)
    return float(table[linear_sum_assignment(table, maximize=True)].sum() / table.sum())


def _table(first: ArrayLike, second: ArrayLike) -> NDArray[np.float64]:
    rows, columns = (np.unique(np.ravel(labels), return_inverse=True)[1] for labels in (first, second))
    return coo_array((np.ones(len(rows)), (rows, columns))).toarray()
