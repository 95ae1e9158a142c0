"""A battle in progress."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ....models.frame import HEADING, PRESENT, Event, Frame, Point, Y
from ..context import Context, encode_relief
from ..layout import COLOURS, COLUMNS, COVER, ENDINGS, EVENTS, FIGHTING, FULL_HEALTH, HEALTH, HURT, RED, TOP_SPEED
from . import physics
from .maps import MAPS, hill
from .physics import Array
from .scenario import Hill, Scenario
from .script import Script, slots
from .terrain import Terrain

NO_OBJECTS = np.zeros((0, 4), np.float32)
DRAW = 2


class Battle:
    """The same scenario, seed and orders always give the same frames.

    With `fog`, frames hold only those of Red's tanks that Blue's tanks or the scenario's lookouts see.

    >>> from playtell.games.tanks.simulator.scenario import load_scenario
    >>> battle = Battle(load_scenario("gorge"), seed=7)
    >>> for frame in battle.frames():
    ...     if frame.time == 60:
    ...         battle.move(0, 1, (-1300, -400))
    """

    def __init__(self, scenario: Scenario, seed: int = 0, fog: bool = False) -> None:
        self.scenario = scenario
        self.seed = seed
        self.terrain = _terrain(scenario.map, scenario.map_seed, scenario.hills)
        self.time = 0
        self.score = (0, 0)
        """How many tanks each side has destroyed."""
        self.forces = scenario.force(COLOURS[0]), scenario.force(COLOURS[1])
        rows = max(self.forces)
        self.state = np.zeros((2, rows, physics.STATE_COLUMNS))
        self.scripts: list[Script] = []
        self._placing, self._shooting = np.random.default_rng([seed, 1]).spawn(2)
        self._routes = np.zeros((2, rows, 8, 2))
        self._sight = np.zeros((rows, rows), np.bool_)
        self._events = np.zeros((2 * rows * rows + 4 * rows, 4), np.int64)
        self._fog = fog
        self._lookouts = np.array(scenario.lookouts if fog else (), float).reshape(-1, 2)
        self._deploy()
        goal = scenario.goal
        self._attacker = COLOURS.index(goal.side) if goal else None
        self._onward = math.copysign(1, goal.y - self._centre(COLOURS.index(goal.side))[1]) if goal else 0
        relief, goal_y = encode_relief(self.terrain.heights), goal.y if goal else None
        self._context = Context(scenario.map, relief, self._attacker, goal_y, self._lookouts.tolist()).to_data()
        self.frame = self._frame(FIGHTING, ())

    @property
    def over(self) -> bool:
        return self.frame.mode != FIGHTING

    def frames(self) -> Iterator[Frame]:
        """The present frame and each one after it. Orders given in between take effect in the next."""
        yield self.frame
        while not self.over:
            yield self.step()

    def step(self) -> Frame:
        for script in self.scripts:
            script.follow(self)
        luck = self._shooting.random(self.state.shape[:2])
        count = physics.advance(self.state, self._routes, self._sight, self.terrain.heights, luck, self._events)
        self.time += 1
        events = [
            Event(EVENTS[code], side, row + 1, 1 - side, other + 1)
            for code, side, row, other in self._events[:count].tolist()
        ]
        if any(event.name == HURT for event in events):
            blue, red = (self.state[..., HEALTH] > 0).sum(axis=1).tolist()
            self.score = self.forces[1] - red, self.forces[0] - blue
        winner = self._winner()
        self.frame = self._frame(FIGHTING if winner is None else ENDINGS[winner], events)
        return self.frame

    def move(self, side: int, agent: int, to: Point, speed: float = TOP_SPEED) -> None:
        """Send a tank to a place, or as near as it can get. It leaves its script for good."""
        if side not in (0, 1) or not 1 <= agent <= self.forces[side]:
            raise ValueError(f"that side has no tank {agent}")
        for script in self.scripts:
            if script.side == side and agent - 1 in script.rows:
                script.released.add(agent - 1)
        self.steer(side, agent - 1, to, speed)

    def steer(self, side: int, row: int, to: Point | None, speed: float = 0.0, halt_within: float = 0.0) -> None:
        """Give a tank a route, or with None stop it."""
        tank = self.state[side, row]
        route = self.terrain.route(tuple(tank[:2].tolist()), to) if to else []
        if len(route) > self._routes.shape[2]:
            self._routes = np.pad(self._routes, ((0, 0), (0, 0), (0, len(route)), (0, 0)))
        self._routes[side, row, : len(route)] = np.reshape(route, (-1, 2))
        tank[physics.LEG], tank[physics.LEGS] = 0, len(route)
        tank[physics.PACE], tank[physics.HALT_WITHIN] = speed, halt_within or -1

    def jitter(self, count: int) -> Array:
        return self._placing.uniform(-self.scenario.jitter, self.scenario.jitter, (count, 2))

    def _centre(self, side: int) -> Array:
        squads = [squad for squad in self.scenario.squads if squad.side == COLOURS[side]]
        return np.average([squad.at for squad in squads], axis=0, weights=[squad.tanks for squad in squads])

    def _deploy(self) -> None:
        """Squads start in line, facing the enemy."""
        used = [0, 0]
        for squad in self.scenario.squads:
            side = COLOURS.index(squad.side)
            rows = range(used[side], used[side] + squad.tanks)
            used[side] = rows.stop
            self.scripts.append(Script(squad, rows))
            dx, dy = self._centre(1 - side) - self._centre(side)
            places = slots("line", squad.tanks, squad.spacing, squad.at, (dx, dy)) + self.jitter(squad.tanks)
            tanks = self.state[side, rows.start : rows.stop]
            tanks[:, :2] = [self.terrain.nearest_open(place) for place in places.tolist()]
            tanks[:, [PRESENT, HEALTH, COVER, physics.NEAREST]] = 1, FULL_HEALTH, squad.dug_in, np.inf
            tanks[:, HEADING] = math.degrees(math.atan2(dy, dx))

    def _winner(self) -> int | None:
        left = self.forces[0] - self.score[1], self.forces[1] - self.score[0]
        goal, attacker, late = self.scenario.goal, self._attacker, self.time >= self.scenario.seconds
        if goal is None or attacker is None:
            if all(left):
                return DRAW if late else None
            return int(left[1] > 0) if any(left) else DRAW
        if left[attacker] < goal.tanks:
            return 1 - attacker
        tanks = self.state[attacker].tolist()
        across = sum(tank[HEALTH] > 0 and (tank[Y] - goal.y) * self._onward >= 0 for tank in tanks)
        if across >= goal.tanks or not left[1 - attacker]:
            return attacker
        return 1 - attacker if late else None

    def _frame(self, mode: str, events: list[Event] | tuple[()]) -> Frame:
        agents = self.state[..., :COLUMNS].astype(np.float32)
        if self._fog:
            seen = self._sight.any(axis=0)
            physics.spot(self.state[RED], self._lookouts, self.terrain.heights, seen)
            agents[RED, ~seen] = 0
        return Frame(self.time, mode, self.scenario.teams, self.score, agents, NO_OBJECTS, events, self._context)


@lru_cache(maxsize=4)
def _terrain(name: str, seed: int, hills: tuple[Hill, ...]) -> Terrain:
    return Terrain(MAPS[name](seed) + sum(hill(*each.at, each.radius, each.height) for each in hills))
