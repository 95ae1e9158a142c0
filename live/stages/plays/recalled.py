"""Legs from precedents alone, for a game whose forecast has no prospects."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ....models.action import Action
from ....models.frame import Point
from ....models.game import Game
from ....models.learned.calibration import Calibration
from ....models.learned.logistic import logit
from ....models.prediction.call import TOLERANCE, Leg
from .choice import STEPS
from .precedents import PREFIX, Precedents, Rows

TRIED = 12
"""How many of the latest precedents put their own sequel forward."""
DOUBT = 2
"""So many imagined precedents went another way, which keeps a short record from being taken for a law."""


def has_shown_enough(game: Game, links: Sequence[Action]) -> bool:
    """Every course begins alike, so a chain says nothing until it has gone somewhere, or on for some steps."""
    moved = len(links) >= PREFIX and math.dist(links[0].origin, links[-1].origin) > TOLERANCE * game.unit
    return moved or len(links) > 2 * PREFIX


def recalled(precedents: Precedents, rows: Rows, calibration: Calibration) -> Iterator[list[Leg]]:
    """For each of the next decisive steps after these actions, the legs that lead to it and then its own."""
    for step in range(STEPS):
        if not (way := _usual_way(precedents, rows, calibration, step > 0)):
            return
        yield way
        rows = np.unique(way[-1].runs)


def _usual_way(precedents: Precedents, rows: Rows, calibration: Calibration, later: bool) -> list[Leg]:
    """The way to the decisive action that most often followed these, which comes last. Empty unless it recurred."""
    game, sequels = precedents.game, precedents.sequels(rows)
    if len(sequels) < 2:
        return []
    tried = {row: _anyones(game, precedents.actions[row]) for row in sequels[-TRIED:].tolist()}
    typical = max(tried, key=lambda row: len(precedents.keeping(sequels, tried[row])))
    leg = tried[typical]
    leg.origin, leg.destination = precedents.centre(precedents.keeping(sequels, leg))
    leg.runs = (runs := precedents.keeping(sequels, leg)).tolist()
    if len(set(leg.runs)) < 2:
        return []
    first = int(rows[rows < typical].max()) + 1
    leg.evidence = {
        "share": logit(len(runs) / (len(rows) + DOUBT)),
        "matches": math.log(len(set(precedents.matches(runs).tolist()))),
        "later_step": float(later),
        "steps_before": math.log1p(typical - first),
    }
    leg.probability = calibration.probability(leg.evidence)
    return [*(_anyones(game, action) for action in precedents.actions[first:typical]), leg]


def route_of(links: Sequence[Action], legs: Sequence[Leg]) -> list[Point]:
    return [links[-1].origin, *(point for leg in legs for point in (leg.origin, leg.destination))]


def _anyones(game: Game, action: Action) -> Leg:
    """Who will do it is left open, but not who takes over."""
    target = action.target if game.is_pass(action.name) else None
    return Leg(action.name, action.role, None, target, action.origin, action.destination)
