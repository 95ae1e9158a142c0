"""How long the opponent takes over its restarts, learned as the match goes."""

from dataclasses import dataclass, field

SOON = 12
"""Cycles: about what a marker needs to reach a new place."""
OTHER_KINDS = 0.3
"""What a wait at another kind of restart counts for."""
PRIOR_WAITS, PRIOR_SOON = 1.0, 0.3
"""Before any is seen, as if so many had been, with this chance of coming soon."""


@dataclass
class Waits:
    """
    >>> waits = Waits([("kick_in", 94), ("kick_in", 94), ("free_kick", 94)])
    >>> [round(waits.soon("kick_in", age), 2) for age in (1, 50, 85)]
    [0.09, 0.09, 0.79]
    """

    seen: list[tuple[str, int]] = field(default_factory=list)
    """The kind of each restart, and the frames that it stood before the kick."""

    def soon(self, kind: str, age: int) -> float:
        """The chance that a restart which has stood for `age` frames is taken within SOON more."""
        taken, standing = PRIOR_WAITS * PRIOR_SOON, PRIOR_WAITS
        for other, wait in self.seen:
            if wait >= age:
                weight = 1.0 if other == kind else OTHER_KINDS
                standing += weight
                taken += weight * (wait <= age + SOON)
        return taken / standing
