"""From examples to a repertoire."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ....models.learned.plan import MOMENTS_PER_STATE, Plan, PlanExample, Repertoire, Trail, Variant
from ....models.learned.plan_lens import Array, Lens, Look
from .discovery import departures, kinds
from .fitting import Alignment, fit, whitening
from .manoeuvres import Compass, manoeuvres, notable
from .naming import describe, unique
from .sightings import Passage
from .squads import squads
from .survey import Sketches, pace, sketch, spread, survey
from .warping import separations

VARIANT = 0.45
"""The examples of one label are split into variants if that gives a silhouette above this."""
DIFFERENT = 0.6
"""Discovered kinds that are separated by this much are different plans, whatever their words."""
REMEMBERED = 8
"""Routes are foretold from this many examples of each variant at most."""
NEVER = 9.0
"""A share of rest that no present can be like. It marks the moments at which a group was out of sight."""
TRAIL_POINTS = 48


class Exhibit(NamedTuple):
    """One showing of a plan."""

    source: PlanExample
    passage: Passage
    name: str = ""
    """Empty if it has no label."""


class Sorting(NamedTuple):
    """Exhibits sorted into plans and their variants."""

    lens: Lens
    alignment: Alignment
    typical: list[int]
    """Each variant's most typical exhibit."""
    plans: Array
    """Each variant's plan."""


def sort(exhibits: Sequence[Exhibit], sigma: float, count: int | None = None) -> Sorting:
    """Either every exhibit has a name, or none has and the plans are discovered: `count` of them, if given."""
    examples, names = [exhibit.passage for exhibit in exhibits], [exhibit.name for exhibit in exhibits]
    lens = survey(examples, sigma)
    sketches = sketch(lens, examples)
    features = sketches.glances.features
    if count:
        variants, typical = kinds(features, count=count)
        return Sorting(lens, Alignment(sketches, variants, typical), typical, np.arange(len(typical)))
    labels = names if all(names) else _discovered(lens, examples, sketches)
    counts = Counter(labels)
    ordered = sorted(counts, key=lambda label: (-counts[label], label))
    variants, typical, plans = _variants(features, np.array([ordered.index(label) for label in labels]))
    return Sorting(lens, Alignment(sketches, variants, typical), typical, plans)


def _discovered(lens: Lens, examples: Sequence[Passage], sketches: Sketches) -> list[Any]:
    """Each example's plan. Kinds that the same words describe are one, unless they differ as much as others do."""
    features = sketches.glances.features
    features = features @ whitening(departures(features), sketches)
    found, typical = kinds(features)
    compass, means = _compass(lens, examples), Alignment(sketches, found, typical).mean(features)
    words = np.array([describe(lens, compass, examples[example]) for example in typical])
    same, apart = words[:, None] == words, separations(means, means)
    one = same & (apart < apart.min(where=~same, initial=DIFFERENT)) | np.eye(len(words), dtype=bool)
    return one.argmax(axis=0)[found].tolist()


def build(exhibits: Sequence[Exhibit], sigma: float, count: int | None = None, drawn: int = 1) -> Repertoire:
    """Each variant keeps the paths of at least `drawn` groups, if it has so many."""
    lens, alignment, typical, plans = sort(exhibits, sigma, count)
    examples = [exhibit.passage for exhibit in exhibits]
    compass = _compass(lens, examples)
    built: list[Plan] = []
    for index, example in enumerate(typical):
        if plans[index] == len(built):
            sources = [it.source for it in compress(exhibits, plans[alignment.variants] == plans[index])]
            description = describe(lens, compass, examples[example])
            name = exhibits[example].name or unique([description], [plan.name for plan in built])
            built.append(Plan(name, description, sources, []))
        built[-1].variants.append(_variant(lens, compass, examples, alignment, example, drawn))
    return Repertoire(built, bool(exhibits[0].name), lens, fit(alignment, plans))


def _variants(features: Array, labels: Array) -> tuple[Array, list[int], Array]:
    """Each example's variant, and each variant's typical example and plan."""
    variants, plans = np.zeros(len(labels), int), []
    typical: list[int] = []
    for plan in range(labels.max() + 1):
        members = np.flatnonzero(labels == plan)
        found, centres = kinds(features[members], VARIANT)
        variants[members] = len(typical) + found
        typical += members[centres].tolist()
        plans += [plan] * len(centres)
    return variants, typical, np.array(plans)


def _compass(lens: Lens, examples: Sequence[Passage]) -> Compass:
    """Where the enemy's home is unknown or at their own, the middle of the ground gives the direction."""
    home = complex(np.mean([np.average(it.looks.place[0], weights=it.looks.trust[0] + 1e-9) for it in examples]))
    enemies = [example.enemy for example in examples if not np.isnan(example.enemy)]
    axes: Array = np.mean(enemies or home) - home, 2 * (complex(*lens.centre) - home), lens.extent
    return Compass(home, complex(next(axis for axis in axes if abs(axis) > lens.extent / 3)))


def _variant(
    lens: Lens, compass: Compass, examples: Sequence[Passage], alignment: Alignment, typical: int, drawn: int
) -> Variant:
    def states(example: int) -> Array:
        """[sample]."""
        samples = np.arange(len(examples[example].times))
        return np.interp(samples, alignment.sketches.samples[example], alignment.states[example])

    index = alignment.variants[typical]
    members = np.flatnonzero(alignment.variants == index)
    remembered = members[spread(len(members), REMEMBERED)]
    tracks, shares, paces = [], [], []
    for member in remembered:
        groups = squads(lens, examples[member])
        tracks.append(_tracks(lens, groups, examples[member].times, states(member), alignment.states.shape[1]))
        shares.append(groups.trust[0] / len(remembered))
        paces.append(np.full(len(tracks[-1]), pace(lens, examples[member])))
    groups, times = notable(squads(lens, examples[typical]), drawn), examples[typical].times
    points = spread(len(times), TRAIL_POINTS)
    paths = [
        Trail(share, np.column_stack([times - times[0], route.real, route.imag])[points].astype(np.float32))
        for share, route in zip(groups.trust[0].tolist(), groups.place.T, strict=True)
    ]
    steps = manoeuvres(lens, compass, groups, states(typical).round())
    clock = alignment.mean(alignment.sketches.marched)[index]
    return Variant(len(members), steps, paths, clock, *map(np.concatenate, (tracks, shares, paces)))


def _tracks(lens: Lens, groups: Look, times: Array, states: Array, length: int) -> Array:
    """[group, moment, column] at equal steps of time. A group that is lost from sight for good goes straight on."""
    seen = np.isfinite(groups.rest)
    last, each = len(times) - 1 - seen[::-1].argmax(axis=0), np.arange(seen.shape[1])
    since = times[:, None] - times[last]
    place = np.where(since > 0, groups.place[last, each] + groups.velocity[last, each] * since, groups.place)
    columns = np.broadcast_arrays(
        times[:, None] - times[0],
        states[:, None],
        place.real,
        place.imag,
        groups.heading.real,
        groups.heading.imag,
        np.abs(groups.velocity),
        np.where(seen, lens.rest(groups.rest), NEVER),
    )
    moments = np.linspace(times[0], times[-1], MOMENTS_PER_STATE * length)
    tracks = np.apply_along_axis(lambda values: np.interp(moments, times, values), 0, np.stack(columns, axis=-1))
    return tracks.swapaxes(0, 1).astype(np.float32)
