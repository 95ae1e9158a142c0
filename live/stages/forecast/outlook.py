"""From a network's outputs for one side in one frame to forecasts, prospects, plans and courses."""

import math
from collections.abc import Sequence

import numpy as np

from ....models.frame import Floats, Frame, Point
from ....models.grouping import Courses
from ....models.learned.forecast_model import Forecasting, View, heads
from ....models.learned.forecast_model.heads import AHEAD, ATTEMPT, HANDOVER
from ....models.learned.logistic import logistic, softmax
from ....models.prediction.forecast import Forecast, Prospect

LEAST, LISTED = 0.005, 3
"""Beyond the first LISTED, choices less likely than LEAST are left out."""
LEAST_PROSPECT = 0.02
PARTS = 10_000
"""Probabilities are rounded to one part in so many."""
ROUTE_SCALES = (heads.PACE * np.array(AHEAD, np.float32))[:, None]


class Outlook:
    """`each` and `whole` are the outputs, and `unit` is the game's. Only `forecast` is needed on most frames."""

    def __init__(self, forecasting: Forecasting, unit: float, view: View, each: Floats, whole: Floats) -> None:
        self._forecasting, self._unit, self._view, self._each, self._whole = forecasting, unit, view, each, whole
        self._actions, self._plans = heads.choices(len(forecasting.actions))
        self._outcomes = _shares(whole[heads.OUTCOME].tolist())

    def forecast(self) -> Forecast:
        whole, numbers = self._whole.tolist(), range(1, len(self._each) + 1)
        actors, givers, receivers = self._each[:, heads.ACTOR : heads.RECEIVER + 1].T.tolist()
        giver, receiving = givers.index(max(givers)), _ranked(numbers, receivers)
        return Forecast(
            agent=actors.index(max(actors)) + 1,
            actions=_ranked(self._forecasting.actions, whole[self._actions]),
            origin=self._place(giver, heads.ORIGIN)[0],
            destination=self._place(next(iter(receiving)) - 1, heads.DESTINATION)[0],
            receivers=receiving,
            danger=round(logistic(whole[heads.DANGER]) * PARTS) / PARTS,
            passer=giver + 1,
            outcomes=dict(zip((*self._forecasting.kinds, "neither"), self._outcomes, strict=True)),
            later=logistic(whole[heads.LATER]),
            prospects=self.prospects,
        )

    def prospects(self, after: Prospect | None = None) -> list[Prospect]:
        """See `Forecast.prospects`."""
        each, rows = self._each, len(self._each)
        if after is None:
            origin, destination = heads.ORIGIN, heads.DESTINATION
            logits = each[:, heads.TARGET] + each[:, heads.TARGET_GIVES] @ each[:, heads.TARGET_TAKES].T
            logits.flat[:: rows + 1] = heads.BARRED
            table = self._outcomes[HANDOVER] * softmax(each[:, heads.GIVER])[:, None] * softmax(logits)
            table.flat[:: rows + 1] = self._outcomes[ATTEMPT] * softmax(each[:, heads.ATTEMPTER])
        elif after.target is None:
            return []
        else:
            origin, destination, row = heads.SEQUEL_ORIGIN, heads.SEQUEL_DESTINATION, after.target - 1
            logits = each[:, heads.SEQUEL] + each[:, heads.SEQUEL_TAKES] @ each[row, heads.SEQUEL_GIVES]
            logits[row], neither = each[row, heads.SEQUEL_ENDS]
            table = np.zeros((rows, rows))
            table[row] = softmax(np.append(logits, neither))[:-1]
        # The table is [agent, target], with the attempts on its diagonal.
        prospects, (handover, attempt) = [], self._forecasting.kinds
        for cell in np.flatnonzero(table >= LEAST_PROSPECT).tolist():
            (agent, target), probability = divmod(cell, rows), table.item(cell)
            start = self._place(agent, origin)
            if agent == target:
                prospects.append(Prospect(attempt, agent + 1, None, probability, *start, start[0], 0.0))
            else:
                end = self._place(target, destination)
                prospects.append(Prospect(handover, agent + 1, target + 1, probability, *start, *end))
        return sorted(prospects, key=lambda prospect: -prospect.probability)

    def plans(self) -> dict[str, float]:
        return dict(zip(self._forecasting.plans, _shares(self._whole[self._plans].tolist()), strict=True))

    def courses(self, frame: Frame, side: int) -> Courses:
        """`frame` is the one that was read. The game's first object comes after the agents until they are parted."""
        offsets = np.concatenate([self._each[:, heads.ROUTE], self._whole[None, heads.OBJECT_ROUTE]])
        places = np.concatenate([frame.agents[side, :, :2], frame.objects[:1, :2]])[:, None].repeat(len(AHEAD) + 1, 1)
        places[:, 1:] += offsets.reshape(len(places), -1, 2) * (self._unit * ROUTE_SCALES * self._view.axes)
        places[:-1][~self._view.present] = np.nan
        return Courses((0, *AHEAD), places[:-1], places[-1:])

    def _place(self, row: int, head: slice) -> tuple[Point, float]:
        """A point and its mean error."""
        (x, y), (dx, dy, log_error) = self._view.places[row].tolist(), self._each[row, head].tolist()
        reach, (along, across) = heads.REACH * self._unit, self._view.axes
        return (x + reach * along * dx, y + reach * across * dy), reach * math.exp(log_error)


def _shares(logits: list[float]) -> list[float]:
    """`softmax` for a short list, which Python does sooner than numpy."""
    top = max(logits)
    weights = [math.exp(logit - top) for logit in logits]
    total = sum(weights)
    return [weight / total for weight in weights]


def _ranked[Name](names: Sequence[Name], logits: list[float]) -> dict[Name, float]:
    """The likelier choices with their probabilities, likeliest first."""
    ranked: dict[Name, float] = {}
    shares = _shares(logits)
    for at in sorted(range(len(names)), key=shares.__getitem__, reverse=True):
        share = shares[at]
        if not share or (share < LEAST and len(ranked) >= LISTED):
            break
        ranked[names[at]] = round(share * PARTS) / PARTS
    return ranked
