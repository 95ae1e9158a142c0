"""One side's squads, and the legs of their journeys.

A leg is a stretch of fixed length. The first unit to finish one reports it, and those around it go on from there as
its squad, so a thousand units on one road make one journey. A unit that leaves the road begins another.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....models.frame import Time
from ..measuring.measures import Measures
from ..measuring.motion import Places

# Lengths are shares of the span.
LEG = 0.15
FIRST_LEG = 0.25
"""Longer, so that units which only wander round their home make no journey."""
SQUAD = 0.1
"""Units this near to the end of a leg are of its squad."""
STIRRED = 0.04
"""A unit that has gone less than this has not set out."""
OVERDUE = 2.0
"""A leg ends where it has got to after this many times the march that it should take."""
MOST_JOURNEYS = 8
REMEMBERED = 4
"""Stragglers may follow this many of a journey's last legs."""
NONE = -1

Flags = NDArray[np.bool_]
_UNIT = np.dtype([("origin", complex), ("index", np.int64), ("time", float), ("chain", np.int64), ("active", bool)])
"""Where and when a unit's present leg began, its journey's chain, and whether it has ever been on one."""


class Stretch(NamedTuple):
    chain: int
    row: int
    origin: complex
    destination: complex
    index: int  # type: ignore[assignment]
    time: Time
    """The frame and the clock at its start."""


@dataclass
class _Journey:
    row: int
    """The unit that reported the last leg."""
    stops: list[complex]
    """Where the last few legs ended."""
    index: int
    time: Time
    lingering: bool = False


class Squads:
    """`chains` gives out the ids of journeys, and is shared by the two sides."""

    def __init__(self, measures: Measures, chains: Iterator[int]) -> None:
        self._span, self._chains = measures.span, chains
        self.patience = OVERDUE * LEG * measures.span / measures.pace
        self.journeys: dict[int, _Journey] = {}
        self.units = np.zeros(0, _UNIT)
        self._now: tuple[int, Time] = 0, 0
        self._places: Places = np.zeros(0, complex)
        self._present: Flags = np.zeros(0, bool)

    def update(self, index: int, time: Time, places: Places, present: Flags, new: Flags) -> list[Stretch]:
        """The legs that end in this frame."""
        self._now, self._places, self._present = (index, time), places, present
        if len(places) > len(self.units):
            self.units = np.concatenate([self.units, np.zeros(len(places) - len(self.units), _UNIT)])
        units = self.units
        if new.any():
            units["active"][new] = False
            self._set_out(new, places[new], NONE)
        gone, alone = np.abs(places - units["origin"]) / self._span, units["chain"] == NONE
        resting = alone & present & (gone < STIRRED)
        units["index"][resting], units["time"][resting] = index, time
        finished = present & (gone >= np.where(alone, FIRST_LEG, LEG))
        legs = list(self._finish(finished)) if finished.any() else []
        overdue = [chain for chain, journey in self.journeys.items() if index - journey.index > self.patience]
        return legs + [leg for chain in overdue for leg in self._halt(chain)]

    def underway(self) -> Iterator[Stretch]:
        """Each leg that has begun, carried on to its full length."""
        for chain, journey in self.journeys.items():
            way = complex(self._places[journey.row]) - journey.stops[-1]
            if self._present[journey.row] and abs(way) > STIRRED * self._span:
                yield self._leg(chain, journey.row, journey.stops[-1] + way * LEG * self._span / abs(way))

    def _finish(self, finished: Flags) -> Iterator[Stretch]:
        self.units["active"] |= finished
        for chain in self.journeys:
            for row in np.flatnonzero(finished & self._ahead(chain))[:1].tolist():
                yield self._leg(chain, row, complex(self._places[row]))
                finished = finished & ~self._arrive(chain, row)
        for chain in self.journeys:
            finished = finished & ~self._follow(chain, finished)
        while finished.any() and len(self.journeys) < MOST_JOURNEYS:
            row, chain = int(finished.argmax()), next(self._chains)
            origin, index, time, *_ = self.units[row].item()
            self.journeys[chain] = _Journey(row, [origin], index, time if time % 1 else int(time))
            yield self._leg(chain, row, complex(self._places[row]))
            finished = finished & ~self._arrive(chain, row)
        self._set_out(finished, self._places[finished], NONE)

    def _halt(self, chain: int) -> Iterator[Stretch]:
        """End an overdue leg where the squad is. A second short one, or nobody left, ends the journey."""
        if len(rows := np.flatnonzero(self._ahead(chain))):
            row = int(rows[np.abs(self._places[rows] - self._places[rows].mean()).argmin()])
            leg = self._leg(chain, row, complex(self._places[row]))
            short = abs(leg.destination - leg.origin) < LEG / 2 * self._span
            if not (short and self.journeys[chain].lingering):
                self._arrive(chain, row)
                self.journeys[chain].lingering = short
                yield leg
                return
        del self.journeys[chain]
        self.units["chain"][self.units["chain"] == chain] = NONE

    def _ahead(self, chain: int) -> Flags:
        """The units in sight that are on a journey's latest leg."""
        units = self.units
        return self._present & (units["chain"] == chain) & (units["origin"] == self.journeys[chain].stops[-1])

    def _near(self, place: complex) -> Flags:
        return self._present & (np.abs(self._places - place) < SQUAD * self._span)

    def _follow(self, chain: int, stragglers: Flags) -> Flags:
        """Take on those that have come to one of a journey's stops, or to its squad."""
        stops, ahead, taken = self.journeys[chain].stops, self._ahead(chain), np.zeros_like(stragglers)
        squad = [(self._places[ahead].mean(), stops[-1])] if ahead.any() else []
        for place, stop in [*zip(stops, stops, strict=True), *squad]:
            come = stragglers & self._near(place)
            self._set_out(come, stop, chain)
            taken |= come
        return taken

    def _arrive(self, chain: int, row: int) -> Flags:
        """Begin a journey's next leg where this unit is, and say which units go on from there."""
        place, units = complex(self._places[row]), self.units
        stirred = np.abs(self._places - units["origin"]) > STIRRED * self._span
        squad = self._near(place) & (stirred | (units["chain"] == chain))
        units["active"] |= squad
        self._set_out(squad, place, chain)
        self.journeys[chain] = _Journey(row, [*self.journeys[chain].stops[1 - REMEMBERED :], place], *self._now)
        return squad

    def _set_out(self, which: Flags, origin: complex | Places, chain: int) -> None:
        for field, value in zip(("origin", "index", "time", "chain"), (origin, *self._now, chain), strict=True):
            self.units[field][which] = value

    def _leg(self, chain: int, row: int, destination: complex) -> Stretch:
        journey = self.journeys[chain]
        return Stretch(chain, row, journey.stops[-1], destination, journey.index, journey.time)
