"""A plan's typical example as a sequence of manoeuvres."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ....models.learned.plan import Manoeuvre
from ....models.learned.plan_lens import LONG_REST, Array, Lens, Look

LEAST_SHARE, MOST_NOTABLE = 0.08, 8
"""A group is spoken of and drawn if it has this share of the force, or half the strongest's. At most so many are."""
MOVED = 0.3
"""In extents. A group that goes no further than this from where it began is holding."""
BEND = 0.07
"""In extents. A route has a corner where it leaves the straight line by this much."""
NEAR, APART = 0.1, 0.17
"""In extents. Groups join when they come within the first, and split when they pass the second."""
FLANK, WIDE = 0.12, 0.42
"""How far from the line between the two sides' homes, as a share of its length, the flanks and the wide ways begin."""
HOME, BASE = 0.25, 0.85
"""How far along that line their own ground ends, and the enemy's begins."""
STRIKING = 0.2
"""The same for the distance from the enemy's home within which an advance is a strike."""
VERBS = {"advance": "arrives", "wait": "waits", "split": "splits", "join": "joins up", "strike": "strikes"}


@dataclass(frozen=True)
class Compass:
    """Words for places, as seen from a side's home when facing the enemy's, with y growing down the screen."""

    home: complex
    axis: complex

    def local(self, place: Array) -> Array:
        """Home is 0 and the enemy's is 1."""
        return (place - self.home) / self.axis

    def lane(self, place: complex) -> str:
        across = self.local(place).imag
        return "centre" if abs(across) < FLANK else "left" if across < 0 else "right"

    def where(self, place: complex) -> str:
        local, lane = self.local(place), self.lane(place)
        if abs(local - 1) < STRIKING:
            return "at the enemy's base"
        if lane == "centre":
            return "near home" if local.real < HOME else "behind the enemy" if local.real > 1 else "in the centre"
        depth = " near home" if local.real < HOME else ", deep in enemy ground" if local.real > BASE else ""
        return f"{'far out ' if abs(local.imag) > WIDE else ''}on the {lane}{depth or ' flank'}"


class _Turn(NamedTuple):
    sample: int
    action: str
    group: int


def notable(groups: Look, fewest: int) -> Look:
    """`groups` come strongest first."""
    shares = groups.trust[0, :MOST_NOTABLE]
    return groups.at((slice(None), slice(max(fewest, np.count_nonzero(shares >= min(LEAST_SHARE, shares[0] / 2))))))


def active(lens: Lens, groups: Look) -> Look:
    """The groups that go somewhere."""
    reach = np.abs(groups.place - groups.place[0]).max(axis=0)
    return groups.at((slice(None), reach > MOVED * lens.extent))


def manoeuvres(lens: Lens, compass: Compass, groups: Look, states: Array) -> list[Manoeuvre]:
    """`states` gives the state of each sample. What several groups do in one place at one time is said once."""
    moving = active(lens, groups)
    places = moving.place / lens.extent
    kept: list[_Turn] = []
    for turn in sorted(_turns(lens, moving), key=lambda turn: (turn.action == "advance", turn.sample)):
        near = (abs(places[turn.sample, turn.group] - places[other.sample, other.group]) < APART for other in kept)
        soon = (abs(states[turn.sample] - states[other.sample]) <= states[-1] / 6 for other in kept)
        alike = (turn.action in ("advance", other.action) for other in kept)
        if not any(map(all, zip(near, soon, alike, strict=True))):
            kept.append(turn)
    steps = []
    for sample, action, group in sorted(kept):
        place = complex(moving.place[sample, group])
        if action in ("advance", "join") and abs(compass.local(place) - 1) < STRIKING:
            action = "strike"
        with_it = np.abs(places[sample] - places[sample, group]) < APART
        subject = "the force" if with_it.all() else "one group"
        where = compass.where(place)
        steps.append(
            Manoeuvre(action, f"{subject} {VERBS[action]}", where, (place.real, place.imag), int(states[sample]))
        )
    return [list(same)[-1] for _, same in groupby(steps, lambda step: (step.what, step.where))]


def _turns(lens: Lens, groups: Look) -> list[_Turn]:
    places, turns = groups.place / lens.extent, []
    for group, route in enumerate(places.T):
        turns += [_Turn(sample, "advance", group) for sample in corners(route)[1:]]
        turns += [_Turn(sample, "wait", group) for sample in halts(lens, groups, group)]
        for other in places.T[:group]:
            gaps = np.abs(route - other)
            clear = np.flatnonzero((gaps < NEAR) | (gaps > APART))
            for before, sample in pairwise(clear.tolist()):
                if (gaps[before] < NEAR) != (gaps[sample] < NEAR):
                    turns.append(_Turn(sample, "join", group) if gaps[sample] < NEAR else _Turn(before, "split", group))
    return turns


def halts(lens: Lens, groups: Look, group: int) -> list[int]:
    """The samples at which it stops for long, on its way."""
    route, rest = groups.place[:, group], groups.rest[:, group]
    on_way = (np.abs(route - route[0]) > MOVED * lens.extent) & (np.abs(route - route[-1]) > APART * lens.extent)
    stopped = on_way & (rest > LONG_REST * lens.crossing)
    starts = np.flatnonzero(stopped[1:] & ~stopped[:-1]) + 1
    return [
        int(np.flatnonzero(np.abs(route[: start + 1] - route[start]) > NEAR / 3 * lens.extent)[-1]) for start in starts
    ]


def corners(route: Array) -> list[int]:
    """The samples that give a route its shape, by Douglas and Peucker's method. The route is in extents."""
    chord = route[-1] - route[0]
    along = np.clip(((route - route[0]) * np.conj(chord)).real / (abs(chord) ** 2 + 1e-12), 0, 1)
    gaps = np.abs(route - route[0] - along * chord)
    if gaps[corner := int(gaps.argmax())] < BEND:
        return [0, int(np.argmax(np.abs(route - route[-1]) < BEND / 2))]
    return corners(route[: corner + 1]) + [corner + sample for sample in corners(route[corner:])[1:]]
