"""A family of attacks on the `passes` map. Red must get four tanks across the goal line behind the ridge.

The seed draws the force, the formation, the timing and a route of march before the plan is looked at. Every plan starts
from the same places, and all its squads move off together. So only where they go can tell the plan.
"""

from collections.abc import Iterator, Sequence
from typing import get_args

import numpy as np

from ....models.frame import Point
from ..layout import PASSES_X, PLANS, RIDGE_Y, THRUSTS
from .scenario import Formation, Goal, Instruction, Scenario, Squad

START_Y = 2200.0
SPACING = 60.0
DEFENDERS = Squad("blue", (0.0, RIDGE_Y - 400), 6, engagement="defence")
GOAL = Goal("red", RIDGE_Y - 300, 4)
LEFT, CENTRE, RIGHT = range(3)
LOOKOUTS = ((-1100.0, 0.0), (0.0, 900.0), (1100.0, 0.0))
"""One before each flank, and one further out on the plain."""
FAVOUR = (0.5, 0.3, 0.05, 0.05, 0.05, 0.05)
"""How often an opponent with habits uses each plan, its favourite first."""
FORMATIONS: tuple[Formation, ...] = get_args(Formation)


def attack(seed: int, plan: str | None = None) -> Scenario:
    """The seed draws the plan, unless it is given, and apart from it the force, the route and the timing."""
    random = np.random.default_rng([seed, 0])
    drawn, force = PLANS[random.integers(len(PLANS))], int(random.integers(12, 15))
    thrust, parts = getattr(_Staff(random, force), plan or drawn)()
    squads = (DEFENDERS, *_line_up(parts, force))
    return Scenario(squads, "passes", jitter=30, goal=GOAL, lookouts=LOOKOUTS, plan=plan or drawn, thrust=thrust)


def favoured_attack(opponent: int, seed: int) -> Scenario:
    """The attack of an opponent with habits. Its number draws which plans it favours, and the seed draws among them."""
    ranked = np.random.default_rng([opponent, 2]).permutation(PLANS)
    return attack(seed, str(np.random.default_rng([seed, 3]).choice(ranked, p=FAVOUR)))


Part = tuple[str, int, list[Instruction]]
"""A squad's name, size and steps."""
Orders = tuple[str, list[Part]]
"""The thrust, and the squads from left to right."""


def _line_up(parts: Sequence[Part], force: int) -> Iterator[Squad]:
    """However the force is divided, it stands in one line."""
    placed = 0
    for name, tanks, steps in parts:
        x = (placed + tanks / 2 - force / 2) * SPACING
        yield Squad("red", (x, START_Y), tanks, name, SPACING, engagement=name, steps=tuple(steps))
        placed += tanks


class _Staff:
    """Writes the orders for one battle. Each plan is a method."""

    def __init__(self, random: np.random.Generator, force: int) -> None:
        self._random = random
        self._force = force
        self._delay = random.uniform(5, 40)
        self._speed = random.uniform(6.5, 9)
        self._route = [(random.uniform(-450, 450), y + random.uniform(-150, 150)) for y in (1100, 0)]
        self._pause = random.uniform(0, 40)
        self._formation = FORMATIONS[random.integers(len(FORMATIONS))]
        self._spacing = random.uniform(40, 70)

    def frontal(self) -> Orders:
        return "centre", [("main", self._force, self._march() + self._assault(CENTRE))]

    def left_flank(self) -> Orders:
        return self._flank(LEFT)

    def right_flank(self) -> Orders:
        return self._flank(RIGHT)

    def pincer(self) -> Orders:
        left = (self._force + int(self._random.integers(2))) // 2
        gap = self._random.uniform(150, 300)
        return "both", [
            ("left", left, self._march(-gap) + self._assault(LEFT)),
            ("right", self._force - left, self._march(gap) + self._assault(RIGHT)),
        ]

    def feint(self) -> Orders:
        """A few tanks make for one flank and show themselves. The rest strike at the other."""
        lane = int(self._random.choice([LEFT, RIGHT]))
        decoys, x = int(self._random.integers(2, 4)), PASSES_X[RIGHT - lane]
        show = self._set_out(self._near(x * 0.7, 600)) + self._threaten(RIGHT - lane)
        main = self._march() + self._assault(lane)
        parts = [("main", self._force - decoys, main), ("decoy", decoys, show)]
        return THRUSTS[lane], parts if lane == LEFT else parts[::-1]

    def ambush(self) -> Orders:
        """Two tanks draw fire and run back through the rest, who lie dug in. If nobody follows, they all attack."""
        hide = self._route[-1]
        lure = Instruction(self._near(0, RIDGE_Y + 450), wait=self._random.uniform(5, 20))
        bait = [*self._set_out(self._route[0]), lure, Instruction(hide), *self._assault(CENTRE)]
        lie = Instruction(wait=self._random.uniform(150, 220))
        parts = [("main", self._force - 2, [*self._march(), lie, *self._assault(CENTRE)]), ("bait", 2, bait)]
        return "centre", parts if self._random.integers(2) else parts[::-1]

    def trident(self) -> Orders:
        """A third of the force drives straight at each pass."""
        return "both", [
            (THRUSTS[lane], (self._force + lane) // 3, self._set_out(self._near(x, 0)) + self._assault(lane))
            for lane, x in enumerate(PASSES_X)
        ]

    def long_hook(self) -> Orders:
        """Along the southern and the western edge, to the left pass."""
        way = self._set_out(self._near(-1800, 1700), self._near(-2000, 100))
        return "left", [("main", self._force, way + self._assault(LEFT))]

    def double_back(self) -> Orders:
        """Out towards the right pass, and then back to the centre."""
        way = self._set_out(self._near(1300, 1100), self._near(1400, 200))
        return "centre", [("main", self._force, way + self._assault(CENTRE))]

    def _flank(self, lane: int) -> Orders:
        """Up to two tanks may stay before the centre, to pin the defence there."""
        pinning = int(self._random.integers(3))
        main = ("main", self._force - pinning, self._march() + self._assault(lane))
        pin = [*self._march(300 * (CENTRE - lane)), *self._threaten(CENTRE)]
        parts = [main, ("pin", pinning, pin)] if pinning else [main]
        return THRUSTS[lane], parts if lane == LEFT else parts[::-1]

    def _march(self, offset: float = 0.0) -> list[Instruction]:
        """By the route of march to the release point, `offset` metres east of it."""
        return [*self._set_out(*((x + offset, y) for x, y in self._route)), Instruction(wait=self._pause)]

    def _set_out(self, *places: Point) -> list[Instruction]:
        """How every squad of every plan begins."""
        legs = [Instruction(to, speed=self._speed, formation=self._formation, spacing=self._spacing) for to in places]
        return [Instruction(wait=self._delay), *legs]

    def _threaten(self, lane: int) -> list[Instruction]:
        """Stand before a pass, just out of range, and try it only when the main blow has fallen."""
        stand = Instruction(self._near(PASSES_X[lane], RIDGE_Y + 900), wait=self._random.uniform(200, 300))
        return [stand, *self._assault(lane)]

    def _assault(self, lane: int) -> list[Instruction]:
        x = PASSES_X[lane]
        places = self._near(x, RIDGE_Y + 600), (x, GOAL.y - 200)
        return [Instruction(place, spacing=35, halt_within=self._random.uniform(400, 600)) for place in places]

    def _near(self, x: float, y: float) -> Point:
        return x + self._random.uniform(-100, 100), y + self._random.uniform(-100, 100)
