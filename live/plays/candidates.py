"""The calls that could be made for a chain, each with the evidence for it."""

import math
from dataclasses import dataclass

from ...models.action import Scene
from ...models.rule import Rule, Verdict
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
    prefix: Prefix
    links: list[Link]
    """The actions that took the prefix's steps."""
    promise: Promise
    """The next decisive step, moved to where the forecast expects it, but never further than the play's level."""
    early: bool
    """Whether a decisive action is under way, so that the promised one is some way off."""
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
            agreeing = [match for match in self._matches if self._agrees(match[0], promise)]
            for goes_on in (False, True):
                if alike := [match for match in agreeing if (match[0].keys > 1) == goes_on]:
                    prefix, distance = max(alike, key=lambda match: (match[0].rate, match[0].done))
                    candidates.append(self._weigh(prefix, promise, distance))
        return candidates

    def _weigh(self, prefix: Prefix, promise: Promise, distance: float) -> Candidate:
        links, underway = self._chain.links[-prefix.done :], self._chain.underway
        early = bool(underway and self._game.call_kind(underway.action.name))
        gaps = [
            (other, promise.miss(self._game, other.key.origin, other.key.destination)) for other, _ in self._matches
        ]
        votes = sum([other.play.strong for other, gap in gaps if other.kind == promise.kind and gap <= TOLERANCE])
        evidence = {
            "prefix_rate": logit(prefix.rate),
            "prefix_votes": math.log1p(votes),
            "prefix_rivals": math.log1p(sum([other.play.strong for other, _ in gaps]) - votes),
            "prefix_distance": distance,
            "prefix_gap": promise.miss(self._game, prefix.key.origin, prefix.key.destination) / TOLERANCE,
            "prefix_ahead": float(prefix.ahead),
            "prefix_early": float(early),
        } | self.prospects(promise, prefix.keys, prefix.rate)
        candidate = Candidate(prefix, links, promise, early, evidence)
        if self._use_rules:
            self._add_rules(candidate)
        pair = {(self._chain.side, promise.agent), (self._chain.side, promise.target)}
        evidence["groups_together"] = float(any(pair.issubset(group.members) for group in self._board.groups))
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
                "forecast_keys": (keys > 1) * logit(kind * start * end),
            }
        return evidence

    def _promises(self) -> list[Promise]:
        if not self._matches:
            return []
        if outlook := self._outlook:
            return [one for one in outlook.promises() if math.prod(outlook.chances(one)) >= WORTH_WEIGHING]
        likeliest = sorted((prefix for prefix, _ in self._matches), key=lambda prefix: -prefix.rate)[:OWN_PROMISES]
        return [Promise(prefix.kind, prefix.key.origin, prefix.key.destination) for prefix in likeliest]

    def _agrees(self, prefix: Prefix, promise: Promise) -> bool:
        key = prefix.key
        return (
            prefix.kind == promise.kind and promise.miss(self._game, key.origin, key.destination) <= prefix.play.level
        )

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
