"""A tiny game for playtell: guards and thieves walk between the rooms of a museum.

docs/games/adding.md goes through it.
"""

import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from playtell.models.action import Action, Detector, Scene
from playtell.models.errors import InputError
from playtell.models.frame import Frame, Match, Point
from playtell.models.game import Game
from playtell.models.grouping import Grouping
from playtell.models.scenery import Scenery, Shape
from playtell.models.taxonomy import Fact, Taxonomies

ROOMS = {"Lobby": (10.0, 10.0), "Gallery": (10.0, 50.0), "Vault": (90.0, 50.0), "Shop": (90.0, 10.0)}
ROLES = ("Leader", "Partner")
TREES = {
    "roles": {"Person": list(ROLES)},
    "actions": {"move": ["walk", "run"]},
    "position": {"Museum": list(ROOMS)},
    "speed": {"Speed": ["Still", "Moving"]},
    "relation": {"Relation": ["Alone", "Watched"]},
}


def room(point: Point) -> str:
    return min(ROOMS, key=lambda name: math.dist(ROOMS[name], point))


class Trips(Detector):
    """An action is a trip from one stop to the next. A side's chain is its leader's round, which ends in the lobby."""

    def __init__(self) -> None:
        self._index = -1
        self._trips: dict[tuple[int, int], Action] = {}
        self._chains = [0, 1]

    def update(self, frame: Frame) -> Scene:
        self._index += 1
        settled = []
        for side, row in np.ndindex(frame.agents.shape[:2]):
            x, y, vx, vy, *_ = frame.agents[side, row].tolist()
            trip = self._trips.pop((side, row), None)
            if vx or vy:
                name, start = "run" if math.hypot(vx, vy) > 6 else "walk", (x - vx, y - vy)
                how = (name, frame.time - 1, 0, start, start, None, self._chains[side], self._index - 1)
                trip = trip or Action(side, row + 1, ROLES[row], *how, beside=row > 0)
                self._trips[side, row] = trip._replace(end=frame.time, destination=(x, y))
            elif trip:
                settled.append(trip)
                self._chains[side] += 2 * (row == 0 and room(trip.destination) == "Lobby")
        chains = {chain: side for side, chain in enumerate(self._chains)}
        return Scene(self._index, frame, True, (ROLES, ROLES), settled, list(self._trips.values()), chains)


class Patrol(Game):
    name = "patrol"
    taxonomies = Taxonomies.from_data(TREES)
    grouping = Grouping(sigma=15.0, window=10)
    rows = len(ROLES)

    def recognises(self, name: str, head: bytes) -> bool:
        return head.startswith(b'{"patrol"')

    def parse(self, data: bytes, name: str) -> Match:
        try:
            log = json.loads(data)
            places = np.array(log["patrol"], np.float32).reshape(-1, 2, len(ROLES), 2)
            left, right = log["teams"]
            velocities = np.diff(places, axis=0, prepend=places[:1])
            agents = np.concatenate([places, velocities, np.full_like(places, (0, 1))], axis=3)
            nothing = np.zeros((0, 4), np.float32)
            frames = [Frame(time, "play_on", (left, right), (0, 0), rows, nothing) for time, rows in enumerate(agents)]
            return Match.of(name, frames)
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(name, f"is a damaged patrol log: {error}") from error

    def detector(self) -> Detector:
        return Trips()

    def facts(self, scene: Scene, side: int) -> Iterator[Fact]:
        agents = scene.frame.agents.tolist()
        for party, own, others in (("own", side, 1 - side), ("opponent", 1 - side, side)):
            for role, (x, y, vx, vy, *_) in zip(ROLES, agents[own], strict=True):
                watched = any(math.dist((x, y), other[:2]) < 20 for other in agents[others])
                yield Fact(party, role, "position", room((x, y)))
                yield Fact(party, role, "speed", "Moving" if vx or vy else "Still")
                yield Fact(party, role, "relation", "Watched" if watched else "Alone")

    def scenery(self, context: Mapping[str, Any]) -> Scenery:
        rooms = [Shape([place], 8, stroke="#8899aa", label=name) for name, place in ROOMS.items()]
        return Scenery((0, 0, 100, 60), shapes=rooms)

    def describe_step(self, action: str, origin: Point, destination: Point) -> str:
        return f"a {action} to the {room(destination).lower()}"

    def describe_progress(self, action: str, origin: Point, destination: Point) -> str:
        return f"is leaving the {room(origin).lower()}"
