"""From tank frames to actions.

Each tank's time is cut into actions where what it does changes. Tanks that keep together share one chain: the actions
of the lowest-numbered are its links, and those of the others run beside it.
"""

import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....models.action import Action, Detector, Scene
from ....models.frame import PRESENT, Frame, Point
from ..layout import COLUMNS, ENDINGS, HEALTH, HURT
from .motion import DOINGS, Motion, leaders

STEADY = 6
"""Frames for which a tank must do something else before its action counts as having ended."""
LONGEST_MOVE = 700.0

Key = tuple[int, int]
"""A tank's side and number."""


class _Moment(NamedTuple):
    index: int  # type: ignore[assignment]
    time: int
    places: list[list[list[float]]]
    """[side, row]."""

    def place(self, side: int, number: int) -> Point:
        x, y = self.places[side][number - 1]
        return x, y


@dataclass(slots=True)
class _Track:
    action: Action | None = None
    """Under way."""
    changed: _Moment | None = None
    """Since when it has been doing something else."""


class TankDetector(Detector):
    def __init__(self) -> None:
        self._motion: Motion | None = None
        self._now = _Moment(-1, 0, [])
        self._tracks: dict[Key, _Track] = {}
        self._chains: dict[Key, int] = {}
        """The open chain of each tank that leads one."""
        self._chain_ids = itertools.count()
        self._settled: list[Action] = []
        self._leaders: dict[int, list[int]] = {}
        leaders(np.zeros((1, COLUMNS), np.float32))  # compiles

    def update(self, frame: Frame) -> Scene:
        self._motion = self._motion or Motion(frame)
        before, now = self._now, _Moment(self._now.index + 1, frame.time, frame.agents[..., :2].tolist())
        self._now, self._settled, self._leaders = now, [], {}
        playing, (left, right) = frame.mode not in ENDINGS, self._motion.roles(frame)
        killers, present = _killers(frame), frame.agents[..., PRESENT].tolist()
        for side, doings in enumerate(self._motion.doings(frame).tolist()):
            for number, (doing, seen, place) in enumerate(zip(doings, present[side], now.places[side], strict=True), 1):
                if not seen:
                    continue
                key, name = (side, number), DOINGS[doing]
                track = self._tracks.get(key)
                action = track and not track.changed and key not in killers and track.action
                if not (action and action.name == name and math.dist(action.origin, place) < LONGEST_MOVE):
                    role = (left, right)[side][number - 1]
                    self._follow(frame, key, role, name, before if track else now, key in killers)
        for side, number in [key for key in self._tracks if not (playing and present[key[0]][key[1] - 1])]:
            self._settle(self._tracks.pop((side, number)), now if present[side][number - 1] else before)
            self._chains.pop((side, number), None)
        links = [self._tracks[key].action for key in sorted(self._chains)]
        underway = [_until(action, now) for action in links if action and not action.beside]
        chains = {chain: side for (side, _), chain in self._chains.items()}
        return Scene(now.index, frame, playing, (left, right), self._settled, underway, chains, frame.events)

    def _follow(self, frame: Frame, key: Key, role: str, name: str, before: _Moment, kill: bool) -> None:
        """For a tank that is not simply carrying on."""
        track, now = self._tracks.setdefault(key, _Track()), self._now
        if track.action is None:
            track.action = self._begin(frame, key, role, name, before)
        track.changed = changed = None if name == track.action.name else track.changed or before
        if changed and (kill or now.index - changed.index >= STEADY):
            self._settle(track, changed)
            track.action = self._begin(frame, key, role, name, changed)
        if kill:
            track.action = track.action._replace(name="destroy")
        if kill or math.dist(track.action.origin, now.place(*key)) >= LONGEST_MOVE:
            self._settle(track, now)

    def _begin(self, frame: Frame, key: Key, role: str, name: str, at: _Moment) -> Action:
        side, number = key
        if side not in self._leaders:
            self._leaders[side] = leaders(frame.agents[side]).tolist()
        leader = self._leaders[side][number - 1]
        if leader != number:
            self._chains.pop(key, None)
        if (side, leader) not in self._chains:
            self._chains[side, leader] = next(self._chain_ids)
        chain, place = self._chains[side, leader], at.place(side, number)
        return Action(*key, role, name, at.time, at.time, place, place, None, chain, at.index, "", leader != number)

    def _settle(self, track: _Track, at: _Moment) -> None:
        if track.action and at.index > track.action.index:
            self._settled.append(_until(track.action, at))
        track.action = track.changed = None


def _killers(frame: Frame) -> set[tuple[int | None, int | None]]:
    """Those who destroyed a tank in this frame. Of several who hit it at once, that is the last."""
    hits = {(side, agent): (other_side, other) for name, side, agent, other_side, other in frame.events if name == HURT}
    tanks = frame.agents
    return {
        by
        for (side, agent), by in hits.items()
        if tanks[side, agent - 1, HEALTH] <= 0 < tanks[side, agent - 1, PRESENT]
    }


def _until(action: Action, at: _Moment) -> Action:
    return action._replace(end=at.time, destination=at.place(action.side, action.agent))
