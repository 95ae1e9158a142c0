"""Taking the measure of a team's examples, and reducing each to a few moments."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....models.learned.plan_lens import GROUND_CELLS, GROUND_SPAN, TINY, Array, Glance, Lens, Look, smear
from .sightings import Passage

SURVEYED = 48, 24
"""The lens is taken from this many examples at most, and this many samples of each."""
OUTLYING = 0.005
"""This share of the positions at each edge is left outside the ground that the plans cover."""
LEAST_EXTENT = 3.0
"""In sigmas."""
GROUND_BLUR = 2.0
"""In cells of the ground."""
USUALLY = 0.75
CROWDED = 0.01
"""An agent counts half where, for the share `USUALLY` of the time, there is at least this share of the force."""
STATES_PER_EXTENT, STATES = 24, (24, 96)
JITTER = 0.02
"""In extents. A plan that is run this far to one side is the same plan, however alike its examples are."""
AHEAD, FLANKING = 0.07, 0.15
"""In extents. So is one with a flank this far ahead and the other behind. A flank is about so far from the middle."""
LOST, WAVER = 0.1, 0.5
"""So is one with only this much left of one agent, or with velocities off by up to this share of the usual speed."""


class Sketches(NamedTuple):
    """Examples at equal steps of progress. Each field is [example, moment, ...]."""

    glances: Glance
    samples: Array
    """The index of the sample."""
    marched: Array
    """The time since the start, as it would be at the team's usual speed."""
    jitter: Array
    """[any, feature]: how features change when a side is disturbed a little."""


def survey(examples: Sequence[Passage], sigma: float) -> Lens:
    some = examples[:: len(examples) // SURVEYED[0] + 1]
    looks = [example.looks.at(spread(len(example.times), SURVEYED[1])) for example in some]
    places = np.concatenate([look.place[look.trust > 0] for look in looks])
    low, high = np.quantile([places.real, places.imag], [OUTLYING, 1 - OUTLYING], axis=1)
    centre, size = (low + high) / 2, high - low
    size[size.argmax()] = extent = max(size.max(), LEAST_EXTENT * sigma)
    lines = np.arange(GROUND_CELLS, dtype=np.float32) + (1 - GROUND_CELLS) / 2
    crowds = []
    for look in looks:
        cells = (look.place - complex(*centre)) * float(GROUND_CELLS / GROUND_SPAN / extent)
        shares = look.trust / (look.trust.sum(axis=1, keepdims=True) + TINY)
        crowds.append(smear(cells, shares[:, None], lines, lines, GROUND_BLUR)[:, 0])
    crowd = np.sort(np.concatenate(crowds), axis=0)[int((1 - USUALLY) * sum(map(len, crowds)))]
    lens = Lens(tuple(centre.tolist()), tuple(size.tolist()), 0.0, 1 / (1 + crowd / CROWDED))
    marches = np.sum([_march(lens, example) for example in some], axis=0)
    slowest = extent / max(example.spans.sum() for example in some) / 10
    lens.speed = float(max(marches[0] / (marches[1] + TINY), slowest))
    return lens


def pace(lens: Lens, example: Passage) -> float:
    """The side's speed on the march."""
    speeds, travel = _march(lens, example)
    prior = 0.1 * lens.extent
    return (speeds + prior * lens.speed) / (travel + prior)


def _march(lens: Lens, example: Passage) -> tuple[float, float]:
    """The sum of the speeds, each weighed by the travel made at it, and the sum of that travel."""
    travels = lens.weights(example.looks) * example.looks.travel
    return float((travels * np.abs(example.looks.velocity)).sum()), float(travels.sum())


def sketch(lens: Lens, examples: Sequence[Passage]) -> Sketches:
    progress = [lens.progress(it.looks, lens.weights(it.looks), it.spans).cumsum() for it in examples]
    states = int(np.clip(STATES_PER_EXTENT * np.quantile([made[-1] for made in progress], 0.9), *STATES))
    glances, samples, marched, jitter = [], [], [], []
    for number, (example, made) in enumerate(zip(examples, progress, strict=True)):
        chosen = np.searchsorted(made, (np.arange(states) + 0.5) / states * made[-1])
        look = example.looks.at(chosen)
        glance = lens.glance(look, 0)
        glances.append(glance._replace(progress=np.full(states, made[-1] / states)))
        samples.append(chosen)
        marched.append((example.times[chosen] - example.times[0]) * pace(lens, example) / lens.speed)
        if number % (len(examples) // SURVEYED[0] + 1) == 0:
            jitter.append(lens.glance(_jittered(lens, look), 0).features - glance.features)
    stacked = Glance(*map(np.array, zip(*glances, strict=True)))
    return Sketches(stacked, np.array(samples), np.array(marched), np.concatenate(jitter))


def _jittered(lens: Lens, looks: Look) -> Look:
    """At each sample, the side is moved by `JITTER`, one flank gets ahead, its agents waver, and one is lost."""
    random, samples, trust = np.random.default_rng(0), np.arange(len(looks.place)), looks.trust.copy()
    trust[samples, (random.random(trust.shape) * trust).argmax(axis=1)] *= LOST
    waver = WAVER * random.random((len(trust), 1)) * np.exp(2j * np.pi * random.random(trust.shape))
    weights = lens.weights(looks)
    centre, heading = ((weights * field).sum(axis=1, keepdims=True) for field in (looks.place, looks.heading))
    flank = np.tanh(((looks.place - centre) * heading.conj()).imag / (FLANKING * lens.extent))
    shifts = JITTER * 1j ** samples[:, None] + AHEAD * (-1) ** samples[:, None] * flank * looks.heading
    return looks._replace(
        place=looks.place + shifts * lens.extent,
        heading=looks.heading + waver / 2,
        velocity=looks.velocity + waver * lens.speed,
        trust=trust,
    )


def spread(count: int, most: int) -> Array:
    """At most so many indices, evenly spaced."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
