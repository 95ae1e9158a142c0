"""Foretelling where each group will go, from how groups in its position went on in the examples."""

import math

import numpy as np

from ....models.learned.plan import CLOCK, HEADING_X, HEADING_Y, REST, SPEED, STATE, Repertoire, X, Y
from ....models.learned.plan_lens import Array, Look
from ....models.runtime.kernels import compiled
from .force import means
from .matcher import Belief

AHEAD = np.array([0, 0.05, 0.1, 0.15, 0.2, 0.27, 0.35, 0.45, 0.6, 0.8, 1.05, 1.4])
"""In crossings. The moments of a route."""
PARTING = 0.09, 0.65, 1.0
"""Members of a group that differ by this much are going different ways: in extents, headings and usual speeds."""
MOST_PARTIES = 48
"""Once there are this many, no more groups are divided."""
LIKELY = 0.01
"""Variants with less probability than this are not consulted."""
PLACE_SCALE, HEADING_SCALE, SPEED_SCALE, REST_SCALE, STATE_SCALE = 0.055, 0.5, 0.35, 0.17, 0.3
"""The differences that make a moment of an example e times less like the present: in extents, headings, usual speeds,
shares of rest, and shares of the template."""
UNLIKE = 14.0
"""A track with no moment nearer than this, in those terms squared, has nothing to say."""
SETTLING = 1.0
"""In crossings. A party's offset from an example's track fades over about this long."""
INERTIA = 0.03
"""In crossings. Whatever the examples did, a party keeps its own velocity for about this long."""
COASTING, COASTING_WEIGHT = 0.4, 3e-5
"""A party that follows no example keeps its velocity for this many crossings. This is the weight of that offer."""
MEDIAN_STEPS = 3


