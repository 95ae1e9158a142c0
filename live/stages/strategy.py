"""The stage that says what each side is doing as a whole."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ...models.action import Scene
from ...models.frame import Frame
from ...models.grouping import NextStep, Strategist
from ...models.learned.plan import UNKNOWN
from ...models.message import SIDES, Message
from ...models.text import listed
from .board import Board, Stage
from .routes import moment

CLEAR = 0.5
"""A plan is spoken of alone once it has this much probability."""
LATE = 0.3
"""The time of the next step is said again once it has moved by this share of the wait that was announced."""
NAMED = 8
"""The members of a larger group are counted, not listed."""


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
        return [message for summary in self._summaries if (message := summary.news(scene.frame))]


@dataclass(slots=True)
class _Picture:
    """What holds for one side at one time."""

    time: float
    plans: dict[str, float]
    next: NextStep | None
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
        self._habits: dict[str, Steady] = {}
        self._said = _Picture(-math.inf, {}, None, [], {}, None)

    def news(self, frame: Frame) -> Message | None:
        board, side = self._board, self._side
        self._strategist.foresee(side, board.variants[side])
        call, plans = board.calls[side], board.plans[side] or self._strategist.plans(side)
        groups, tendencies = self._groups(frame.time), self._tendencies(frame.time)
        now = _Picture(frame.time, plans, board.next[side], groups, tendencies, call.run if call else None)
        if not self._is_news(now):
            return None
        message = self._message(now, frame, call.agents if call else frozenset())
        self._said = now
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
            self._habits.setdefault(name, Steady()).follow(tendencies.get(name), time, self._hold)
        return {name: habit.value for name, habit in self._habits.items() if habit.value is not None}

    def _is_news(self, now: _Picture) -> bool:
        said = self._said
        if _moved(said.plans, now.plans, self._strategist.drift) or said.run not in (None, now.run):
            return True
        if now.time - said.time < self._patience:
            return False
        if now.tendencies != said.tendencies or (now.next or ())[:2] != (said.next or ())[:2]:
            return True
        if now.next and said.next and abs(now.next.time - said.next.time) > LATE * (said.next.time - said.time):
            return True
        settled = now.time - said.time >= 2 * self._patience
        return self._strategist.groups_are_news and settled and now.groups != said.groups

    def _message(self, now: _Picture, frame: Frame, playing: frozenset[int]) -> Message:
        game = self._board.game
        groups: list[dict[str, Any]] = [
            {
                "id": group,
                "name": f"{self._called(members, frame)} {activity} since {since:.10g}",
                "activity": activity,
                "members": members,
                "since": since,
                "run": now.run if playing.intersection(members) else None,
            }
            for group, activity, since, members in now.groups
        ]
        groups.sort(key=lambda group: group["run"] is None)
        plans = {plan: round(float(p), 4) for plan, p in sorted(now.plans.items(), key=lambda plan: -plan[1])}
        step = now.next and {
            **now.next._asdict(),
            "at": game.rounded(now.next.at),
            "time": moment(now.next.time, game.step),
        }
        return {
            "type": "strategy",
            "side": SIDES[self._side],
            "groups": groups,
            "plans": plans,
            "next": step,
            "run": now.run,
            "tendencies": now.tendencies,
            "text": self._text(now, plans, groups),
        }

    def _called(self, members: list[int], frame: Frame) -> str:
        if len(members) > NAMED:
            return f"A group of {len(members):,}"
        return listed(frame.id_of(self._side, number) for number in members)

    def _text(self, now: _Picture, plans: dict[str, float], groups: list[dict[str, Any]]) -> str:
        game = self._board.game
        sentences = [_in_words(plans)] if plans else []
        if step := now.next:
            sentences.append(f"next, {step.what} {step.where}, in about {game.describe_time(step.time - now.time)}")
        elif groups and self._strategist.groups_are_news:
            sentences.append("; ".join(group["name"] for group in groups[:NAMED]))
        if fresh := [item for item in now.tendencies.items() if item not in self._said.tendencies.items()]:
            sentences.append("now: " + ", ".join(f"{game.word(name)} {value}" for name, value in fresh))
        return " ".join(f"{words[0].upper()}{words[1:]}." for words in sentences) or "Nothing under way."


def _moved(said: Mapping[str, float], plans: Mapping[str, float], drift: float) -> bool:
    """Probabilities are compared as angles, on which scale a change near 0 or 1 is larger."""
    if not said or said.keys() != plans.keys():
        return said != plans
    overtaken = max(plans.values()) - plans[max(said, key=said.__getitem__)] >= drift
    return overtaken or any(abs(_angle(p) - _angle(said[plan])) >= drift for plan, p in plans.items())


def _angle(probability: float) -> float:
    return math.asin(min(1.0, math.sqrt(probability)))


def _in_words(plans: Mapping[str, float]) -> str:
    """The plans come likeliest first."""
    words = [
        f"{'a plan not seen before' if plan == UNKNOWN else plan.replace('_', ' ')} ({min(p, 0.99):.0%})"
        for plan, p in list(plans.items())[:2]
    ]
    return words[0] if max(plans.values()) >= CLEAR else f"not yet clear: perhaps {' or '.join(words)}"
