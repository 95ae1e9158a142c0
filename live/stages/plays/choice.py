"""When legs are worth calling."""

from collections.abc import Sequence

THRESHOLD = 0.65
"""How likely each step of a call must be, unless the user says otherwise."""
STEPS = 2
"""The most decisive steps in a call."""
WARNING = 0.5
"""How likely it must be that a call of one step in open play comes in good time (`Forecast.later`)."""


def steps_to_call(probabilities: Sequence[float], in_time: bool, threshold: float) -> int:
    """The most steps that are together as likely as if each just reached the threshold.

    One step that is about to happen is no news: the forecast says it already.

    >>> steps_to_call([0.9, 0.5], False, 0.65), steps_to_call([0.9, 0.4], True, 0.65)
    (2, 1)
    """
    chosen, together = 0, 1.0
    for steps, probability in enumerate(probabilities, 1):
        together *= probability
        if together >= threshold**steps and (in_time or steps > 1):
            chosen = steps
    return chosen
