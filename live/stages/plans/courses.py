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
LIKELY = 0.01
"""Variants with less probability than this are not consulted."""
PLACE_SCALE, HEADING_SCALE, SPEED_SCALE, REST_SCALE, STATE_SCALE = 0.06, 0.7, 0.5, 0.3, 0.25
"""The differences that make a moment of an example e times less like the present: in extents, leashes, usual speeds,
shares of rest, and shares of the template."""
SETTLING = 0.3
"""In crossings. A group's offset from an example's track fades over about this long."""
COASTING = 0.25
"""In crossings. A group that follows no example is expected to keep its velocity for about this long."""
UNLIKE = 1e-4
"""The weight of that expectation while the plan is known."""
MEDIAN_STEPS = 3


class Navigator:
    def __init__(self, repertoire: Repertoire) -> None:
        self._lens, variants = repertoire.lens, repertoire.variants
        self._tracks = np.concatenate([variant.tracks for variant in variants]).astype(float)
        self._shares = np.concatenate([variant.shares for variant in variants])
        self._paces = np.concatenate([variant.paces for variant in variants]).astype(float)
        self._variants = np.repeat(np.arange(len(variants)), [len(variant.shares) for variant in variants])
        extent, states = self._lens.extent, repertoire.templates.states.shape[1]
        self._scales = np.full(REST + 1, np.inf)
        self._scales[[X, Y]], self._scales[[HEADING_X, HEADING_Y]] = PLACE_SCALE * extent, HEADING_SCALE
        self._scales[[SPEED, REST, STATE]] = SPEED_SCALE * self._lens.speed, REST_SCALE, STATE_SCALE * states
        self.ahead = AHEAD * self._lens.crossing

    def shifts(self, look: Look, parties: Array, belief: Belief, pace: float) -> Array:
        """[party, moment]: how far each party will have moved. `parties` numbers the look's agents' from 0."""
        place, heading, velocity = (means(parties, field) for field in look[:3])
        now = np.zeros((len(place), REST + 1))
        now[:, X], now[:, Y], now[:, HEADING_X], now[:, HEADING_Y] = place.real, place.imag, heading.real, heading.imag
        now[:, SPEED], now[:, REST] = np.abs(velocity), means(parties, self._lens.rest(look.rest)).real
        chances = belief.variants[self._variants]
        crossing = self._lens.crossing
        return _follow(
            now,
            velocity[:, None] * (COASTING * crossing) * -np.expm1(-AHEAD / COASTING),
            belief.plans[-1] ** 4 + UNLIKE,
            self._tracks,
            self._shares * chances * (chances > LIKELY),
            belief.states[self._variants].astype(float),
            pace / self._paces,
            self._scales**-2,
            self.ahead,
        )


@compiled()
def _follow(
    now: Array,
    coasting: Array,
    coasting_weight: float,
    tracks: Array,
    priors: Array,
    states: Array,
    paces: Array,
    sharpness: Array,
    ahead: Array,
) -> Array:
    """Each track offers its future from the moment that is most like a party's present. The median offer is taken."""
    count, moments, columns = tracks.shape
    offers, weights = np.zeros((count + 1, len(ahead)), np.complex128), np.zeros(count + 1)
    shifts = np.zeros((len(now), len(ahead)), np.complex128)
    for party in range(len(now)):
        for step in range(len(ahead)):
            offers[0, step] = coasting[party, step]
        weights[0], offered = coasting_weight, 1
        for track in range(count):
            if priors[track] == 0:
                continue
            now[party, STATE], likeness, likest, least = states[track], 0.0, 0.0, 12.0
            for moment in range(moments):
                unlike = 0.0
                for column in range(columns):
                    unlike += (tracks[track, moment, column] - now[party, column]) ** 2 * sharpness[column]
                if unlike < least + 3:
                    least, likeness = min(least, unlike), likeness + math.exp(-2 * unlike)
                    likest += moment * math.exp(-2 * unlike)
            if least < 12:
                start, rate = likest / likeness, paces[track] / tracks[track, 1, CLOCK]
                here = _place(tracks, track, start)
                offset = complex(now[party, X], now[party, Y]) - here
                for step in range(len(ahead)):
                    there = _place(tracks, track, start + ahead[step] * rate)
                    offers[offered, step] = there - here + offset * math.expm1(-AHEAD[step] / SETTLING)
                weights[offered], offered = priors[track] * math.exp(-least), offered + 1
        for step in range(len(ahead)):
            middle = 0j
            for attempt in range(MEDIAN_STEPS + 1):
                total, pulled = 0.0, 0j
                for offer in range(offered):
                    gap = abs(offers[offer, step] - middle) * math.sqrt(sharpness[X])
                    pull = weights[offer] / (gap + 0.5) if attempt else weights[offer]
                    total, pulled = total + pull, pulled + pull * offers[offer, step]
                middle = pulled / total
            shifts[party, step] = middle
    return shifts


@compiled()
def _place(tracks: Array, track: int, moment: float) -> complex:
    """Between two moments, or at the track's end."""
    before = min(int(moment), tracks.shape[1] - 2)
    first = complex(tracks[track, before, X], tracks[track, before, Y])
    second = complex(tracks[track, before + 1, X], tracks[track, before + 1, Y])
    return first + min(moment - before, 1.0) * (second - first)
