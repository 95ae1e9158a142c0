"""When legs are worth calling."""

from collections.abc import Sequence
from itertools import takewhile

THRESHOLD = 0.7
"""How likely each step of a call must be, unless the user says otherwise."""
STEPS = 2
"""The most decisive steps in a call."""
WARNING = 0.35
"""How likely it must be that a call of one step in open play comes in good time (`Forecast.later`)."""


def steps_to_call(probabilities: Sequence[float], in_time: bool, threshold: float) -> int:
    """As many steps as reach the threshold, each given those before it.

    One step that is about to happen is no news: the forecast says it already.

    >>> steps_to_call([0.9, 0.7], False, 0.7), steps_to_call([0.9, 0.6], True, 0.7), steps_to_call([0.9], False, 0.7)
    (2, 1, 0)
    """
    steps = len(list(takewhile(lambda probability: probability >= threshold, probabilities)))
    return steps if in_time or steps > 1 else 0
