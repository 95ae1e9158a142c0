"""Putting a source's own ids in messages, in place of the numbers that the stages use."""

from collections.abc import Sequence
from typing import Any

from ..models.frame import Id
from ..models.message import SIDES, Message

Ids = tuple[Sequence[Id], Sequence[Id]]
AGENT_FIELDS = frozenset({"agent", "target", "agents", "members"})
"""Each holds a number of the message's side, a pair of a side's letter and a number, or a list of those."""


def named(body: Message, ids: Ids, side: str = "l") -> Message:
    """A copy of a message, or of a map inside one."""
    side = body.get("side") or side
    return {key: _agents(it, ids, side) if key in AGENT_FIELDS else _inside(it, ids, side) for key, it in body.items()}


def _inside(value: Any, ids: Ids, side: str) -> Any:
    if isinstance(value, dict):
        return named(value, ids, side)
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [named(item, ids, side) for item in value]
    return value


def _agents(value: Any, ids: Ids, side: str) -> Any:
    own = ids[SIDES.index(side)]
    if isinstance(value, int):
        return own[value - 1]
    if not isinstance(value, list) or not value or isinstance(value[0], dict):
        return _inside(value, ids, side)
    if isinstance(value[0], int):
        return [own[number - 1] for number in value]
    by_letter = dict(zip(SIDES, ids, strict=True))
    return [[letter, by_letter[letter][number - 1]] for letter, number in value]
