"""What a defender of the `passes` map makes of playtell's messages about Red."""

from collections import Counter
from collections.abc import Mapping

from ...models.learned.plan import UNKNOWN
from ...models.message import SIDES, Message
from .layout import PASSES_X, RED

Shares = tuple[float, ...]
"""Of a force, at the west, the centre and the east pass."""

THRUST_SHARES: dict[str, Shares] = {"left": (1, 0, 0), "centre": (0, 1, 0), "right": (0, 0, 1), "both": (0.5, 0, 0.5)}
PLAN_THRUSTS = {"frontal": "centre", "ambush": "centre", "left_flank": "left", "right_flank": "right", "pincer": "both"}
"""The plans whose name says where they strike. A feint may go either way."""
UNSEEN = 0.5
"""A plan counts as having been met this often before it ever has."""


class Prior:
    """How often an opponent has used each plan: `met`, to begin with. Labelled plans start even in a recognizer.

    >>> prior = Prior({"pincer": 4})
    >>> prior.weigh({"frontal": 0.4, "pincer": 0.4, "unknown": 0.2})
    {'frontal': 0.08, 'pincer': 0.72, 'unknown': 0.2}
    """

    def __init__(self, met: Mapping[str, float] | None = None) -> None:
        self.met = dict(met or {})

    def learn(self, plans: Mapping[str, float]) -> None:
        """Take the probabilities that playtell gave at the end of a battle."""
        for plan, probability in plans.items():
            self.met[plan] = self.met.get(plan, 0) + probability

    def weigh(self, plans: Mapping[str, float]) -> dict[str, float]:
        """Bayes' rule among the named plans. The probability of `unknown` stays."""
        weights = {plan: p * (self.met.get(plan, 0) + UNSEEN) for plan, p in plans.items() if plan != UNKNOWN}
        scale = (1 - plans.get(UNKNOWN, 0)) / (sum(weights.values()) or 1)
        return {plan: round(weights[plan] * scale, 4) if plan in weights else p for plan, p in plans.items()}


class Foresight:
    """Keeps the latest `plans` and `routes`. Without `routes` messages it makes do with the `thrust`."""

    def __init__(self, prior: Prior) -> None:
        self.plans: Mapping[str, float] = {}
        self._prior = prior
        self._thrust = ""
        self._groups: list[Message] = []

    def hear(self, message: Message) -> None:
        if message["type"] in ("strategy", "routes") and message["side"] == SIDES[RED]:
            self.plans = message["plans"]
            if message["type"] == "routes":
                self._groups = message["groups"]
            else:
                self._thrust = message["tendencies"].get("thrust", "")

    def blows(self) -> dict[Shares, float]:
        """The probability of each way in which Red may divide between the passes. What is unknown is left out."""
        blows: dict[Shares, float] = {}
        for plan, probability in self._prior.weigh(self.plans).items():
            shares = THRUST_SHARES[PLAN_THRUSTS[plan]] if plan in PLAN_THRUSTS else plan != UNKNOWN and self._routed()
            if shares:
                blows[shares] = blows.get(shares, 0) + probability
        return blows

    def _routed(self) -> Shares | None:
        """Each group counts at the pass that is nearest to the end of its route."""
        tanks: Counter[float] = Counter()
        for group in self._groups:
            tanks[min(PASSES_X, key=lambda x: abs(x - group["route"][-1][1]))] += len(group["members"])
        return tuple(tanks[x] / tanks.total() for x in PASSES_X) if tanks else THRUST_SHARES.get(self._thrust)
