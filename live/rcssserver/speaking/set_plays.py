"""Advice for the opponents' restarts, and what saying it now would be worth."""

from collections import Counter

from ....games.soccer import pitch
from ....models.frame import VX, VY, Frame
from ....models.message import SIDES, Message
from ..advice import Advice, legal_place
from ..hearing.protocol import RESTARTS, without_side
from .budget import URGENT
from .marking import markers, outfield, own_view, players
from .waits import Waits

LISTED = 3
LEAST_CHANCE = 0.05
SET_PLAY_CYCLES = 100
NEWEST = 0.5
"""The weight of the newest forecast in a running mean. One alone flickers, and each revision sends markers running."""
GOAL_SIDE = 1.5
"""Metres from the opponent towards our goal at which his marker stands."""
OUR_GOAL = complex(-pitch.HALF_LENGTH, 0)
DRIFT = 5.0
"""Metres. Once the likeliest receiver's marker should stand this far from where he was sent, he is out of place."""
DRIFT_WORTH = 0.3
"""What putting him right is worth, beside naming the right receiver."""


class SetPlays:
    """Advice is worth what it adds to the chance of having named the receiver, if the kick comes soon.

    The first advice of a restart is always urgent, since even a team that waits will take a quick one now and then.
    """

    def __init__(self, side: int) -> None:
        """`side` is the one that is coached."""
        self.waits = Waits()
        self._ours, self._theirs = side, 1 - side
        self._kind = ""
        """The restart of theirs that waits to be taken."""
        self._age = 0
        self._told: Advice | None = None
        self._probabilities: dict[int, float] = {}
        """Of each receiver, as a running mean over this restart."""

    def follow(self, frame: Frame) -> None:
        """Call it with every frame."""
        kind = without_side(frame.mode)
        theirs = kind in RESTARTS and frame.mode.endswith(SIDES[self._theirs])
        rolling = frame.objects[0, VX] or frame.objects[0, VY]
        kind = kind if theirs and not rolling else ""
        if kind != self._kind:
            if self._kind and rolling:
                self.waits.seen.append((self._kind, self._age))
            self._kind, self._age, self._told, self._probabilities = kind, 0, None, {}
        self._age += 1

    def said(self, advice: Advice) -> None:
        self._told = advice

    def advise(self, frame: Frame, forecast: Message, backs: set[int]) -> tuple[Advice, float] | None:
        """The advice as of this frame, and its worth. None unless a restart of theirs waits."""
        taker = forecast["agent"]
        if not self._kind or taker is None:
            return None
        opponents = players(frame, self._theirs, self._ours)
        newest = {number: forecast.get("receivers", {}).get(str(number), 0.0) for number in opponents}
        self._probabilities = {n: NEWEST * p + (1 - NEWEST) * self._probabilities.get(n, p) for n, p in newest.items()}
        chances = {number: p for number, p in self._probabilities.items() if number != taker}
        likeliest = [n for n, p in Counter(chances).most_common(LISTED) if p >= LEAST_CHANCE]
        if not likeliest:
            return None
        duties = {number: self._duty(frame, opponents[number]) for number in likeliest}
        advice = Advice(SET_PLAY_CYCLES, markers(outfield(frame, self._ours), backs, duties), taker=taker)
        advice.receivers = [(number, round(100 * chances[number])) for number in likeliest]
        advice.places = [(ours, round(duties[n].real), round(duties[n].imag)) for ours, n in advice.marks]
        if forecast.get("to"):
            target = own_view(self._ours, forecast["to"])
            advice.target = round(target.real), round(target.imag)
        if forecast.get("danger") is not None:
            advice.danger = round(100 * forecast["danger"])
        soon = self.waits.soon(self._kind, self._age)
        return advice, soon * _gain(advice, self._told, chances) if self._told else max(soon, URGENT)

    def _duty(self, frame: Frame, opponent: complex) -> complex:
        """Goal-side of the opponent, or as near to that as the referee allows."""
        ball, way = own_view(self._ours, frame.objects[0]), OUR_GOAL - opponent
        place = opponent + GOAL_SIDE * way / max(abs(way), GOAL_SIDE)
        x = min(place.real, -1.0) if self._kind == "kick_off" else place.real
        in_their_box = ball.real > pitch.HALF_LENGTH - pitch.BOX_LENGTH and abs(ball.imag) < pitch.BOX_HALF_WIDTH
        return complex(*legal_place((x, place.imag), (ball.real, ball.imag), goal_kick=in_their_box))


def _gain(advice: Advice, told: Advice, chances: dict[int, float]) -> float:
    best, named = advice.receivers[0][0], told.receivers[0][0]
    if best != named:
        return chances[best] - chances.get(named, 0.0)
    drifts = (complex(*new[1:]) - complex(*old[1:]) for new, old in zip(advice.places, told.places, strict=False))
    return DRIFT_WORTH * chances[best] * (abs(next(drifts, 0)) > DRIFT)
