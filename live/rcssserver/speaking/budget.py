"""Spending the server's freeform messages where they are worth most."""

import math
from dataclasses import dataclass

from ..hearing.parameters import Parameters

PAR = 0.03
"""What advice must be worth unless the spending has run ahead of the match."""
STEEPNESS = 4
"""The price goes with this power of how far the spending has run ahead."""
URGENT = 0.15
"""What is worth this much does not wait for a share to open up."""
RESERVE = 0.04
"""The part of each grant that is being kept for the final whistle, and so for notices."""
HOST_MARGIN = 2
"""Enough is always left for a host to go on at this many times its pace so far."""
STANDARD_MATCH = 6000


@dataclass
class Budget:
    """The server grants `say_coach_cnt_max` messages, and as many again after normal time. We may use `share`.

    >>> budget = Budget(Parameters(), share=1.0)
    >>> budget.ours = 64
    >>> [round(budget.price(time), 2) for time in (1000, 3000, 5000)]
    [0.28, 0.04, 0.03]
    """

    parameters: Parameters
    share: float
    ours: int = 0
    hosts: int = 0
    """The messages spent so far, by playtell and by a host coach."""

    def price(self, time: int, urgent: bool = False) -> float:
        """What a message must be worth to be sent now, where 1 is the first advice of a restart about to be taken.

        It is infinite when there is none to spend. A share of less than all opens up evenly, so that a host's pace
        shows before much is gone, but not for what is `urgent`.
        """
        grant, period = self.parameters.say_coach_cnt_max, self.parameters.normal_time
        if grant < 0:
            return PAR if self.share else math.inf
        time = max(1, time)
        elapsed = time / period if period > 0 else min(1, time / STANDARD_MATCH)
        grants = math.ceil(elapsed)
        left = math.floor(self.share * grant * grants) - self.ours
        host_needs = self.hosts * (1 + HOST_MARGIN * (grants - elapsed) / elapsed)
        opened = urgent or self.share == 1 or self.ours + 1 <= self.share * grant * elapsed
        if left < 1 or not opened or self.ours + 1 + host_needs > grant * grants:
            return math.inf
        needed = self.share * grant * (grants - elapsed + RESERVE)
        return PAR * max(1, needed / left) ** STEEPNESS
