"""The inbound `frame` message, by which any program hands over a game. docs/messages.md specifies it."""

from typing import Annotated, Any, Protocol

import msgspec
import numpy as np

from ..frame import MAX_AGENTS, Event, Floats, Frame
from ..message import SIDES, VERSION, Message

MAX_EVENTS = 100_000
MAX_VALUE = 1e9

_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
_Name = Annotated[str, msgspec.Meta(max_length=200)]
_Rows = Annotated[list[list[float]], msgspec.Meta(max_length=MAX_AGENTS)]


class Layout(Protocol):
    """The shape of a game's frames."""

    name: str
    rows: int | None
    columns: int
    objects: int


class _WireEvent(msgspec.Struct):
    name: _Name
    side: str
    agent: int
    other_side: str | None = None
    other: int | None = None


class _WireFrame(msgspec.Struct):
    time: _Count
    agents: tuple[_Rows, _Rows]
    v: int = VERSION
    mode: _Name = "play_on"
    teams: tuple[_Name, _Name] = ("", "")
    score: tuple[_Count, _Count] = (0, 0)
    objects: _Rows = []
    events: Annotated[list[_WireEvent], msgspec.Meta(max_length=MAX_EVENTS)] = []
    context: dict[str, Any] = {}


def frame_body(game: str, frame: Frame) -> Message:
    """A frame as a message, without its envelope."""
    return {
        "type": "frame",
        "game": game,
        "time": frame.time,
        "mode": frame.mode,
        "teams": list(frame.teams),
        "score": list(frame.score),
        "agents": frame.agents.tolist(),
        "objects": frame.objects.tolist(),
        "events": [
            {
                "name": event.name,
                "side": SIDES[event.side],
                "agent": event.agent,
                "other_side": None if event.other_side is None else SIDES[event.other_side],
                "other": event.other,
            }
            for event in frame.events
        ],
        "context": dict(frame.context),
    }


def read_frame(game: Layout, message: Message) -> Frame:
    """The frame in a `frame` message. Raises ValueError, saying what is wrong with it."""
    try:
        wire = msgspec.convert(message, _WireFrame)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error
    if wire.v > VERSION:
        raise ValueError(f"it has schema version {wire.v}, and this playtell reads up to {VERSION}")
    rows = game.rows or max(1, *map(len, wire.agents))
    if len(wire.objects) != game.objects:
        raise ValueError(f"{game.name} has {game.objects} `objects`, not {len(wire.objects)}")
    agents = np.stack([_table(side, rows, game.columns, "agents") for side in wire.agents])
    objects = _table(wire.objects, game.objects, 4, "objects")
    events = [_event(event, rows) for event in wire.events]
    return Frame(wire.time, wire.mode, wire.teams, wire.score, agents, objects, events, wire.context)


def _table(values: list[list[float]], rows: int, columns: int, name: str) -> Floats:
    if len(values) > rows or any(len(row) != columns for row in values):
        raise ValueError(f"`{name}` must have at most {rows} rows of {columns} numbers")
    table = np.zeros((rows, columns))
    if values:
        table[: len(values)] = values
    if not (np.abs(table) < MAX_VALUE).all():
        raise ValueError(f"`{name}` must hold finite numbers below {MAX_VALUE:g}")
    return table.astype(np.float32)


def _event(event: _WireEvent, rows: int) -> Event:
    def side_of(letter: str | None, number: int | None) -> int:
        if letter not in SIDES or number is None or not 1 <= number <= rows:
            raise ValueError(f"the event {event.name!r} names an agent who is not in the frame")
        return SIDES.index(letter)

    other_side = None if event.other is None else side_of(event.other_side, event.other)
    return Event(event.name, side_of(event.side, event.agent), event.agent, other_side, event.other)
