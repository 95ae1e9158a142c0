"""The legs that could be called for a chain, each with its probability."""

from collections.abc import Iterator

import msgspec

from ....models.action import Scene
from ....models.learned.calibration import SECTION, UNFITTED, Calibration, load_calibration
from ....models.learned.plan import UNKNOWN
from ....models.prediction.call import Leg
from ....models.prediction.forecast import Forecast
from ..board import Board
from .chains import Chain, Chains
from .choice import THRESHOLD, WARNING
from .foreseen import Choice, Foreseen, likeliest, roughly
from .recalled import has_shown_enough, recalled

WORTH_WEIGHING = 0.8
"""A prospect that is less likely than this share of the threshold is not looked into."""
RESTART_PACE = 4
"""While a restart is awaited, little changes, and one frame in so many is looked into."""
UNHEARD_OF = 0.5
"""Precedents alone call nothing while it is this likely that the side follows a plan which they never saw."""


class Proposer:
    def __init__(self, board: Board, chains: Chains, calibration: Calibration | None) -> None:
        self.threshold = board.threshold or THRESHOLD
        self._board, self._game, self._chains = board, board.game, chains
        common = calibration or (board.game.calibration and load_calibration(board.game.calibration))
        self._calibrations = {id(None): (common.for_strangers or common) if common else UNFITTED} | {
            id(book): common or msgspec.convert(book.sections.get(SECTION), Calibration | None) or UNFITTED
            for book in board.library
        }

    def calibration(self, side: int) -> Calibration:
        return self._calibrations[id(self._board.playbook(side))]

    def ways(self, scene: Scene, chain: Chain) -> Iterator[list[Leg]]:
        """For each of the chain's next decisive steps in turn, the legs that lead to it and then the step."""
        forecast = self._board.forecasts[chain.side]
        if forecast and forecast.prospects:
            yield from ([leg] for leg in self._foreseen(scene, chain, forecast))
        elif not chain.matched and has_shown_enough(self._game, links := self._chains.links(chain)):
            precedents, rows = self._chains.match(chain, links)
            if self._board.plans[chain.side].get(UNKNOWN, 0.0) < UNHEARD_OF:
                yield from recalled(precedents, rows, self.calibration(chain.side))

    def _foreseen(self, scene: Scene, chain: Chain, forecast: Forecast) -> Iterator[Leg]:
        assert forecast.prospects
        stale = len(chain.forecasts) > 1 and chain.forecasts[-2] is forecast
        if scene.index % RESTART_PACE if scene.setting else stale:
            return
        least, (handover, attempt, _) = WORTH_WEIGHING * self.threshold, forecast.outcomes
        if max(roughly(forecast, handover, forecast.receiver), roughly(forecast, attempt, None)) < least:
            return
        first = likeliest(forecast.prospects(None))
        if not first or first.prospect.probability < least:
            return
        second = None if (in_time := self.is_in_time(scene, chain)) else _sequel(forecast, first, least)
        if not (in_time or second) or not (links := self._chains.links(chain)):
            return
        precedents, rows = self._chains.match(chain, links)
        foreseen = Foreseen(scene, chain.side, chain.forecasts, precedents, self.calibration(chain.side))
        yield (leg := foreseen.first(first, rows))
        if leg.probability >= self.threshold and (second := second or _sequel(forecast, first, least)):
            yield foreseen.second(second, leg)

    def is_in_time(self, scene: Scene, chain: Chain) -> bool:
        forecast = self._board.forecasts[chain.side]
        return bool(scene.setting or not (forecast and forecast.prospects) or forecast.later >= WARNING)


def _sequel(forecast: Forecast, first: Choice, least: float) -> Choice | None:
    assert forecast.prospects
    second = likeliest(forecast.prospects(first.prospect))
    return second if second and second.prospect.probability >= least else None
