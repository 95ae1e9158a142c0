"""A plan in a few words, such as `two groups, round both flanks`."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ....models.learned.plan_lens import Lens, Look
from ....models.text import listed
from .manoeuvres import BEND, MOVED, WIDE, Compass, active, corners, halts
from .sightings import Passage
from .squads import squads

MINOR = 0.15
"""A way that has less than this share of the force of the main one is left out."""
NUMBERS = ("one group", "two groups", "three groups")
HEAVIER = 1.8
"""A way with this many times the force of any other is the main one."""
FEW = 0.35
"""If a lesser share of the agents than this go anywhere, it is said that most stay back."""
LAPS = 2.7
"""A route that is this many times as long as the ground that it covers goes to and fro."""


def describe(lens: Lens, compass: Compass, example: Passage) -> str:
    groups = squads(lens, example)
    moving = active(lens, groups)
    shares: Counter[str] = Counter()
    words: dict[str, str] = {}
    for group, share in enumerate(moving.trust[0].tolist()):
        lanes = _lanes(lens, compass, moving, group)
        shares[lanes] += share
        words.setdefault(lanes, _way(lens, compass, moving, group, lanes))
    if not shares:
        return f"holding {compass.where(groups.place[-1, 0])}"
    main = [it for it in shares.most_common(len(NUMBERS)) if it[1] >= MINOR * max(shares.values())]
    ways, count = [words[lanes] for lanes, _ in main], NUMBERS[len(main) - 1]
    if len(main) > 1 and main[0][1] > HEAVIER * main[1][1]:
        return f"{count}, most {ways[0]}, some {listed(ways[1:])}"
    for way in ways:
        if "the left flank" in way and (twin := way.replace("the left flank", "the right flank")) in ways:
            ways = [way.replace("the left flank", "both flanks"), *(it for it in ways if it not in (way, twin))]
    return f"{count}, {listed(ways)}" + ", while most stay back" * (_going(lens, example.looks) < FEW)


def unique(names: Sequence[str], taken: Sequence[str]) -> str:
    """The first of `names` that is free, or else the first with a number."""
    numbered = (f"{names[0]} ({count})" for count in range(2, len(taken) + 2))
    return next(name for name in (*names, *numbered) if name not in taken)


def _going(lens: Lens, looks: Look) -> float:
    """The share of the agents that go somewhere."""
    seen = looks.trust == 1
    firsts = looks.place[seen.argmax(axis=0), np.arange(seen.shape[1])]
    reach = (np.abs(looks.place - firsts) * seen).max(axis=0)
    return float(np.average(reach > MOVED * lens.extent, weights=seen.sum(axis=0)))


def _furthest(compass: Compass, groups: Look, group: int) -> int:
    """The sample at which it first gets about as far forward as it ever does."""
    along = compass.local(groups.place[:, group]).real
    return int(np.argmax(along > along.max() - BEND))


def _lanes(lens: Lens, compass: Compass, groups: Look, group: int) -> str:
    route = groups.place[: _furthest(compass, groups, group) + 1, group]
    passed = (compass.lane(route[sample]) for sample in corners(route / lens.extent)[1:])
    lanes = [lane for lane, _ in groupby(lane for lane in passed if lane != "centre")]
    if len(lanes) > 1:
        return f"{', '.join(lanes[-3:-1])} and then {lanes[-1]}"
    return f"round the {lanes[0]} flank" if lanes else "through the centre"


def _way(lens: Lens, compass: Compass, groups: Look, group: int, lanes: str) -> str:
    route, furthest = groups.place[:, group], _furthest(compass, groups, group)
    local, legs = compass.local(route), route[corners(route / lens.extent)]
    wide = lanes.startswith("round") and np.abs(local.imag).max() > WIDE
    way = "wide " * bool(wide) + lanes + " after a wait" * bool(halts(lens, groups, group))
    if np.abs(np.diff(legs)).sum() > LAPS * np.abs(legs - legs[:, None]).max():
        return f"to and fro {way}"
    return way + " and back" * bool(local.real[furthest:].min() < local.real[furthest] - MOVED)
