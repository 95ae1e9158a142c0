"""From the examples of each variant to templates, calibrated on examples that they were not made from."""

from dataclasses import replace

import numpy as np
lazy from scipy.optimize import minimize

from ....live.stages.plans.matcher import SETTLED, Matcher, lifted, probabilities
from ....models.learned.plan import Templates
from ....models.learned.plan_lens import TINY, Array, Glance
from .survey import Sketches
from .warping import align, squared_distances

FOLDS = 4
HELD_OUT = 60
"""At most this many examples of a fold are matched."""
ALIGNMENTS = 2
SHRINKAGE = 0.005
"""This share of all the examples' variance is allowed in every direction, also in those in which they never varied."""
ALIKE = 0.02
"""The weight of a direction in which the variants do not differ, beside 1 for that in which they differ most."""
RIDGE = 0.03
"""In examples. The penalty on the signs."""
STRANGE = 2.1, 2.6
"""A distance is strange when its logarithm is this many standard deviations above what is usual in that state: early
in a plan, and once it is `SETTLED`."""
DEVIATION = 0.65, 0.9
"""The bounds on that standard deviation, which few examples give only roughly."""
NEIGHBOURS = 2.0
"""What is usual in a state is also taken from about this many states on either side."""
FLOOR = 0.35
"""This share of the jitter's square is added to every held-out distance, for examples that are all but identical."""
UNSEEN = 6.0
"""With nothing to hold out, examples are taken to differ by this many times the square of the jitter."""
PRIOR_WEIGHTS, PRIOR_PULL = np.array([1.8, 0.0]), np.array([0.1, 0.02])
"""The weights of `Matcher.evidence` that held-out examples must argue against, and how firmly each is held."""
WEIGHT_BOUNDS = (0.1, 10), (0, 20)
SLIPS = 0.003
"""A probability far below this is as bad as any, so that one mislabelled example does not flatten all the rest."""


class Alignment:
    """Examples laid against the mean of their variant.

    Parameters:
        variants: each example's variant.
        typical: an example of each variant, from which its mean is grown.
    """

    def __init__(self, sketches: Sketches, variants: Array, typical: list[int]) -> None:
        self.sketches, self.variants, self.counts = sketches, variants, np.bincount(variants)
        features = sketches.glances.features
        means = features[typical]
        for _ in range(ALIGNMENTS):
            self._moments = align(means[variants], features)
            means = self.mean(features)
        self.states = align(features, means[variants])
        """[example, moment]: the state that each moment is in."""

    def mean(self, values: Array, kept: Array = True) -> Array:
        """[variant, state, ...] from [example, moment, ...], over the examples that are `kept`."""
        members = np.eye(len(self.counts), dtype=np.float32)[self.variants].T * kept
        aligned = values[np.arange(len(values))[:, None], self._moments]
        return np.tensordot(members / np.maximum(members.sum(axis=1, keepdims=True), 1), aligned, 1)

    def metric(self, kept: Array) -> Array:
        """Shrinks the ways in which the `kept` examples depart from their means, and stretches those of the means.

        An unknown plan differs from the known ones much as they do from each other, and noise does not. The result is
        triangular, so that it packs well.
        """
        features = self.sketches.glances.features
        means = self.mean(features, kept)
        departures = (features - means[self.variants[:, None], self.states])[kept]
        rounded = whitening(departures.reshape(-1, features.shape[-1]), self.sketches)
        gaps = ((means - means.mean(axis=0)).reshape(-1, len(rounded)) @ rounded).astype(float)
        variances, directions = np.linalg.eigh(gaps.T @ gaps)
        stretch = np.sqrt(ALIKE + np.sqrt(variances.clip(0) / (variances[-1] + TINY)))
        return np.linalg.qr((rounded @ directions * stretch).T).R.T.astype(np.float32)


def whitening(departures: Array, sketches: Sketches) -> Array:
    """Shrinks the directions of the `departures` [any, feature] and of the jitter, and leaves the rest alone."""
    jitter = sketches.jitter
    covariance = departures.T @ departures / len(departures) + jitter.T @ jitter / len(jitter) / 4
    covariance = covariance / (SHRINKAGE * np.trace(covariance) + TINY) + np.eye(len(covariance))
    return np.linalg.inv(np.linalg.cholesky(covariance)).T.astype(np.float32)


