"""The calls that could be made for a chain, each with the evidence for it."""

import math
from dataclasses import dataclass

from ....models.action import Scene
from ....models.learned.rule import Rule, Verdict
from ..board import Board
from .chains import Chain
from .odds import Evidence, Odds, logit
from .prefixes import Link, Prefix, Repertoire
from .promises import TOLERANCE, Outlook, Promise

WORTH_WEIGHING = 0.2
"""A promise that the forecast gives less chance than this is not looked into."""
OWN_PROMISES = 3
"""Without a forecast, how many of the likeliest prefixes put their own next step forward."""


@dataclass(slots=True)
class Candidate:
    chain: Chain
    prefix: Prefix
    links: list[Link]
    """The actions that took the prefix's steps."""
    promise: Promise
    """The next decisive step, moved to where the forecast expects it, but never further than the play's level."""
    notice: float
    """The chance that the call, if it comes true, gives good warning."""
    evidence: Evidence
    rule: Rule | None = None


class Weigher:
    """Gathers what `odds` asks for about one chain in one scene."""

    def __init__(self, board: Board, odds: Odds, repertoire: Repertoire, scene: Scene, chain: Chain) -> None:
        self._board, self._game = board, board.game
        self._repertoire, self._scene, self._chain = repertoire, scene, chain
        self._use_rules = board.model != "visual"
        forecast = board.forecasts[chain.side]
        usable = forecast and forecast.outcomes and odds.uses("forecast")
        self._outlook = Outlook(board.game, chain.side, forecast) if forecast and usable else None
        self._matches = chain.prefixes(repertoire, board.model == "rules")
        self._situation: int | None = None

    def candidates(self) -> list[Candidate]:
        """For each promise, the likeliest play that ends with it, and the likeliest that goes on from it."""
        candidates = []
        for promise in self._promises():
            chosen, votes, rivals = self._repertoire.poll(self._matches, promise)
            for place, support, gap in chosen.tolist():
                if place >= 0:
                    row = self._matches[int(place)]
                    prefix = self._repertoire.prefixes[row["index"]]
                    evidence = {
                        "prefix_rate": logit(prefix.rate),
                        "prefix_votes": math.log1p(votes),
                        "prefix_rivals": math.log1p(rivals),
                        "prefix_distance": float(row["distance"]),
                        "prefix_gap": gap / TOLERANCE,
                    }
                    if len(prefix.keys) > 1:
                        evidence["prefix_keys_support"] = math.log1p(support)
                        evidence["prefix_keys_votes"] = math.log1p(votes)
                        evidence["prefix_keys_gap"] = gap / TOLERANCE
                    candidates.append(self._weigh(prefix, promise, evidence))
        return candidates

    def _weigh(self, prefix: Prefix, promise: Promise, evidence: Evidence) -> Candidate:
        chain = self._chain
        links = chain.links[-prefix.done :]
        evidence |= self.prospects(promise, len(prefix.keys), prefix.rate)
        evidence["prefix_ahead"] = float(prefix.ahead)
        evidence["prefix_early"] = float(bool(chain.underway and self._game.call_kind(chain.underway.action.name)))
        evidence["prefix_restart"] = float(bool(self._scene.setting))
        pair = {(chain.side, promise.agent), (chain.side, promise.target)}
        evidence["groups_together"] = float(any(pair.issubset(group.members) for group in self._board.groups))
        notice = self._outlook.later if self._outlook and len(prefix.keys) == 1 else 1.0
        candidate = Candidate(chain, prefix, links, promise, notice, evidence)
        if self._use_rules:
            self._add_rules(candidate)
        return candidate

    def prospects(self, promise: Promise, keys: int, rate: float) -> Evidence:
        """The evidence that changes as a call advances. `keys` decisive steps remain, the first of them `promise`."""
        evidence = {
            "prefix_keys": keys - 1.0,
            "prefix_keys_rate": (keys > 1) * logit(rate),
            "prefix_aimless": float(promise.kind in self._game.aimless),
        }
        if self._outlook:
            kind, start, end = self._outlook.chances(promise)
            evidence |= {
                "forecast_all": logit(kind * start * end),
                "forecast_kind": logit(kind),
                "forecast_start": logit(start),
                "forecast_end": logit(end),
                "forecast_later": self._outlook.later,
                "forecast_keys": (keys > 1) * logit(kind * start * end),
            }
        return evidence

    def _promises(self) -> list[Promise]:
        if not len(self._matches):
            return []
        if outlook := self._outlook:
            return [one for one in outlook.promises() if math.prod(outlook.chances(one)) >= WORTH_WEIGHING]
        likeliest = self._matches["index"][(-self._matches["rate"]).argsort(kind="stable")[:OWN_PROMISES]]
        keys = [self._repertoire.prefixes[index].key for index in likeliest]
        return [Promise(self._game.call_kind(key.usual_action), key.origin, key.destination) for key in keys]

    def _add_rules(self, candidate: Candidate) -> None:
        """The next step's rules judge the present scene. Those of the steps taken judge the scenes at their starts."""
        repertoire, steps = self._repertoire, candidate.prefix.play.steps
        if self._situation is None:
            self._situation = repertoire.rulebook.situation(self._game.facts(self._scene, self._chain.side))
        situations = [*map(repertoire.situation, candidate.links), self._situation]
        verdicts: list[Verdict] = list(map(repertoire.rulebook.judge, steps, situations))
        *taken, following = verdicts
        candidate.evidence |= {
            "rules_next": logit(following.probability) if steps[len(taken)].rules else 0.0,
            "rules_next_fired": float(bool(following.fired)),
            "rules_taken_fired": sum(bool(verdict.fired) for verdict in taken) / len(taken),
        }
        candidate.rule = next((verdict.fired[0] for verdict in reversed(verdicts) if verdict.fired), None)
