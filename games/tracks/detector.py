"""The actions of `tracks`: the legs of each squad's journey.

A leg is a stretch of fixed length. The first unit to finish one gives the action, and those around it go on from there
as its squad, so a thousand units on one road make one chain. A unit that leaves the road begins another.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from ...models.action import Action, Detector, Scene
from ...models.frame import HEADING, VX, VY, Frame, Time
from .measuring.measures import Measures
from .measuring.motion import places_of
from .reading.roster import FORGOTTEN
from .smoothing import Smoother, widened

# Lengths are shares of the span.
LEG = 0.15
HOME = 0.25
"""A unit is idle until it has been this far from where it was first seen."""
SQUAD = 0.1
"""Units this near to the end of a leg are of its squad."""
CONTACT = 0.1
STIRRED = 0.04
"""A squad that has gone less than this is waiting."""
HEADWAY = 0.3
"""The share of a leg's length by which it must near the other side to be an advance, or leave it to be a withdrawal."""
OVERDUE = 2.0
"""A leg ends where it has got to after this many times the march that it should take."""
MOST_CHAINS = 8
"""For each side."""
REMEMBERED = 4
"""Stragglers may follow this many of a chain's last legs."""
ROLES = ("Idle", "Active")
NO_CHAIN = -1


@dataclass
class _Journey:
    side: int
    lead: int
    """The row of the unit that finished the last leg."""
    index: int
    time: Time
    """When the present leg began."""
    stops: list[complex] = field(default_factory=list)
    """Where the last few legs ended."""
    waiting: bool = False