def fit(alignment: Alignment, plans: Array) -> Templates:
    """`plans` gives each variant's plan, in rising order."""
    variants, glances = alignment.variants, alignment.sketches.glances
    whole = _templates(alignment, plans, np.ones(len(variants), bool))
    folds = np.argsort(np.argsort(variants, kind="stable")) % FOLDS
    trials = []
    for fold in range(FOLDS):
        held = np.flatnonzero((folds == fold) & (alignment.counts[variants] > 1))
        if len(held := held[:: len(held) // HELD_OUT + 1]):
            trials.append((held, _templates(alignment, plans, folds != fold)))
    least = float(((alignment.sketches.jitter @ whole.metric) ** 2).sum(axis=1).mean())
    if not trials:
        return _scaled(whole, UNSEEN * least, np.exp(STRANGE[1] * DEVIATION[1]))

    held = np.concatenate([held for held, _ in trials])
    misfits = np.log(
        np.concatenate([_misfits(it, glances.features[held], variants[held]) for held, it in trials]) + FLOOR * least
    )
    usual, limits = np.exp(misfits.mean()), _limits(alignment, held, misfits - misfits.mean())
    evidence = [
        _evidence(_scaled(it, usual, limits), Glance(*(field[held] for field in glances))) for held, it in trials
    ]
    weights = _weights(np.concatenate(evidence), plans[variants[held]], len(variants) / (plans[-1] + 1))
    return replace(_scaled(whole, usual, limits), weights=weights)


def _templates(alignment: Alignment, plans: Array, kept: Array) -> Templates:
    """From the examples that are `kept`. Distances are on no scale yet."""
    features, rests, _ = alignment.sketches.glances
    variants, metric = alignment.variants[kept], alignment.metric(kept)
    answers = np.eye(plans[-1] + 1, dtype=np.float32)[plans[variants]]
    answers = answers / np.maximum(answers.mean(axis=0), 1e-6) / (plans[-1] + 1) - 1 / (plans[-1] + 1)
    raised = lifted(features[kept])
    moments = raised.reshape(-1, features.shape[-1])
    signs = np.linalg.solve(
        moments.T @ moments / features.shape[1] + RIDGE * np.eye(len(metric)), raised.mean(axis=1).T @ answers
    )
    rest = alignment.mean(rests)
    return Templates(
        plans,
        alignment.counts,
        metric,
        alignment.mean(features, kept) @ metric,
        rest,
        np.ones_like(rest),
        signs.astype(np.float32),
        PRIOR_WEIGHTS,
    )


def _scaled(templates: Templates, usual: float, limits: Array) -> Templates:
    """With the squared distance `usual` made 1, and in half precision, which keeps playbooks small."""
    scale, limits = np.float32(usual**-0.5), np.broadcast_to(limits, templates.rests.shape).astype(np.float32)
    metric, states = ((array * scale).astype(np.float16) for array in (templates.metric, templates.states))
    return replace(templates, metric=metric, states=states, limits=limits)


def _misfits(templates: Templates, features: Array, variants: Array) -> Array:
    """[example, moment]: the squared distance to the nearest state of the example's own variant."""
    return squared_distances(features @ templates.metric, templates.states[variants]).min(axis=-1)


def _limits(alignment: Alignment, held: Array, misfits: Array) -> Array:
    """From the held-out examples' logarithms of distance, which average 0."""
    cells, states = (alignment.variants[held, None], alignment.states[held]), np.arange(misfits.shape[1])
    sums, counts = np.zeros((2, len(alignment.counts), len(states)))
    np.add.at(sums, cells, misfits)
    np.add.at(counts, cells, 1)
    near = np.exp(-0.5 * ((states[:, None] - states) / NEIGHBOURS) ** 2)
    near /= near.sum(axis=0)
    usual = sums @ near / (counts @ near + 1)
    lone = np.log(2) * (alignment.counts[:, None] == 1)
    strange = np.interp(states / len(states), SETTLED, STRANGE)
    return np.exp(usual + lone + strange * np.clip((misfits - usual[cells]).std(), *DEVIATION))


def _evidence(templates: Templates, glances: Glance) -> Array:
    """[example, moment, plan, kind]."""
    matcher, evidence = Matcher(templates, (len(glances.rest),)), []
    for moment in range(glances.rest.shape[1]):
        matcher.update(Glance(*(field[:, moment] for field in glances)))
        evidence.append(matcher.evidence())
    return np.stack(evidence, axis=1)


def _weights(evidence: Array, truth: Array, each: float) -> Array:
    """Those that give the true plans the least log loss. Plans count alike, and have `each` examples on average."""
    counts, examples = np.bincount(truth), np.arange(len(truth))
    shares = len(truth) / np.count_nonzero(counts) / counts[truth]

    def loss(weights: Array) -> float:
        right = probabilities(evidence, weights, each)[examples, :, truth]
        return PRIOR_PULL @ (weights - PRIOR_WEIGHTS) ** 2 - shares @ np.log(right + SLIPS).mean(axis=1)

    return minimize(loss, PRIOR_WEIGHTS, bounds=WEIGHT_BOUNDS).x
