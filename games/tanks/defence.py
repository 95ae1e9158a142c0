"""Blue's defence of the `passes` map, with or without playtell's predictions.

A defender weighs the threat to each pass and shares its tanks between them. The threat comes from where the enemy is,
and for a predicting defender also from the `thrust` that the `strategy` messages foretell. Nothing else differs.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...models.frame import VX, VY, Frame, X, Y
from ...models.message import SIDES, Message
from .layout import PASSES_X, RIDGE_Y
from .orders import Move
from .reading.bearings import Tank, living

BLUE, RED = range(2)
THINK = 4
"""Seconds between decisions."""
SPACING = 45.0
SHARES = {"left": (1, 0, 0), "centre": (0, 1, 0), "right": (0, 0, 1), "both": (0.5, 0, 0.5)}
"""How each thrust divides between the passes."""


@dataclass(frozen=True)
class Tactics:
    depth: float = 400
    """How far behind the ridge the posts are."""
    inset: float = 0
    """How much nearer the centre than their passes the outer posts are."""
    sideways: float = 500
    """An enemy this far east or west of the centre line threatens that flank."""
    lookahead: float = 0
    """Seconds for which an enemy is assumed to drive on as it does now."""
    urgency: float = 0
    """An enemy counts e^urgency times as much for each kilometre nearer the ridge."""
    picket: float = 0
    """A standing threat to each flank, as a share of the enemy's tanks."""
    focus: float = 2
    """Tanks are shared in proportion to this power of the threats."""
    inertia: float = 0.5
    """A tank leaves its post only when another lacks this many more tanks than its own would."""
    trust: float = 0
    """The weight of a certain prediction against that of all the enemy's tanks."""


REACTIVE = Tactics(630.27, 146.01, 1110.28, 156.87, 0.26, 0.12, 5.9, 0)
PREDICTING = Tactics(428.39, 52.35, 1354.69, 152.8, 0.09, 1.07, 5.72, 0.78, trust=3.01)
"""The best of their kinds that `python -m benchmarks.tanks tune` has found."""


class Defender:
    def __init__(self, tactics: Tactics) -> None:
        self._tactics = tactics
        self._foretold: Sequence[float] = (0, 0, 0)
        self._posts: dict[int, int] = {}
        """The pass of each tank."""

    def hear(self, message: Message) -> None:
        """Take any of playtell's messages."""
        if message["type"] == "strategy" and message["side"] == SIDES[RED]:
            self._foretold = SHARES.get(message["tendencies"].get("thrust"), (0, 0, 0))

    def moves(self, frame: Frame) -> list[Move]:
        if frame.time % THINK:
            return []
        own, enemies = living(frame)
        before = {number: self._posts.get(number) for number in own}
        self._posts = {number: 1 if post is None else post for number, post in before.items()}
        if own and enemies:
            self._share(own, self._threats(list(enemies.values())))
        return list(self._orders([number for number, post in self._posts.items() if post != before[number]]))

    def _threats(self, enemies: Sequence[Tank]) -> list[float]:
        tactics, seen = self._tactics, [0.0, 0.0, 0.0]
        for tank in enemies:
            x = tank[X] + tank[VX] * tactics.lookahead
            to_go = max(tank[Y] + tank[VY] * tactics.lookahead - RIDGE_Y, 0)
            seen[1 + (x > tactics.sideways) - (x < -tactics.sideways)] += math.exp(-tactics.urgency * to_go / 1000)
        return [
            (threat / sum(seen) + tactics.picket * abs(side) + tactics.trust * share) ** tactics.focus
            for side, threat, share in zip((-1, 0, 1), seen, self._foretold, strict=True)
        ]

    def _share(self, own: Mapping[int, Tank], threats: Sequence[float]) -> None:
        """Move tanks one by one from the pass with most to spare to the one that lacks most."""
        posts = self._posts
        lack = [len(own) * threat / sum(threats) - [*posts.values()].count(at) for at, threat in enumerate(threats)]
        while max(lack) - min(lack) > 1 + self._tactics.inertia:
            spare, short = lack.index(min(lack)), lack.index(max(lack))
            nearest = min((abs(own[number][X] - PASSES_X[short]), number) for number in own if posts[number] == spare)
            posts[nearest[1]] = short
            lack[spare] += 1
            lack[short] -= 1

    def _orders(self, numbers: Sequence[int]) -> Iterator[Move]:
        """Each tank has its own spot at every post, so nobody gives up cover to make room."""
        for number in numbers:
            post = self._posts[number]
            x = PASSES_X[post] + (1 - post) * self._tactics.inset + SPACING * (3.5 - number)
            yield Move(BLUE, number, (x, RIDGE_Y - self._tactics.depth))
