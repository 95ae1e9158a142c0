"""A team's own attacks, in a game where a plan lasts for one possession."""

from collections.abc import Sequence

import numpy as np

from ....models.grouping import Attacks, Phase
from ....models.learned.plan import Manoeuvre, Repertoire
from .building import Exhibit, build
from .naming import unique
from .sightings import Passage

EXAMPLES_PER_KIND, MOST_KINDS = 12, 6
"""Attacks shade into one another, so their number is not found but follows from how many were seen."""
LEAST_EXAMPLES = 6
DRAWN = 4
"""The paths that are kept of each kind: that of the object, and those of the groups that do most."""


def arrivals(passage: Passage, longest: float) -> list[Passage]:
    """The last part of each attack that arrived, with the sample of its arrival."""
    phases = passage.phases
    others = np.flatnonzero(np.append(Phase.NONE, phases) != Phase.UNDER_WAY)
    ends = np.flatnonzero((phases[1:] == Phase.ARRIVED) & (phases[:-1] == Phase.UNDER_WAY)) + 1
    starts = others[np.searchsorted(others, ends, "right") - 1]
    earliest = np.searchsorted(passage.times, passage.times[ends] - longest)
    return [passage.part(slice(start, end + 1)) for start, end in zip(np.maximum(starts, earliest), ends, strict=True)]


def build_attacks(exhibits: Sequence[Exhibit], sigma: float, attacks: Attacks) -> Repertoire | None:
    """Each kind is named, and its arrival placed, by the median way of the object that leads its examples.

    Tracks are not kept, since the game's own forecast gives the routes.
    """
    if len(exhibits) < LEAST_EXAMPLES:
        return None
    repertoire = build(exhibits, sigma, int(np.clip(len(exhibits) // EXAMPLES_PER_KIND, 2, MOST_KINDS)), DRAWN)
    leads = {exhibit.source: exhibit.passage.looks.place[[0, -1], -1] for exhibit in exhibits}
    for index, plan in enumerate(repertoire.plans):
        ways = np.array([leads[example] for example in plan.examples])
        start, end = zip(np.median(ways.real, axis=0).tolist(), np.median(ways.imag, axis=0).tolist(), strict=True)
        plan.description = attacks.describe(start, end)
        names = plan.description, f"{plan.description}, ending {attacks.where(end)}"
        plan.name = unique(names, [earlier.name for earlier in repertoire.plans[:index]])
        (variant,) = plan.variants
        variant.tracks, variant.shares, variant.paces = variant.tracks[:0], variant.shares[:0], variant.paces[:0]
        variant.manoeuvres = [
            Manoeuvre("advance", "it sets out", attacks.where(start), start, 0),
            Manoeuvre("strike", "it arrives", attacks.where(end), end, len(variant.clock) - 1),
        ]
    return repertoire
