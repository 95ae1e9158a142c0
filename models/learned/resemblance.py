"""How much a side resembles each of some profiles as its looks come in, and how likely it is to be each team."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from ..frame import Doubles
from .logistic import logistic, softmax
from .profile import Profile

WINDOW = 16
"""Looks are judged in runs of this many. Over longer ones a team differs from itself by whom it plays."""
PATIENCE = 8
"""After this many looks, the evidence counts half."""
SHARPNESS = 30.0
"""How many independent values a style amounts to, when one profile is weighed against another."""
STYLE_VALUES = 104
"""The size of the style that WEIGHTS were fitted on. A smaller one departs further by chance, and is allowed to."""
WEIGHTS = np.array([-1.11, 4.03, -7.52])
"""The logit that the best-fitting profile is the side's own, on `Resemblance.evidence`.
`benchmarks.soccer.identity` fits them, with the side's own profile left out half of the time."""


class Resemblance:
    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._profiles = profiles
        self._window: deque[tuple[Doubles, Doubles]] = deque(maxlen=WINDOW)
        self._sharpness = np.array([np.log(profile.whitening.diagonal()).mean() for profile in profiles])
        self._distance, self._excess = np.zeros((2, len(profiles)))
        """Means over the runs so far, of each profile's `distance` and of how far that exceeds its own team's."""
        self._looks = self._weight = 0

    def add(self, context: Doubles, style: Doubles) -> None:
        self._window.append((context, style))
        length, (contexts, styles) = len(self._window), zip(*self._window, strict=True)
        context, style = np.mean(contexts, axis=0), np.mean(styles, axis=0)
        distances = np.array([profile.distance(context, style) for profile in self._profiles])
        usual = [np.interp(math.log2(length), range(len(one.usual)), one.usual) for one in self._profiles]
        excess = (distances - usual) * math.sqrt(len(style) / STYLE_VALUES)
        self._looks, self._weight = self._looks + 1, self._weight + length
        self._distance += (distances - self._distance) * length / self._weight
        self._excess += (excess - self._excess) * length / self._weight

    def evidence(self) -> tuple[Doubles, Doubles]:
        """Each profile's share of the fit, and a row for each: 1, the trust in the looks, and that times the excess."""
        trust = self._looks / (self._looks + PATIENCE)
        shares = softmax((self._sharpness - self._distance / 2) * SHARPNESS * trust)
        return shares, np.array([(1.0, trust, trust * excess) for excess in self._excess.tolist()])

    def probabilities(self) -> Doubles:
        """Of each profile's team. What they lack of 1 is the probability of a stranger."""
        shares, rows = self.evidence()
        return shares * logistic(rows @ WEIGHTS)
