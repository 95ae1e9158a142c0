"""Matching what a side has done so far against the beginnings of its plans."""

from typing import NamedTuple

import numpy as np

from ....models.learned.plan import Templates
from ....models.learned.plan_lens import TINY, Array, Glance

GAIN = 30.0
"""The cost of a misfit of 1 that lasts for one extent of progress. All the costs below are in its terms."""
REST = 3.0
"""The misfit of a force that is all at rest where the template has it all on the move, or the reverse."""
SLACK = 0.3
"""A state that fits this much worse than the best one may still be entered or passed at no extra cost."""
SKIP = 0.3
"""For each unit of misfit beyond that, the cost of passing a state without stopping in it."""
RESTART, JUMP = 0.3, 10.0
"""The cost of giving up a plan and starting another: at its beginning, and in the middle."""
OPENING = 0.4
"""The share of a plan over which the one rises to the other."""
LOOP = 1.0
"""The cost of going back to an earlier part of the same plan."""
STRAY, SETTLED = (0.3, 1.5), (0.3, 0.6)
"""The cost of taking up something unknown, and the shares of a plan between which it rises: plans part early."""
SURPRISE, SUREST = 5.0, 5.5
"""The logit of the unknown when it leads by that cost, and the most that it can be."""
DOUBT = 0.6
"""A lead in logits that is less than about this is mostly noise, as it is before the plans part, and is shrunk."""
ACCIDENT, PLENTY = 1.1, 20
"""A few examples differ by accident, so this much of a lead is ignored: less with more, and none with plenty."""
SIGN_MEMORY = 0.1
"""In extents of progress. Signs are averaged over about this much."""


class Belief(NamedTuple):
    plans: Array
    """[plan]: probabilities, with that of the unknown last."""
    variants: Array
    """[variant]: probabilities."""
    states: Array
    """[variant]: how far each has got."""


class Matcher:
    """Keeps, for every state of every template, the cost of the best account of the past that ends in it.

    An account passes through a template's states in order, at any pace. It may give up one plan for another, at a
    price. `shape` gives leading axes, for matching several sides at once.
    """

    def __init__(self, templates: Templates, shape: tuple[int, ...] = ()) -> None:
        self._templates = templates
        _, states, features = templates.states.shape
        self._flat = templates.states.reshape(-1, features).astype(np.float32)
        self._metric = templates.metric.astype(np.float32)
        self._lengths = (self._flat**2).sum(axis=1)
        self._gaps = (np.diff(templates.states.astype(np.float32), axis=1) ** 2).sum(axis=-1) + TINY
        self._firsts = np.flatnonzero(np.diff(templates.plans, prepend=-1))
        self._entry = np.interp(np.arange(states), [0, OPENING * states], [RESTART, JUMP])
        self._straying = np.interp(np.arange(states) / states, SETTLED, STRAY)
        self._examples = templates.counts.sum() / len(self._firsts)
        self._shape = shape
        self.restart()

    def restart(self) -> None:
        """Forget the past."""
        self._costs = np.zeros(self._shape + self._templates.rests.shape) + self._entry - RESTART
        self._stray = self._toll = np.full(self._shape, STRAY[0])
        self._signs = np.zeros((*self._shape, len(self._firsts)))

    def distances(self, features: Array) -> Array:
        """[variant, state], squared. A state reaches halfway to its neighbours.

        A long plan's states lie further apart than a short one's, so as points they would fit a shared opening worse.
        """
        point = features @ self._metric
        squares = (point**2).sum(axis=-1, keepdims=True) + self._lengths - 2 * point @ self._flat.T
        squares = squares.reshape(self._costs.shape)
        rise, gaps = np.diff(squares), self._gaps
        onward, back = (gaps - rise) / 2, (gaps + rise) / 2
        nearer = np.zeros_like(squares)
        nearer[..., :-1] = _saved(onward, gaps)
        nearer[..., 1:] = np.maximum(nearer[..., 1:], _saved(back, gaps))
        return np.maximum(squares - nearer, 0)

    def update(self, glance: Glance) -> None:
        templates, progress = self._templates, np.asarray(glance.progress)
        misfit = np.log1p(self.distances(glance.features))
        unrest = REST * (np.asarray(glance.rest)[..., None, None] - templates.rests) ** 2
        excess = np.maximum(misfit - misfit.min(axis=(-1, -2), keepdims=True) - SLACK, 0)
        later = np.minimum.accumulate(self._costs[..., ::-1], axis=-1)[..., ::-1]
        afresh = np.minimum(self._entry, later + LOOP) + excess
        passing = SKIP * excess.cumsum(axis=-1)
        costs = passing + np.minimum.accumulate(np.minimum(self._costs, afresh) - passing, axis=-1)
        costs += GAIN * progress[..., None, None] * (misfit + unrest)

        nearest = misfit.reshape(*progress.shape, -1).argmin(axis=-1)
        rest_there = templates.rests.flat[nearest]
        strange = np.log1p(templates.limits.flat[nearest]) + REST * (glance.rest - rest_there) ** 2
        stray = np.minimum(self._stray, self._toll) + GAIN * progress * strange
        best = np.minimum(costs.min(axis=(-1, -2)), stray)
        self._costs, self._stray = costs - best[..., None, None], stray - best
        self._toll = self._straying[costs.min(axis=-2).argmin(axis=-1)]
        self._signs -= np.expm1(-progress / SIGN_MEMORY)[..., None] * (
            lifted(glance.features) @ templates.signs - self._signs
        )

    def evidence(self) -> Array:
        """[plan, 2]: how well its prefix matches, and its signs. `Templates.weights` turn them into a logit."""
        costs = np.minimum.reduceat(self._costs.min(axis=-1), self._firsts, axis=-1)
        return np.stack([costs.min(axis=-1, keepdims=True) - costs, self._signs], axis=-1)

    def belief(self) -> Belief:
        templates, costs = self._templates, self._costs.min(axis=-1)
        lead = ((costs.min(axis=-1) - self._stray) / self._toll)[..., None]
        unknown = 1 / (1 + np.exp((-SURPRISE * lead).clip(-SUREST, SUREST)))
        plans = (1 - unknown) * probabilities(self.evidence(), templates.weights, self._examples)
        variants = templates.counts * np.exp(np.minimum.reduceat(costs, self._firsts, -1)[..., templates.plans] - costs)
        variants *= (plans / np.add.reduceat(variants, self._firsts, -1))[..., templates.plans]
        return Belief(np.concatenate([plans, unknown], axis=-1), variants, self._costs.argmin(axis=-1))


def _saved(along: Array, gaps: Array) -> Array:
    """How much a squared distance falls by going up to halfway along a gap. `along` is its dot product with the gap."""
    share = np.clip(along / gaps, 0, 0.5)
    return share * (2 * along - share * gaps)


def lifted(features: Array) -> Array:
    """Small features raised, so that a few agents apart from the rest can be a sign."""
    return np.sign(features) * np.sqrt(np.abs(features))


def probabilities(evidence: Array, weights: Array, examples: float) -> Array:
    """[plan], given that the plan is a known one. They start even. `examples` is the mean number that a plan has."""
    logits = evidence @ weights
    behind = np.maximum(logits.max(axis=-1, keepdims=True) - logits - ACCIDENT * max(0, 1 - examples / PLENTY), 0)
    shares = np.exp(-(behind**2) / (behind + DOUBT))
    return shares / shares.sum(axis=-1, keepdims=True)
