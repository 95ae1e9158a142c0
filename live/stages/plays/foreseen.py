"""Legs from the forecast, rolled forward step by step and weighed against the precedents."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ....models.action import Scene
from ....models.game import Game
from ....models.learned.calibration import Calibration
from ....models.learned.logistic import logit
from ....models.prediction.call import TOLERANCE, Leg
from ....models.prediction.forecast import Forecast, Prospect
from .chains import RECENT
from .precedents import LIVE, Precedents, Rows

SURE = 0.9
"""A leg names its agent if that agent has this share of its probability."""


class Choice(NamedTuple):
    prospect: Prospect
    named: bool
    """Whether the agent is part of what is said, and so of the prospect's probability."""


def likeliest(prospects: Sequence[Prospect]) -> Choice | None:
    """Prospects that differ only in their agent count as one, until it shows who that will be."""
    if not prospects:
        return None
    totals = Counter[tuple[str, int | None]]()
    for prospect in prospects:
        totals[prospect.kind, prospect.target] += prospect.probability  # type: ignore[assignment]
    best = max(prospects, key=lambda prospect: totals[prospect.kind, prospect.target])
    total = totals[best.kind, best.target]
    return Choice(best, True) if best.probability >= SURE * total else Choice(best._replace(probability=total), False)


def within_reach(game: Game, error: float) -> float:
    """The probability that a point with this mean error is near enough, if errors fall off exponentially."""
    spreads = 2 * TOLERANCE * game.unit / max(error, 1e-9)
    return 1 - (1 + spreads) * math.exp(-spreads)


def roughly(forecast: Forecast, kind: str, target: int | None) -> float:
    """The probability of a prospect by whoever, from what a forecast has at hand."""
    return forecast.outcomes[kind] * (1.0 if target is None else forecast.receivers.get(target, 0.0))


class Foreseen:
    """Turns the prospects of one side in one scene into legs. `recent` are its chain's forecasts, the latest last."""

    def __init__(
        self, scene: Scene, side: int, recent: Sequence[Forecast], precedents: Precedents, calibration: Calibration
    ) -> None:
        self._scene, self._side, self._recent = scene, side, recent
        self._game, self._precedents, self._calibration = precedents.game, precedents, calibration

    def first(self, choice: Choice, rows: Rows) -> Leg:
        """`rows` are the precedents' actions that are like the chain's latest."""
        precedents, (prospect, _), leg = self._precedents, choice, self._leg(choice)
        alike, here = precedents.starting(precedents.sequels(rows), leg), precedents.starting(precedents.decisive, leg)
        leg.runs = (runs := precedents.keeping(alike, leg)).tolist()
        today = [precedents.matches(some).tolist().count(LIVE) for some in (runs, alike)]
        evidence = self._forecast_evidence(prospect) | _record("precedents", len(runs), len(alike))
        evidence |= _record("from_here", len(precedents.keeping(here, leg)), len(here)) | _record("today", *today)
        evidence["steadiness"] = sum([roughly(old, prospect.kind, prospect.target) for old in self._recent]) / RECENT
        evidence["notice"] = self._recent[-1].later
        return self._weighed(leg, evidence)

    def second(self, choice: Choice, first: Leg) -> Leg:
        """Its precedents are what followed whenever the side kept the first leg."""
        precedents, leg = self._precedents, self._leg(choice)
        sequels = precedents.sequels(precedents.keeping(precedents.decisive, first))
        leg.runs = precedents.keeping(sequels, leg).tolist()
        evidence = self._forecast_evidence(choice.prospect) | _record("precedents", len(leg.runs), len(sequels))
        return self._weighed(leg, {f"second_{name}": value for name, value in evidence.items()} | {"second": 1.0})

    def _leg(self, choice: Choice) -> Leg:
        game, side, (prospect, named) = self._game, self._side, choice
        return Leg(
            self._name(prospect.kind),
            self._scene.roles[side][prospect.agent - 1],
            prospect.agent if named else None,
            prospect.target,
            game.orient(side, prospect.origin),
            game.aim if prospect.kind in game.aimless and game.aim else game.orient(side, prospect.destination),
        )

    def _forecast_evidence(self, prospect: Prospect) -> dict[str, float]:
        starts, ends = (within_reach(self._game, e) for e in (prospect.origin_error, prospect.destination_error))
        return {
            "forecast": logit(prospect.probability * starts * ends),
            "starts_near": math.log(starts),
            "ends_near": math.log(ends),
            "aimless": float(prospect.kind in self._game.aimless),
            "restart": float(bool(self._scene.setting)),
        }

    def _weighed(self, leg: Leg, evidence: dict[str, float]) -> Leg:
        leg.evidence, leg.probability = evidence, self._calibration.probability(evidence)
        return leg

    def _name(self, kind: str) -> str:
        """The likeliest action of a kind."""
        game = self._game
        likely = next((name for name in self._recent[-1].actions if game.call_kind(name) == kind), None)
        return likely or next(name for name in game.taxonomies.actions.leaves() if game.call_kind(name) == kind)


def _record(name: str, kept: int, tried: int) -> dict[str, float]:
    return {f"{name}_for": math.log1p(kept), f"{name}_against": math.log1p(tried - kept)}
