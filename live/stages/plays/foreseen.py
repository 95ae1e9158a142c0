"""Legs from the forecast, rolled forward step by step and weighed against the precedents."""

import math
from collections import Counter

from ....models.action import Scene
from ....models.call import TOLERANCE, Leg
from ....models.forecast import Forecast, Prospect
from ....models.game import Game
from ....models.learned.calibration import Calibration
from ....models.learned.logistic import logit
from .precedents import LIVE, Precedents, Rows


def likeliest(prospects: list[Prospect], whoever: bool) -> Prospect | None:
    """With `whoever`, the prospects that differ only in their agent count as one."""
    if not (whoever and prospects):
        return next(iter(prospects), None)
    totals = Counter[tuple[str, int | None]]()
    for prospect in prospects:
        totals[prospect.kind, prospect.target] += prospect.probability  # type: ignore[assignment]
    best = max(prospects, key=lambda prospect: totals[prospect.kind, prospect.target])
    return best._replace(probability=totals[best.kind, best.target])


def within_reach(game: Game, error: float) -> float:
    """The probability that a point with this mean error is near enough, if errors fall off exponentially."""
    spreads = 2 * TOLERANCE * game.unit / max(error, 1e-9)
    return 1 - (1 + spreads) * math.exp(-spreads)


class Foreseen:
    """Turns the prospects of one side in one scene into legs."""

    def __init__(
        self, scene: Scene, side: int, forecast: Forecast, precedents: Precedents, calibration: Calibration
    ) -> None:
        self._scene, self._side, self._forecast = scene, side, forecast
        self._game, self._precedents, self._calibration = precedents.game, precedents, calibration

    def leg(self, prospect: Prospect, rows: Rows, before: Leg | None = None) -> Leg:
        """`rows` are the precedents' actions that are like the one before it."""
        game, side, precedents = self._game, self._side, self._precedents
        restart = bool(self._scene.setting) and not before
        aimless = prospect.kind in game.aimless
        leg = Leg(
            self._name(prospect.kind),
            self._scene.roles[side][prospect.agent - 1],
            None if restart else prospect.agent,
            prospect.target,
            game.orient(side, prospect.origin),
            game.aim if aimless and game.aim else game.orient(side, prospect.destination),
        )
        alike = precedents.starting(precedents.sequels(rows), leg)
        leg.runs = (runs := precedents.keeping(alike, leg)).tolist()
        starts, ends = within_reach(game, prospect.origin_error), within_reach(game, prospect.destination_error)
        for_it, against = math.log1p(len(runs)), math.log1p(len(alike) - len(runs))
        today = [precedents.matches(some).tolist().count(LIVE) for some in (runs, alike)]
        leg.evidence = {
            "forecast": logit(prospect.probability * starts * ends),
            "starts_near": math.log(starts),
            "ends_near": math.log(ends),
            "notice": 0.0 if before else self._forecast.later,
            "aimless": float(aimless),
            "restart": float(restart),
            "later_step": float(before is not None),
            "precedents_for": for_it,
            "precedents_against": against,
            "precedents_at_restart": bool(self._scene.setting) * (for_it - against),
            "precedents_today": math.log1p(today[0]) - math.log1p(today[1] - today[0]),
        }
        leg.probability = self._calibration.probability(leg.evidence)
        return leg

    def _name(self, kind: str) -> str:
        """The likeliest action of a kind."""
        game = self._game
        likely = next((name for name in self._forecast.actions if game.call_kind(name) == kind), None)
        return likely or next(name for name in game.taxonomies.actions.leaves() if game.call_kind(name) == kind)
