"""The stage that says what each side is doing as a whole."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ...models.action import Scene
from ...models.frame import Frame
from ...models.grouping import NextStep, Strategist, Threat
from ...models.learned.plan import UNKNOWN
from ...models.message import SIDES, Message
from ...models.text import listed, percent
from .board import Board, Stage
from .routes import moment

CLEAR = 0.5
"""A plan is spoken of alone once it has this much probability."""
NOISE = 0.003
"""A divergence that is not worth a message, however long it lasts."""
SLIGHT = 0.01
"""Probabilities far below this are all alike."""
LATE = 0.3
"""The time of the next step is said again once it has moved by this share of the wait that was announced."""
NAMED, LONGEST_LIST = 8, 60
"""A group's members are counted, not listed, if they are more than this or their ids take more characters."""
SUREST = 0.99
"""Words never claim more."""


@dataclass(slots=True)
class Steady:
    """A value that follows another once that has stayed the same for a while."""

    value: Any = None
    since: int = 0
    _rival: Any = None
    _rival_since: int = 0
    _rival_for: int = 0
    _wrong_for: int = 0

    def follow(self, value: Any, time: int, hold: int) -> None:
        """If nothing lasts for `hold` calls, it gives way all the same after twice as many."""
        if value == self.value == self._rival:
            return
        if value != self._rival:
            self._rival, self._rival_since, self._rival_for = value, time, 0
        self._rival_for += 1
        self._wrong_for = 0 if value == self.value else self._wrong_for + 1
        if self._wrong_for and (self._rival_for >= hold or self._wrong_for >= 2 * hold):
            self.value, self.since, self._wrong_for = value, self._rival_since, 0


