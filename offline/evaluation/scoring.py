"""The figures of forecasts and calls, pooled over matches."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high
from typing import Any

from ...models.action import Action
from ...models.frame import PRESENT, Match, Time
from ...models.game import Game, own_view
from ...models.message import SIDES, Message
from ...models.prediction.call import Leg
from ...models.prediction.reference import Reference
from .judging import at_restart, detected, finish, foretold
from .reliability import average_precision, calibration_error, reliability

EARLY = 3
FRESH = 5
"""The ticks for which a forecast stands."""
TRIED = 40
"""How many of a side's earlier actions are tried as its commonest step."""
KINDS_OF_CALL = ("play", "open_play", "restart_play", "long_play")


class Score:
    """Gathers the verdicts on one side's messages. Those of several sides and matches are pooled with `add`."""

    def __init__(self) -> None:
        self.seen: dict[str, list[Any]] = defaultdict(list)

    def add(self, other: Score) -> None:
        for name, values in other.seen.items():
            self.seen[name] += values

    def judge_calls(self, game: Game, messages: Sequence[Message], reference: Reference | None) -> None:
        """With no reference, the stream's own verdicts are taken. An undecided call counts for nothing."""
        plays = [message for message in messages if message["type"] == "play"]
        endings = {message["run"]: message for message in plays}
        begun = {(message["run"], len(message["done"])): message["time"] for message in reversed(plays)}
        self.seen["sides"].append(True)
        for call in plays:
            if call["state"] != "announced" or (end := endings[call["run"]])["state"] == "undecided":
                continue
            if reference:
                last, restart = finish(game, call, reference), at_restart(call["time"], reference)
                time = last and last.start
            else:
                time = begun[end["run"], len(end["done"])] if end["state"] == "completed" else None
                restart = call["done"][-1]["action"] == game.set_up
            for kind in ["play", "restart_play" if restart else "open_play"] + ["long_play"] * (
                len(foretold(game, call)) > 1
            ):
                self.seen[kind].append((call["probability"], time is not None))
                self.seen[f"{kind}_lead"] += [] if time is None else [time - call["time"]]

    def judge_habits(self, game: Game, earlier: Sequence[Action], actions: Sequence[Action]) -> None:
        """The baseline of calls: always expecting the commonest of the `earlier` actions, which are in own view."""
        known = [action for action in earlier if not action.beside and game.call_kind(action.name)]
        sample = known[:: len(known) // TRIED**2 + 1]
        legs = [Leg.of(action._replace(agent=None)) for action in sample[:: len(sample) // TRIED + 1]]  # type: ignore[arg-type]
        if usual := max(legs, key=lambda leg: sum(leg.is_kept_by(game, action) for action in sample), default=None):
            self.seen["commonest_step"] += [usual.is_kept_by(game, own_view(game, action)) for action in actions]

    def judge_actions(self, messages: Sequence[Message], earlier: Sequence[Action], links: Sequence[Action]) -> None:
        forecasts, counts = _forecasts(messages), Counter(action.name for action in earlier if not action.beside)
        for action in links:
            likeliest = next(iter(forecasts.get(action.start, {}).get("actions", ())), "")
            self.seen["action_top1"].append(likeliest == action.name)
            self.seen["commonest_action_top1"].append(counts[action.name] == max(counts.values(), default=None))

    def judge_receivers(
        self, match: Match, messages: Sequence[Message], earlier: Sequence[Action], handovers: Sequence[Action]
    ) -> None:
        forecasts, habits = _forecasts(messages), Counter((action.agent, action.target) for action in earlier)
        for action in handovers:
            now, before = (_standing(forecasts, action.start - lead).get("receivers", {}) for lead in (0, EARLY))
            ranked, target = sorted(now, key=now.get, reverse=True), str(action.target)
            self.seen["receiver"] += [(now[first], first == target) for first in ranked[:1]]
            self.seen["receiver_top1"].append(target in ranked[:1])
            self.seen["receiver_top3"].append(target in ranked[:3])
            self.seen["receiver_top1_3_early"].append(max(before, key=before.get, default=None) == target)
            team = match.agents[action.index, action.side].tolist()
            gaps = {row + 1: math.dist(agent[:2], action.origin) for row, agent in enumerate(team) if agent[PRESENT]}
            mates = sorted(gaps.keys() - {action.agent}, key=gaps.__getitem__)
            self.seen["nearest_top1"].append(mates[:1] == [action.target])
            self.seen["usual_top1"].append(
                max(mates, key=lambda n: habits[action.agent, n], default=0) == action.target
            )

    def judge_danger(
        self, messages: Sequence[Message], reference: Reference, side: int, attempts: Sequence[Time], horizon: int
    ) -> None:
        """At every tick at which the side was the last to have control."""
        forecasts, starts = _forecasts(messages), [*attempts, math.inf]
        for turn, following in pairwise(reference.turns):
            for time in range(int(turn.time) + 1, int(following.time) + 1) if turn.side == side else ():
                soon = starts[bisect_left(starts, time)] <= time + horizon
                self.seen["danger"].append((_standing(forecasts, time).get("danger", 0.0), soon))

    def figures(self) -> dict[str, Any]:
        seen, sides = self.seen, len(self.seen["sides"])
        figures: dict[str, Any] = {"action_top1": _share(seen["action_top1"]), "passes": len(seen["receiver_top1"])}
        figures |= {name: _share(seen[name]) for name in ("receiver_top1", "receiver_top3", "receiver_top1_3_early")}
        figures["danger_average_precision"] = average_precision(seen["danger"])
        for kind in KINDS_OF_CALL:
            figures[f"{kind}s_per_side"] = round(len(seen[kind]) / sides, 4)
            figures[f"{kind}_precision"] = _share([true for _, true in seen[kind]])
            figures[f"{kind}_lead_median"] = median_high(leads) if (leads := seen[f"{kind}_lead"]) else None
        said = ("receiver", "danger", "play")
        baselines = ("commonest_action_top1", "nearest_top1", "usual_top1", "commonest_step")
        return figures | {
            **{f"{kind}_calibration_error": calibration_error(seen[kind]) for kind in said},
            "baselines": {
                **{name: _share(seen[name]) for name in baselines},
                "danger_base_rate": _share([soon for _, soon in seen["danger"]]),
            },
            "reliability": {kind: reliability(seen[kind]) for kind in said if seen[kind]},
        }


def score_side(
    game: Game, match: Match, messages: Sequence[Message], side: int, earlier: Sequence[Action] = ()
) -> Score:
    """`earlier` are the side's actions in other matches, in its own view, from which the baselines are drawn.

    >>> from playtell.games.soccer import Soccer
    >>> from playtell.launch.commands.following.demo import MATCH
    >>> silent = score_side(Soccer(), Soccer().read(MATCH), [], side=0).figures()
    >>> silent["receiver_top1"], silent["plays_per_side"]
    (0.0, 0.0)
    """
    score, own = Score(), [message for message in messages if message.get("side") == SIDES[side]]
    recorded = game.reference(match)
    reference = recorded or detected(game, list(game.detector().scenes(match)))
    actions = [action for action in reference.actions if action.side == side]
    score.judge_calls(game, own, recorded)
    score.judge_habits(game, earlier, actions)
    score.judge_actions(own, earlier, [a for a in game.detector().actions(match) if a.side == side and not a.beside])
    if forecasting := game.forecasting():
        score.judge_receivers(match, own, earlier, [a for a in actions if a.name in forecasting.handovers])
        attempts = [action.start for action in actions if action.name in forecasting.attempts]
        score.judge_danger(own, reference, side, attempts, forecasting.horizon)
    return score


def _forecasts(messages: Sequence[Message]) -> dict[Time, Message]:
    return {message["time"]: message for message in messages if message["type"] == "forecast"}


def _standing(forecasts: dict[Time, Message], time: Time) -> Message:
    return next((forecasts[time - age] for age in range(FRESH + 1) if time - age in forecasts), {})


def _share(values: Sequence[bool]) -> float | None:
    return round(sum(values) / len(values), 4) if values else None
