"""Choosing among candidates whose every trial is costly and noisy. It knows nothing of what they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
lazy from scipy.spatial.distance import cdist
lazy from scipy.special import stdtrit

Traits = Mapping[str, float]
Trials = Sequence[tuple[int, float]]
"""For each trial, the candidate's index and its score. Higher is better."""

OPTIMISM = 2.0
"""The next trial goes to the candidate with the best score this many standard deviations above its estimate."""
UNLIKENESS = 0.5
"""Candidates at opposite ends of one trait are believed to correlate by exp(-UNLIKENESS)."""
NOISE_RATIOS = (0.25, 1.0, 4.0)
"""The variance of a trial's luck over that between the candidates. The trials say which fits."""


class Search:
    """Spends trials where they may pay, by upper confidence bounds on a Gaussian process (Srinivas et al., 2010).

    Candidates with similar traits share what is learned, so there may be many more of them than trials.
    It keeps no state but the candidates, so a search resumes from its list of trials.

    Parameters:
        candidates: the traits of each. Lacking a trait is a trait too.

    >>> search = Search([{"x": x} for x in range(5)])
    >>> trials = []
    >>> for _ in range(12):
    ...     x = search.next(trials)
    ...     trials.append((x, -abs(x - 4)))
    >>> search.ranking(trials)[0]
    4
    """

    def __init__(self, candidates: Sequence[Traits]) -> None:
        columns = [np.zeros(len(candidates))]
        for name in sorted({name for traits in candidates for name in traits}):
            values = np.array([traits.get(name, np.nan) for traits in candidates], dtype=float)
            scaled = (values - np.nanmin(values)) / (np.nanmax(values) - np.nanmin(values) or 1.0)
            columns += [np.nan_to_num(scaled, nan=0.5), np.isnan(values).astype(float)]
        self._points = np.column_stack(columns)

    def next(self, trials: Trials, running: Sequence[int] = ()) -> int:
        """The candidate to try now. Those `running` have no score yet, but will soon be less in doubt."""
        mean, noise = self._estimate(trials)
        tried = [candidate for candidate, _ in trials] + list(running)
        likeness = self._likeness(tried)
        explained = likeness * np.linalg.solve(likeness[:, tried] + noise * np.eye(len(tried)), likeness)
        return int(np.argmax(mean + OPTIMISM * np.sqrt(np.maximum(1 - explained.sum(axis=0), 0))))

    def ranking(self, trials: Trials) -> list[int]:
        """The candidates that were tried, best first by an estimate that discounts a lucky trial."""
        mean, _ = self._estimate(trials)
        return sorted({candidate for candidate, _ in trials}, key=lambda candidate: -mean[candidate])

    def _likeness(self, tried: Sequence[int]) -> NDArray[np.float64]:
        """A row for each trial and a column for each candidate."""
        return np.exp(-UNLIKENESS * cdist(self._points[list(tried)], self._points, "cityblock"))

    def _estimate(self, trials: Trials) -> tuple[NDArray[np.float64], float]:
        """Each candidate's score, in standard deviations between candidates, and the noise ratio."""
        tried = [candidate for candidate, _ in trials]
        scores = np.array([score for _, score in trials], dtype=float)
        if len(set(scores)) < 2:
            return np.zeros(len(self._points)), 1.0
        scores -= scores.mean()
        likeness = self._likeness(tried)
        fits = []
        for noise in NOISE_RATIOS:
            covariance = likeness[:, tried] + noise * np.eye(len(tried))
            weights = np.linalg.solve(covariance, scores)
            variance = scores @ weights / len(tried)
            surprise = len(tried) * np.log(variance) + np.linalg.slogdet(covariance)[1]
            fits.append((surprise, weights @ likeness / np.sqrt(variance), noise))
        return min(fits, key=lambda fit: fit[0])[1:]


@dataclass(frozen=True)
class Difference:
    """How much one mean exceeds another, with its 95% interval by Welch's t.

    Parameters:
        mean, low, high: the difference and the ends of its interval.

    >>> found = Difference.between([3, 5, 4, 4], [1, 0, 2, 1])
    >>> found.mean, round(found.low, 2), round(found.high, 2)
    (3.0, 1.59, 4.41)
    """

    mean: float
    low: float
    high: float

    @classmethod
    def between(cls, first: Sequence[float], second: Sequence[float], least_variance: float = 1e-9) -> Difference:
        """Each needs two scores. A few that happen to be equal are no proof, hence `least_variance`."""
        errors = [max(float(np.var(arm, ddof=1)), least_variance) / len(arm) for arm in (first, second)]
        freedom = sum(errors) ** 2 / (errors[0] ** 2 / (len(first) - 1) + errors[1] ** 2 / (len(second) - 1))
        mean, margin = float(np.mean(first) - np.mean(second)), float(stdtrit(freedom, 0.975) * sum(errors) ** 0.5)
        return cls(mean, mean - margin, mean + margin)
