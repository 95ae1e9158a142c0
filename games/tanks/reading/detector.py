"""From tank frames to actions.

Each tank's time is cut into actions where what it does changes. Tanks that keep together share one chain: the actions
of the lowest-numbered are its links, and those of the others run beside it.
"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass

from ....models.action import Action, Detector, Scene
from ....models.frame import Frame, Point, X, Y
from ..layout import ENDINGS, FIRE, HEALTH, HURT
from .bearings import Bearings, Tank, living
from .motion import FIRING, doing, party, roles

STEADY = 6
"""Frames for which a tank must do something else before its action counts as having ended."""
LONGEST_MOVE = 700.0


@dataclass(slots=True)
class _Mark:
    """Where and when a tank was seen."""

    index: int
    time: int
    place: Point


@dataclass(slots=True)
class _Track:
    seen: _Mark
    action: Action | None = None
    """Under way."""
    change: str = ""
    """What it has been doing instead since `changed`."""
    changed: _Mark | None = None
    last_shot: float = -math.inf


class TankDetector(Detector):
    def __init__(self) -> None:
        self._index = -1
        self._bearings: list[Bearings] = []
        self._tracks: dict[tuple[int, int], _Track] = {}
        self._chains: dict[tuple[int, int], int] = {}
        """The open chain of each tank that leads one."""
        self._chain_ids = itertools.count()
        self._settled: list[Action] = []

    def update(self, frame: Frame) -> Scene:
        self._index += 1
        self._bearings = self._bearings or [Bearings.of(frame, side) for side in (0, 1)]
        self._settled = []
        tanks, playing = living(frame), frame.mode not in ENDINGS
        left, right = (roles(tanks[side], self._bearings[side], frame.agents.shape[1]) for side in (0, 1))
        killers = self._note_shots(frame, tanks)
        for side, named in enumerate((left, right)):
            for number, tank in tanks[side].items():
                now = _Mark(self._index, frame.time, (tank[X], tank[Y]))
                self._follow(side, number, tanks[side], named[number - 1], now, (side, number) in killers)
        for key, track in list(self._tracks.items()):
            if not playing or track.seen.index < self._index:
                self._settle(self._tracks.pop(key), track.seen)
                self._chains.pop(key, None)
        underway = [
            _until(track.action, track.seen)
            for track in self._tracks.values()
            if track.action and not track.action.beside
        ]
        chains = {chain: side for (side, _), chain in self._chains.items()}
        return Scene(self._index, frame, playing, (left, right), self._settled, underway, chains, frame.events)

    def _note_shots(self, frame: Frame, tanks: list[dict[int, Tank]]) -> set[tuple[int | None, int | None]]:
        """Returns those who destroyed a tank. Of several who hit it at once, that is the last."""
        killers = {}
        for name, side, agent, other_side, other in frame.events:
            if name == FIRE and (track := self._tracks.get((side, agent))):
                track.last_shot = self._index
            elif name == HURT and agent in tanks[side] and tanks[side][agent][HEALTH] <= 0:
                killers[side, agent] = other_side, other
        return set(killers.values())

    def _follow(self, side: int, number: int, friends: Mapping[int, Tank], role: str, now: _Mark, kill: bool) -> None:
        track = self._tracks.get((side, number)) or self._tracks.setdefault((side, number), _Track(now))
        before, track.seen = track.seen, now
        name = doing(friends[number], self._bearings[side], self._index - track.last_shot < FIRING)
        if track.action is None:
            track.action = self._begin(side, number, friends, role, name, before)
        if name == track.action.name:
            track.change, track.changed = "", None
        elif name != track.change:
            track.change, track.changed = name, track.changed or before
        if track.changed and (kill or now.index - track.changed.index >= STEADY):
            changed = track.changed
            self._settle(track, changed)
            track.action = self._begin(side, number, friends, role, name, changed)
        if kill:
            track.action = track.action._replace(name="destroy")
        if kill or math.dist(track.action.origin, now.place) >= LONGEST_MOVE:
            self._settle(track, now)

    def _begin(self, side: int, number: int, friends: Mapping[int, Tank], role: str, name: str, at: _Mark) -> Action:
        leader = min(party(number, friends))
        if leader != number:
            self._chains.pop((side, number), None)
        if (side, leader) not in self._chains:
            self._chains[side, leader] = next(self._chain_ids)
        chain = self._chains[side, leader]
        return Action(
            side, number, role, name, at.time, at.time, at.place, at.place, None, chain, at.index, "", leader != number
        )

    def _settle(self, track: _Track, at: _Mark) -> None:
        if track.action and at.index > track.action.index:
            self._settled.append(_until(track.action, at))
        track.action, track.change, track.changed = None, "", None


def _until(action: Action, at: _Mark) -> Action:
    return action._replace(end=at.time, destination=at.place)