class Navigator:
    """Making one loads its kernels."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._lens, variants = repertoire.lens, repertoire.variants
        self._tracks = np.concatenate([variant.tracks for variant in variants]).astype(float)
        self._shares = np.concatenate([variant.shares for variant in variants])
        self._paces = np.concatenate([variant.paces for variant in variants]).astype(float)
        self._variants = np.repeat(np.arange(len(variants)), [len(variant.shares) for variant in variants])
        extent, speed, states = self._lens.extent, self._lens.speed, repertoire.templates.states.shape[1]
        self._parting = np.array([extent, 1, speed]) * PARTING
        self._sharpness = np.zeros(REST + 1)
        self._sharpness[[X, Y, HEADING_X, HEADING_Y]] = np.repeat([PLACE_SCALE * extent, HEADING_SCALE], 2) ** -2
        self._sharpness[[SPEED, REST, STATE]] = np.array([SPEED_SCALE * speed, REST_SCALE, STATE_SCALE * states]) ** -2
        self.ahead = AHEAD * self._lens.crossing
        self._coasting, self._inertia, self._settled = (-np.expm1(-AHEAD / it) for it in (COASTING, INERTIA, SETTLING))
        nobody = Look(*np.zeros((3, 1), complex), *np.zeros((3, 1)))
        undecided = Belief(np.ones(1), np.ones(len(variants)), np.zeros(len(variants), int))
        self.shifts(nobody, self.parties(nobody, np.zeros(1, int)), undecided, speed)

    def parties(self, look: Look, groups: Array) -> Array:
        """The groups, divided where their members are going different ways. Both are numbers by agent."""
        return _divide(np.stack(look[:3], axis=1).astype(complex) / self._parting, groups)

    def shifts(self, look: Look, parties: Array, belief: Belief, pace: float) -> Array:
        """[party, moment]: how far each will have moved, if the side marches at `pace`."""
        place, heading, velocity = (means(parties, field) for field in look[:3])
        now = np.zeros((len(place), REST + 1))
        now[:, X], now[:, Y], now[:, HEADING_X], now[:, HEADING_Y] = place.real, place.imag, heading.real, heading.imag
        now[:, SPEED], now[:, REST] = np.abs(velocity), means(parties, self._lens.rest(look.rest)).real
        probabilities, crossing = belief.variants[self._variants], self._lens.crossing
        shifts = velocity[:, None] * (COASTING * crossing * self._coasting)
        _follow(
            shifts,
            belief.plans[-1] ** 4 + COASTING_WEIGHT,
            now,
            self._sharpness,
            self._tracks,
            self._shares * probabilities * (probabilities > LIKELY),
            belief.states[self._variants].astype(float),
            (pace / self._paces / self._tracks[:, 1, CLOCK])[:, None] * self.ahead,
            self._settled,
        )
        return shifts + (velocity - shifts[:, 1] / self.ahead[1])[:, None] * (INERTIA * crossing * self._inertia)


@compiled()
def _divide(traits: Array, groups: Array) -> Array:
    """Each agent in turn joins the likest party of its group whose mean is within 1 of its traits, or starts one."""
    parties, sizes, firsts = np.zeros(len(groups), np.int64), np.zeros(len(groups)), np.zeros(len(groups), np.int64)
    centres, count = np.zeros(traits.shape, np.complex128), 0
    for agent in range(len(groups)):
        least, party = 1.0 if count < MOST_PARTIES else np.inf, count
        for other in range(count):
            if groups[firsts[other]] == groups[agent]:
                unlike = 0.0
                for trait in range(traits.shape[1]):
                    gap = traits[agent, trait] - centres[other, trait]
                    unlike += gap.real**2 + gap.imag**2
                if unlike < least:
                    least, party = unlike, other
        if party == count:
            firsts[party], count = agent, count + 1
        parties[agent], sizes[party] = party, sizes[party] + 1
        for trait in range(traits.shape[1]):
            centres[party, trait] += (traits[agent, trait] - centres[party, trait]) / sizes[party]
    return parties


@compiled()
def _follow(
    shifts: Array,
    weight: float,
    now: Array,
    sharpness: Array,
    tracks: Array,
    priors: Array,
    states: Array,
    ahead: Array,
    settled: Array,
) -> None:
    """Each track offers its future from the moment that is most like a party's present, and the median is taken.

    `shifts` come in as one more offer, of this `weight`. `ahead` [track, step] is in the track's moments.
    """
    offers, weights = np.zeros((len(settled), len(tracks) + 1), np.complex128), np.zeros(len(tracks) + 1)
    for party in range(len(now)):
        for step in range(len(settled)):
            offers[step, 0] = shifts[party, step]
        weights[0], count = weight, 1
        for track in range(len(tracks)):
            if priors[track] == 0:
                continue
            now[party, STATE] = states[track]
            start, unlike = _likest(tracks[track], now[party], sharpness)
            if unlike < UNLIKE:
                here = _place(tracks[track], start)
                offset = complex(now[party, X], now[party, Y]) - here
                for step in range(len(settled)):
                    offers[step, count] = (
                        _place(tracks[track], start + ahead[track, step]) - here - offset * settled[step]
                    )
                weights[count], count = priors[track] * math.exp(-unlike), count + 1
        for step in range(len(settled)):
            shifts[party, step] = _median(offers[step], weights, count, 0.5 / math.sqrt(sharpness[X]))


@compiled()
def _likest(track: Array, now: Array, sharpness: Array) -> tuple[float, float]:
    """The moment of a track that is most like the present, between two if need be, and how unlike it still is."""
    likest, least, before, after, last = 0, UNLIKE, 0.0, 0.0, np.inf
    for moment in range(len(track)):
        unlike = 0.0
        for column in range(len(now)):
            unlike += (track[moment, column] - now[column]) ** 2 * sharpness[column]
        if unlike < least:
            likest, least, before, after = moment, unlike, last, np.inf
        elif moment == likest + 1:
            after = unlike
        last = unlike
    bend = before + after - 2 * least
    return likest + ((before - after) / (2 * bend) if 0 < bend < np.inf else 0.0), least


@compiled()
def _place(track: Array, moment: float) -> complex:
    """Between two moments, or at the track's end."""
    before = min(int(moment), len(track) - 2)
    first, second = complex(track[before, X], track[before, Y]), complex(track[before + 1, X], track[before + 1, Y])
    return first + min(moment - before, 1.0) * (second - first)


@compiled()
def _median(points: Array, weights: Array, count: int, near: float) -> complex:
    """The geometric median of the first so many, by Weiszfeld's steps from the mean. Those `near` it are averaged."""
    middle = 0j
    for step in range(MEDIAN_STEPS + 1):
        total, pulled = 0.0, 0j
        for index in range(count):
            gap = points[index] - middle
            pull = weights[index] / (math.sqrt(gap.real**2 + gap.imag**2) + near) if step else weights[index]
            total, pulled = total + pull, pulled + pull * points[index]
        middle = pulled / total
    return middle