class StrategyStage(Stage):
    """Speaks at a sample, if what it last said is no longer true enough to act on."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._strategist = board.game.strategist()
        self._summaries = [_Summary(board, self._strategist, side) for side in board.sides]

    def update(self, scene: Scene) -> Iterable[Message]:
        self._strategist.observe(scene)
        if not self._board.sampled:
            return ()
        self._strategist.sample(scene)
        return [message for summary in self._summaries if (message := summary.news(scene.frame))]


@dataclass(slots=True)
class _Picture:
    """What holds for one side at one time."""

    time: float
    plans: dict[str, float]
    next: NextStep | None
    threat: Threat | None
    groups: list[tuple[int, str, int, list[int]]]
    """The id, activity, its start and the members of each active group."""
    tendencies: dict[str, Any]
    run: int | None


class _Summary:
    """Follows one side, and remembers what was last said about it."""

    def __init__(self, board: Board, strategist: Strategist, side: int) -> None:
        self._board, self._strategist, self._side = board, strategist, side
        grouping = board.game.grouping
        self._hold, self._patience = grouping.hold, grouping.hold * grouping.every * board.game.step
        self._activities: dict[int, Steady] = {}
        self._habits: defaultdict[str, Steady] = defaultdict(Steady)
        self._said = _Picture(-math.inf, {}, None, None, [], {}, None)
        self._staleness = 0.0
        self._threat: Threat | None = None
        self._totals: defaultdict[str, float] = defaultdict(float)

    def news(self, frame: Frame) -> Message | None:
        board, side = self._board, self._side
        self._strategist.foresee(side, board.variants[side])
        call, plans = board.calls[side], board.plans[side] or self._strategist.plans(side)
        groups, tendencies = self._groups(frame.time), self._tendencies(frame.time)
        run = call.run if call else None
        now = _Picture(frame.time, plans, board.next[side], board.threats[side], groups, tendencies, run)
        for plan, probability in plans.items():
            self._totals[plan] += probability
        if not self._is_news(now):
            return None
        message = self._message(now, frame, call.agents if call else frozenset())
        self._said, self._staleness = now, 0.0
        return message

    def _groups(self, time: int) -> list[tuple[int, str, int, list[int]]]:
        earlier, self._activities, active = self._activities, {}, []
        for group in self._board.groups:
            if members := [number for side, number in group.members if side == self._side]:
                activity = self._activities[group.id] = earlier.get(group.id) or Steady()
                activity.follow(self._strategist.activity(self._side, group), time, self._hold)
                if activity.value:
                    active.append((group.id, activity.value, activity.since, members))
        return active

    def _tendencies(self, time: int) -> dict[str, Any]:
        tendencies = self._strategist.tendencies(self._side)
        for name in {**self._habits, **tendencies}:
            self._habits[name].follow(tendencies.get(name), time, self._hold)
        return {name: habit.value for name, habit in self._habits.items() if habit.value is not None}

    def _is_news(self, now: _Picture) -> bool:
        said, earlier, self._threat = self._said, self._threat, now.threat
        if said.plans.keys() != now.plans.keys():
            return True
        self._staleness = max(0, self._staleness + _divergence(now.plans, said.plans) - NOISE)
        if self._staleness > self._strategist.tolerance or (now.threat and not earlier):
            return True
        if self._strategist.terse or now.time - said.time < self._patience:
            return False
        if now.tendencies != said.tendencies or (now.next or ())[:2] != (said.next or ())[:2]:
            return True
        if now.next and said.next and abs(now.next.time - said.next.time) > LATE * (said.next.time - said.time):
            return True
        return now.time - said.time >= 2 * self._patience and now.groups != said.groups

    def _hedged(self, plans: Mapping[str, float]) -> dict[str, float]:
        """Likeliest first."""
        hedge, total = self._strategist.hedge, sum(self._totals[plan] for plan in plans)
        hedged = {plan: round((1 - hedge) * p + hedge * self._totals[plan] / total, 4) for plan, p in plans.items()}
        return dict(sorted(hedged.items(), key=lambda plan: -plan[1]))

    def _message(self, now: _Picture, frame: Frame, playing: frozenset[int]) -> Message:
        groups: list[dict[str, Any]] = [
            {
                "id": group,
                "name": f"{self._called(members, frame)} {activity} since {since:.15g}",
                "activity": activity,
                "members": members,
                "since": since,
                "run": now.run if playing.intersection(members) else None,
            }
            for group, activity, since, members in now.groups
        ]
        groups.sort(key=lambda group: group["run"] is None)
        plans = self._hedged(now.plans)
        return {
            "type": "strategy",
            "side": SIDES[self._side],
            "groups": groups,
            "plans": plans,
            "next": now.next and self._step(now.next),
            "attack": now.threat
            and {"name": now.threat.name, "p": round(now.threat.probability, 4), **self._step(now.threat.arrival)},
            "run": now.run,
            "tendencies": now.tendencies,
            "text": self._text(now, plans, groups),
        }

    def _step(self, step: NextStep) -> dict[str, Any]:
        game = self._board.game
        return {**step._asdict(), "at": game.rounded(step.at), "time": moment(step.time, game.step)}

    def _called(self, members: list[int], frame: Frame) -> str:
        ids = listed(frame.id_of(self._side, number) for number in members[:NAMED])
        return ids if len(members) <= NAMED and len(ids) <= LONGEST_LIST else f"A group of {len(members):,}"

    def _where_and_when(self, step: NextStep, now: float) -> str:
        return f"{step.where}, in about {self._board.game.describe_time(step.time - now)}"

    def _text(self, now: _Picture, plans: dict[str, float], groups: list[dict[str, Any]]) -> str:
        game = self._board.game
        sentences = [_in_words(plans)] if plans else []
        if threat := now.threat:
            attack = f'An attack is coming ({_percent(threat.probability)}), most like their "{threat.name}"'
            sentences = [attack, f"Expect it {self._where_and_when(threat.arrival, now.time)}"]
        elif now.next:
            sentences.append(f"Next, {now.next.what} {self._where_and_when(now.next, now.time)}")
        elif groups and not self._strategist.terse:
            sentences.append("; ".join(group["name"] for group in groups[:NAMED]))
        if fresh := [item for item in now.tendencies.items() if item not in self._said.tendencies.items()]:
            sentences.append("Now: " + ", ".join(f"{game.word(name)} {value}" for name, value in fresh))
        return " ".join(f"{words}." for words in sentences) or "Nothing under way."


def _divergence(plans: Mapping[str, float], said: Mapping[str, float]) -> float:
    """Kullback and Leibler's: what is lost by believing what was said."""
    return sum(p * math.log((p + SLIGHT) / (said[plan] + SLIGHT)) for plan, p in plans.items())


def _in_words(plans: Mapping[str, float]) -> str:
    """The plans come likeliest first."""
    words = [
        f"{'a plan not seen before' if plan == UNKNOWN else plan.replace('_', ' ')} ({_percent(p)})"
        for plan, p in list(plans.items())[:2]
    ]
    return words[0][0].upper() + words[0][1:] if max(plans.values()) >= CLEAR else f"Perhaps {' or '.join(words)}"


def _percent(probability: float) -> str:
    return percent(min(probability, SUREST))
