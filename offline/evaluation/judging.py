"""Judging a stream of messages by what really happened."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from ...models.action import Action, Scene
from ...models.frame import Time
from ...models.game import Game
from ...models.message import SIDES, Message
from ...models.prediction.call import Leg
from ...models.prediction.reference import Reference, Turn


def detected(game: Game, scenes: Sequence[Scene]) -> Reference:
    """The detector's own view, which stands in where a log records no more than an onlooker sees."""
    actions = [a for scene in scenes for a in scene.settled if not a.beside and game.call_kind(a.name)]
    turns = [
        Turn(before.frame.time, now.holder[0]) if now.holder else Turn(now.frame.time, None)
        for before, now in pairwise(scenes)
        if now.holder != before.holder
    ]
    return Reference(sorted(actions, key=lambda action: action.start), turns)


def foretold(game: Game, call: Message) -> list[Leg]:
    """The decisive steps of a `play` message that are still to come, in the source's coordinates."""
    return [
        Leg(step["action"], step["role"], step["agent"], step["target"], step["from"], step["to"])
        for step in call["remaining"]
        if game.call_kind(step["action"])
    ]


def finish(game: Game, call: Message, reference: Reference) -> Action | None:
    """The action that made a call come true: its legs were kept by the next actions, and the side kept control."""
    legs, side, time = foretold(game, call), SIDES.index(call["side"]), call["time"]
    first = bisect_left(reference.actions, time, key=lambda action: action.start)
    actions = reference.actions[first : first + len(legs)]
    if not legs or len(actions) < len(legs):
        return None
    kept = all(leg.is_kept_by(game, action) and action.side == side for leg, action in zip(legs, actions, strict=True))
    between = reference.turns[_turns_until(reference, time) : _turns_until(reference, actions[-1].start)]
    return actions[-1] if kept and all(turn.side == side for turn in between) else None


def at_restart(time: Time, reference: Reference) -> bool:
    """Whether nobody has taken control since the last stoppage."""
    past = reference.turns[: _turns_until(reference, time)]
    return next((turn.side is None for turn in reversed(past) if turn.time < time or turn.side is None), True)


def _turns_until(reference: Reference, time: Time) -> int:
    return bisect_right(reference.turns, time, key=lambda turn: turn.time)
