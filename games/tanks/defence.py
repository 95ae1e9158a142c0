"""Blue's defence of the `passes` map, with or without playtell's predictions.

A defender weighs the threat to each pass and shares its tanks between them. The threat comes from where the enemy is
heading, and for a predicting defender also from the plans and routes that playtell foretells. Nothing else differs.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...models.frame import PRESENT, VX, VY, Frame, X, Y
from ...models.message import Message
from .foresight import Foresight, Prior, Shares
from .layout import BLUE, HEALTH, PASSES_X, RIDGE_Y
from .orders import Move

THINK = 4
"""Seconds between decisions."""
SPACING = 45.0
"""Between the tanks of a post."""
MIDDLE_TANK = 3.5
"""The number that would stand in the middle of a post."""
CENTRE = 1
"""Of the three passes, from the west."""
KILOMETRE = 1000.0
ROUNDING = 1e-9
"""Keeps a tank from going back and forth between two posts whose needs differ by exactly one."""

Tanks = Mapping[int, Sequence[float]]
"""Rows of a frame, by number."""


@dataclass(frozen=True, kw_only=True)
class Doctrine:
    """A defender's settings. The three below are the best that `python -m benchmarks.defenders tune` found."""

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
    doubt: float = 0
    """A prediction counts by how far its probability is above this. A force that hedges is beaten in detail."""


REACTIVE = Doctrine(
    depth=558.75, inset=213.45, sideways=1106.19, lookahead=224.28, urgency=-0.55, picket=0.16, focus=7.66, inertia=0.98
)
PREDICTING = Doctrine(
    depth=484.71,
    inset=172.27,
    sideways=599.76,
    lookahead=142.42,
    urgency=-2.0,
    picket=0.09,
    focus=8.0,
    inertia=0.81,
    trust=13.53,
    doubt=0.16,
)
TOLD = Doctrine(
    depth=409.24,
    inset=12.16,
    sideways=1350.56,
    lookahead=218.69,
    urgency=-0.66,
    picket=0.42,
    focus=7.73,
    inertia=0.61,
    trust=5.86,
)
"""For a defender that is told the plan before the battle."""


class Defender:
    """Commands Blue for one battle, by a `doctrine`. A `prior` carries what the opponent favours to the next.

    >>> from playtell.games.tanks.simulator.battle import Battle
    >>> from playtell.games.tanks.simulator.plans import attack
    >>> defender = Defender(PREDICTING)
    >>> defender.hear({"type": "strategy", "side": "r", "plans": {"left_flank": 1.0}, "tendencies": {}})
    >>> all(move.to[0] < -1000 for move in defender.moves(Battle(attack(seed=0)).frame))
    True
    """

    def __init__(self, doctrine: Doctrine, prior: Prior | None = None) -> None:
        self.prior = prior or Prior()
        self.foresight = Foresight(self.prior)
        self._doctrine = doctrine
        self._enemies: dict[int, Sequence[float]] = {}
        """Each as it was last seen."""
        self._posts: dict[int, int] = {}
        """The pass of each tank."""
        self._score = (0, 0)
        self._blows: dict[Shares, float] = {}
        """As foreseen at the first kill. After it, the routes of the survivors would draw tanks out of the fight."""

    def hear(self, message: Message) -> None:
        """Take any of playtell's messages."""
        self.foresight.hear(message)

    def moves(self, frame: Frame) -> list[Move]:
        """Take each frame."""
        if frame.time % THINK and frame.score == self._score:
            return []
        own, seen = ({n: tank for n, tank in enumerate(side, 1) if tank[PRESENT]} for side in frame.agents.tolist())
        self._enemies = {number: tank for number, tank in (self._enemies | seen).items() if tank[HEALTH] > 0}
        if not any(self._score):
            self._blows = self.foresight.blows()
        self._score, before = frame.score, self._posts
        self._posts = {number: before.get(number, CENTRE) for number in own}
        self._share(own, self._threats())
        return list(self._orders([number for number, post in self._posts.items() if post != before.get(number)]))

    def finish(self) -> None:
        """After the battle, let the prior learn which plan it was."""
        self.prior.learn(self.foresight.plans)

    def _threats(self) -> list[float]:
        doctrine, seen = self._doctrine, [0.0, 0.0 if self._enemies else 1.0, 0.0]
        for tank in self._enemies.values():
            x = tank[X] + tank[VX] * doctrine.lookahead
            to_go = max(tank[Y] + tank[VY] * doctrine.lookahead - RIDGE_Y, 0) / KILOMETRE
            seen[CENTRE + (x > doctrine.sideways) - (x < -doctrine.sideways)] += math.exp(-doctrine.urgency * to_go)
        threats = [weight / sum(seen) + doctrine.picket * (at != CENTRE) for at, weight in enumerate(seen)]
        for shares, probability in self._blows.items():
            for at, share in enumerate(shares):
                threats[at] += doctrine.trust * max(probability - doctrine.doubt, 0) / (1 - doctrine.doubt) * share
        return [threat**doctrine.focus for threat in threats]

    def _share(self, own: Tanks, threats: Sequence[float]) -> None:
        """Move tanks one by one from the pass with most to spare to the one that lacks most."""
        posts = self._posts
        lack = [len(own) * threat / sum(threats) - [*posts.values()].count(at) for at, threat in enumerate(threats)]
        while max(lack) - min(lack) > 1 + self._doctrine.inertia + ROUNDING:
            spare, short = lack.index(min(lack)), lack.index(max(lack))
            nearest = min((abs(own[number][X] - PASSES_X[short]), number) for number in own if posts[number] == spare)
            posts[nearest[1]] = short
            lack[spare] += 1
            lack[short] -= 1

    def _orders(self, numbers: Sequence[int]) -> Iterator[Move]:
        """Each tank has its own spot at every post, so nobody gives up cover to make room."""
        for number in numbers:
            post = self._posts[number]
            x = PASSES_X[post] + (CENTRE - post) * self._doctrine.inset + SPACING * (MIDDLE_TANK - number)
            yield Move(BLUE, number, (x, RIDGE_Y - self._doctrine.depth))
