"""The one rule for clocks and match boundaries, for every live source. It imports nothing heavy.

A reading that goes on from the last one is believed at once. Any other is held back until the next few agree with it,
so that one odd datagram changes nothing, and a real change loses no frame.
"""

from collections import deque
from itertools import pairwise
from operator import lt
from typing import NamedTuple

LEAP = 10
"""A step of more than this many usual steps, forward or back, is a leap."""
WITNESSES = 3
"""The readings that must agree on a leap forward, on other teams, on the end, or on a clock that has begun again."""
PATIENCE = 10
"""The readings that must agree on any other step back, since late datagrams can come several in a row."""
REGRET = 50
"""For this many readings after a leap forward, a return to the earlier clock shows that the leap was the error."""


class Reading(NamedTuple):
    """What one frame says of its match. An empty name is not known yet."""

    time: float
    teams: tuple[str, str] = ("", "")
    score: tuple[int, int] = (0, 0)
    over: bool = False


class Admitted[Item](NamedTuple):
    item: Item
    time: float
    """The clock to show. After a small step back, as at half time, it waits for the source's clock to catch up."""
    begins: bool
    """Whether it is the first of a match."""


class Clock[Item]:
    """Sorts the frames of one source into matches.

    >>> clock = Clock()
    >>> [taken.time for time in (199, 5200, 201, 200, 202) for taken in clock.admit(None, Reading(time))]
    [199, 201, 202]
    """

    def __init__(self) -> None:
        self.time: float = 0
        self._last: Reading | None = None
        self._first: float = 0
        self._step: float = 1
        self._steps = 0
        """How often the clock has moved on in this match."""
        self._held: list[tuple[Item, Reading]] = []
        self._recent: deque[Reading] = deque(maxlen=REGRET)

    def admit(self, item: Item, reading: Reading) -> list[Admitted[Item]]:
        """What can now be believed, oldest first: usually just this item. What is never returned was wrong or late."""
        last = self._last
        if last and last.over and reading.over and _same_teams(last, reading):
            return []
        if last is None or (self._goes_on(last, reading) and not (last.over or reading.over)):
            self._held = []
            return [self._take(item, reading, begins=last is None)]
        if self._held and not _agree(self._held[-1][1], reading):
            self._held = []
        self._held.append((item, reading))
        first = self._held[0][1]
        plain = first.time >= last.time or not _same_teams(last, first) or self._begins_again(first)
        return self._settle() if len(self._held) >= (WITNESSES if plain else PATIENCE) else []

    def silence(self) -> list[Admitted[Item]]:
        """Call when the source has fallen silent. What nothing contradicts is believed, unless it may be late."""
        if self._held and self._last and self._held[0][1].time < self._last.time and len(self._held) < WITNESSES:
            return []
        return self._settle()

    def restart(self) -> None:
        """The source itself says that another match begins with its next frame."""
        self._last, self._held = None, []

    def plausible(self, time: float) -> bool:
        """Whether a message that is no frame, such as a whistle, can be from now."""
        known = [reading.time for reading in (self._last, *(reading for _, reading in self._held[-1:])) if reading]
        return not known or any(abs(time - now) <= LEAP * self._step for now in known)

    def _settle(self) -> list[Admitted[Item]]:
        """Believe all that is held back."""
        held, self._held, last = self._held, [], self._last
        if not (held and last):
            return []
        first = held[0][1]
        leapt_back = first.time < last.time - LEAP * self._step
        regretted = leapt_back and any(self._goes_on(earlier, first) for earlier in self._before_leap())
        if regretted:
            self.time = first.time
        lost_goals = first.time > last.time and not first.over and any(map(lt, first.score, last.score, strict=False))
        restarted = (leapt_back or self._begins_again(first)) and not regretted
        begins = last.over or restarted or lost_goals or not _same_teams(last, first)
        taken: list[Admitted[Item]] = []
        for item, reading in held:
            taken.append(self._take(item, reading, begins and not taken))
            if reading.over:
                break
        return taken

    def _goes_on(self, last: Reading, reading: Reading) -> bool:
        return 0 <= reading.time - last.time <= LEAP * self._step and _same_teams(last, reading)

    def _begins_again(self, reading: Reading) -> bool:
        margin = LEAP * self._step if self.time > self._first + 2 * LEAP * self._step else 0
        return reading.time <= self._first + margin and self._steps >= WITNESSES

    def _before_leap(self) -> list[Reading]:
        """Where the clock could be by now, had it not leapt forward lately."""
        recent = list(self._recent)
        return [
            before._replace(time=before.time + since * self._step)
            for index, (before, after) in enumerate(pairwise(recent))
            if not self._goes_on(before, after)
            for since in range(len(recent) - index)
        ]

    def _take(self, item: Item, reading: Reading, begins: bool) -> Admitted[Item]:
        if begins:
            self._first = self.time = reading.time
            self._steps = 0
            self._recent.clear()
        elif self._last:
            left, right = (name or known for name, known in zip(reading.teams, self._last.teams, strict=True))
            reading = reading._replace(teams=(left, right))
            if reading.time > self._last.time:
                self._step = min(reading.time - self._last.time, LEAP * self._step)
                self._steps += 1
        self._last, self.time = reading, max(self.time, reading.time)
        self._recent.append(reading)
        return Admitted(item, self.time, begins)


def _same_teams(one: Reading, other: Reading) -> bool:
    return one.teams == other.teams or all(a == b or not (a and b) for a, b in zip(one.teams, other.teams, strict=True))


def _agree(earlier: Reading, later: Reading) -> bool:
    return later.time >= earlier.time and later.over >= earlier.over and _same_teams(earlier, later)
