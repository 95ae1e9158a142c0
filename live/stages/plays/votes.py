"""What the matching prefixes, each weighted by its strong connection, say about one promise."""

import numpy as np
from numpy.typing import NDArray

from ....models.learned.distance import Doubles
from ....models.runtime.kernels import compiled


@compiled()
def poll(
    rows: NDArray, kind: int, origin: complex, destination: complex, aimless: NDArray, unit: float, tolerance: float
) -> tuple[Doubles, float, float]:
    """For the best prefix that ends with the promise, and the best that goes on from it: its row or -1, the votes
    for all that it calls, and how far its next decisive step is from the promise. Then the votes for the promise,
    and against. `rows` are `prefixes.PREFIX`, and `aimless` has a flag for each kind.
    """
    gaps = np.full(len(rows), np.inf)
    votes = total = 0.0
    for index in range(len(rows)):
        row = rows[index]
        if row.kind[0] == kind:
            gaps[index] = _gap(row.origin[0], row.destination[0], origin, destination, aimless[kind]) / unit
        votes += row.strong * (gaps[index] <= tolerance)
        total += row.strong
    chosen, merits = np.full((2, 3), -1.0), np.full(2, -np.inf)
    for index in range(len(rows)):
        row = rows[index]
        if gaps[index] > row.level:
            continue
        goes_on, support = int(row.keys > 1), 0.0
        for place in range(len(rows) if goes_on else 0):
            other = rows[place]
            if other.keys > 1 and other.kind[1] == row.kind[1] and gaps[place] <= other.level:
                ends = row.origin[1], row.destination[1], other.origin[1], other.destination[1]
                apart = _gap(*ends, aimless[row.kind[1]]) / unit / tolerance
                support += other.strong * max(0.0, 1 - apart * apart / 2) * (1.2 - gaps[place] / other.level)
        merit = (support / (row.keys - 1) ** 2 if goes_on else row.strong) * (1.5 - gaps[index] / row.level) + row.rate
        if merit > merits[goes_on]:
            merits[goes_on] = merit
            chosen[goes_on, 0], chosen[goes_on, 1], chosen[goes_on, 2] = index, support, gaps[index]
    return chosen, votes, total - votes


@compiled()
def _gap(origin: complex, destination: complex, other_origin: complex, other_end: complex, aimless: bool) -> float:
    return max(abs(origin - other_origin), 0.0 if aimless else abs(destination - other_end))
