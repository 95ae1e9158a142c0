"""The stage that says what each side is doing as a whole."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ...models.action import Scene
from ...models.grouping import Strategist
from ...models.message import SIDES, Message
from ...models.text import listed
from .board import Board, Stage

LEAD = 0.1
"""A plan that is this much likelier than the announced one replaces it at once. Otherwise it must stay ahead."""
DRIFT = 0.2
"""A probability that has moved this far is worth saying again."""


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
    """A new top plan or a new play is said at once. Other news waits until the last message is 2 `hold` samples old."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._strategist = board.game.strategist()
        self._summaries = [_Summary(board, self._strategist, side) for side in board.sides]

    def update(self, scene: Scene) -> Iterable[Message]:
        self._strategist.observe(scene)
        if self._board.sampled:
            for summary in self._summaries:
                summary.sample(scene.frame.time)
        return [message for summary in self._summaries if (message := summary.news())]


class _Summary:
    """What holds for one side, and what was last said about it."""

    def __init__(self, board: Board, strategist: Strategist, side: int) -> None:
        self._board, self._strategist, self._side = board, strategist, side
        self._hold, self._patience = board.game.grouping.hold, board.game.grouping.hold * board.game.grouping.every
        self._activities: dict[int, Steady] = {}
        self._habits: dict[str, Steady] = {}
        self._groups: list[tuple[int, str, int, list[int]]] = []
        """The id, activity, its start and the members of each active group."""
        self._tendencies: dict[str, Any] = {}
        self._plans: dict[str, float] = {}
        self._overtaken_for = 0
        self._said: tuple[object, ...] = ([], {})
        self._run: int | None = None
        self._quiet_for = 2 * self._patience

    def sample(self, time: int) -> None:
        earlier, self._activities, self._groups = self._activities, {}, []
        for group in self._board.groups:
            if members := [number for side, number in group.members if side == self._side]:
                activity = self._activities[group.id] = earlier.get(group.id) or Steady()
                activity.follow(self._strategist.activity(self._side, group), time, self._hold)
                if activity.value:
                    self._groups.append((group.id, activity.value, activity.since, members))
        tendencies = self._strategist.tendencies(self._side)
        for name in {**self._habits, **tendencies}:
            self._habits.setdefault(name, Steady()).follow(tendencies.get(name), time, self._hold)
        self._tendencies = {name: habit.value for name, habit in self._habits.items() if habit.value is not None}

    def news(self) -> Message | None:
        self._quiet_for += 1
        call = self._board.calls[self._side]
        run = call.run if call else None
        plans = self._board.plans[self._side] or self._strategist.plans(self._side)
        top, announced = _top(plans), _top(self._plans)
        self._overtaken_for = 0 if top == announced else self._overtaken_for + 1
        turned = top != announced and (
            top is None
            or announced not in plans
            or plans[top] >= plans[announced] + LEAD
            or self._overtaken_for >= self._patience
        )
        if not turned and run == self._run:
            if self._quiet_for < 2 * self._patience:
                return None
            drifted = top == announced and any(abs(p - self._plans.get(plan, 0)) >= DRIFT for plan, p in plans.items())
            if not drifted and (self._groups, self._tendencies) == self._said:
                return None
        if turned or top == announced:
            self._plans, self._overtaken_for = dict(sorted(plans.items(), key=lambda plan: -plan[1])), 0
        self._said, self._run, self._quiet_for = (self._groups, self._tendencies), run, 0
        return self._message(call.agents if call else frozenset())

    def _message(self, playing: frozenset[int]) -> Message:
        word = self._board.game.word
        groups: list[dict[str, Any]] = [
            {
                "id": group,
                "name": f"{listed(members)} {activity} since {since}",
                "activity": activity,
                "members": members,
                "since": since,
                "run": self._run if playing.intersection(members) else None,
            }
            for group, activity, since, members in self._groups
        ]
        groups.sort(key=lambda group: group["run"] is None)
        parts = [f"{word(top)} ({self._plans[top]:.0%})"] if (top := _top(self._plans)) else []
        parts += [group["name"] + ("" if group["run"] is None else ", in the play under way") for group in groups]
        if self._tendencies:
            parts.append(", ".join(f"{word(name)} {value}" for name, value in self._tendencies.items()))
        text = "; ".join(parts) or "nothing under way"
        return {
            "type": "strategy",
            "side": SIDES[self._side],
            "groups": groups,
            "plans": {plan: round(float(p), 4) for plan, p in self._plans.items()},
            "run": self._run,
            "tendencies": self._tendencies,
            "text": f"{text[0].upper()}{text[1:]}.",
        }


def _top(plans: Mapping[str, float]) -> str | None:
    return max(plans, key=plans.__getitem__, default=None)