class TrackDetector(Detector):
    """Its scenes' frames have smoothed velocities, and the positions as they came."""

    def __init__(self, measures: Measures) -> None:
        self._span, self._patience = measures.span, OVERDUE * LEG * measures.span / measures.pace
        self._smoother = Smoother(measures)
        self._index, self._chains = -1, 0
        self._journeys: dict[int, _Journey] = {}
        self._roles: tuple[list[str], list[str]] = [], []
        # Each is [side, row].
        self._origin = np.zeros((2, 0), complex)
        self._began = np.zeros((2, 0), np.int64)
        self._began_at = np.zeros((2, 0), object)
        self._chain = np.zeros((2, 0), np.int64)
        self._active = np.zeros((2, 0), bool)
        self._present = np.zeros((2, 0), bool)

    def update(self, frame: Frame) -> Scene:
        self._index += 1
        self._follow(frame)
        gone = np.abs(self._smoother.places - self._origin) / self._span
        finished = self._present & (gone >= np.where(self._active, LEG, HOME))
        settled = []
        if finished.any():
            settled = [action for side in (0, 1) for action in self._finish(side, finished[side], frame.time)]
        for chain, journey in list(self._journeys.items()):
            if self._index - journey.index > self._patience:
                settled += self._halt(chain, frame.time)
        underway = [
            self._leg(chain, journey.lead, complex(self._smoother.places[journey.side, journey.lead]), frame.time, True)
            for chain, journey in self._journeys.items()
            if self._present[journey.side, journey.lead]
            and gone[journey.side, journey.lead] > STIRRED
            and journey.index != self._index
        ]
        chains = {chain: journey.side for chain, journey in self._journeys.items()}
        return Scene(self._index, self._smoothed(frame), True, self._roles_now(), settled, underway, chains)

    def _follow(self, frame: Frame) -> None:
        seen = places_of(frame.agents)
        if more := seen.shape[1] - self._origin.shape[1]:
            self._origin, self._active = widened(self._origin, more, 0), widened(self._active, more, False)
            self._began, self._began_at = widened(self._began, more, 0), widened(self._began_at, more, 0)
            self._chain = widened(self._chain, more, NO_CHAIN)
        self._present = seen == seen
        new = self._present & (widened(self._smoother.unseen, more, np.inf) if more else self._smoother.unseen).__gt__(
            FORGOTTEN
        )
        self._smoother.update(seen)
        if new.any():
            self._active[new] = False
            self._set_out(new, seen[new], NO_CHAIN, frame.time)

    def _set_out(self, units: object, origin: object, chain: int, time: Time) -> None:
        self._origin[units], self._chain[units] = origin, chain
        self._began[units], self._began_at[units] = self._index, time

    def _finish(self, side: int, finished: np.ndarray, time: Time) -> list[Action]:
        """The actions of the units that have just come a leg's length."""
        places, actions = self._smoother.places[side], []
        self._active[side] |= finished
        for chain, journey in self._journeys.items():
            if journey.side == side:
                for stop in journey.stops:
                    behind = finished & (np.abs(places - stop) < SQUAD * self._span)
                    behind &= self._origin[side] != journey.stops[-1]
                    self._set_out((side, behind), stop, chain, time)
                    finished = finished & ~behind
        while finished.any():
            row = int(finished.argmax())
            chain, origin, place = int(self._chain[side, row]), complex(self._origin[side, row]), complex(places[row])
            if chain not in self._journeys or self._journeys[chain].stops[-1] != origin:
                if sum(journey.side == side for journey in self._journeys.values()) == MOST_CHAINS:
                    leading = self._leading(side) & finished
                    self._set_out((side, finished & ~leading), places[finished & ~leading], NO_CHAIN, time)
                    finished = leading
                    continue
                chain, self._chains = self._chains, self._chains + 1
                self._journeys[chain] = _Journey(
                    side, row, int(self._began[side, row]), self._began_at[side, row], [origin]
                )
            actions.append(self._leg(chain, row, place, time))
            finished = finished & ~self._arrive(chain, row, place, time)
        return actions

    def _leading(self, side: int) -> np.ndarray:
        """Which units set out from where a chain has got to."""
        return np.isin(
            self._origin[side], [it.stops[-1] for it in self._journeys.values() if it.side == side]
        ) & np.isin(self._chain[side], list(self._journeys))

    def _arrive(self, chain: int, row: int, place: complex, time: Time) -> np.ndarray:
        """Begin a chain's next leg here, and say which units are of its squad."""
        journey = self._journeys[chain]
        side = journey.side
        squad = self._present[side] & (np.abs(self._smoother.places[side] - place) < SQUAD * self._span)
        squad &= np.abs(self._smoother.places[side] - self._origin[side]) > STIRRED * self._span
        squad |= (
            self._present[side]
            & (self._chain[side] == chain)
            & (np.abs(self._smoother.places[side] - place) < SQUAD * self._span)
        )
        squad[row] = True
        self._active[side] |= squad
        self._set_out((side, squad), place, chain, time)
        self._journeys[chain] = _Journey(side, row, self._index, time, [*journey.stops[1 - REMEMBERED :], place])
        return squad

    def _halt(self, chain: int, time: Time) -> list[Action]:
        """End an overdue leg where the squad is. A second wait, or nobody left, ends the chain."""
        journey = self._journeys[chain]
        side = journey.side
        rows = np.flatnonzero(
            self._present[side] & (self._chain[side] == chain) & (self._origin[side] == journey.stops[-1])
        )
        if len(rows):
            places = self._smoother.places[side, rows]
            row = int(rows[np.abs(places - places.mean()).argmin()])
            action = self._leg(chain, row, place := complex(self._smoother.places[side, row]), time)
            if not (journey.waiting and action.name == "wait"):
                self._arrive(chain, row, place, time)
                self._journeys[chain].waiting = action.name == "wait"
                return [action]
        del self._journeys[chain]
        return []

    def _leg(self, chain: int, row: int, place: complex, time: Time, underway: bool = False) -> Action:
        journey = self._journeys[chain]
        origin = journey.stops[-1]
        if underway and place != origin:
            place = origin + (place - origin) * LEG * self._span / abs(place - origin)
        name = "move" if underway else self._name(journey.side, origin, place)
        ends = (origin.real, origin.imag), (place.real, place.imag)
        return Action(journey.side, row + 1, ROLES[True], name, journey.time, time, *ends, None, chain, journey.index)

    def _name(self, side: int, origin: complex, place: complex) -> str:
        if (length := abs(place - origin)) < STIRRED * self._span:
            return "wait"
        others = self._smoother.places[1 - side, self._smoother.unseen[1 - side] < self._patience]
        if not len(others):
            return "travel"
        headway = (abs(others.mean() - origin) - abs(others.mean() - place)) / length
        if headway < -HEADWAY:
            return "withdraw"
        if np.abs(others - place).min() < CONTACT * self._span:
            return "close_in"
        return "advance" if headway > HEADWAY else "cross"

    def _roles_now(self) -> tuple[list[str], list[str]]:
        if (key := self._active.tobytes()) != getattr(self, "_key", None):
            self._key = key
            left, right = np.array(ROLES, object)[self._active.astype(int)].tolist()
            self._roles = left, right
        return self._roles

    def _smoothed(self, frame: Frame) -> Frame:
        agents, velocities = frame.agents.copy(), self._smoother.velocities * self._present
        agents[..., VX], agents[..., VY] = velocities.real, velocities.imag
        agents[..., HEADING] = np.degrees(np.arctan2(agents[..., VY], agents[..., VX]))
        return replace(frame, agents=agents)
