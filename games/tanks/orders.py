"""The `order` message, by which any program commands a simulator. docs/games/tanks.md specifies it."""

from typing import Annotated, Literal, NamedTuple

import msgspec
import zmq

from ...models.frame import Point
from ...models.io import sockets
from ...models.message import SIDES, VERSION, Message
from .context import Coordinate
from .layout import MAX_TANKS, TOP_SPEED


class Move(NamedTuple):
    side: int
    agent: int
    to: Point
    speed: float = TOP_SPEED


class _Order(msgspec.Struct):
    type: Literal["order"]
    order: Literal["move", "pause", "resume"]
    v: Annotated[int, msgspec.Meta(le=VERSION)] = VERSION


class _Move(msgspec.Struct):
    side: Literal["l", "r"]
    agent: Annotated[int, msgspec.Meta(ge=1, le=MAX_TANKS)]
    to: tuple[Coordinate, Coordinate]
    speed: Annotated[float, msgspec.Meta(ge=1, le=TOP_SPEED)] = TOP_SPEED


def read_order(message: Message) -> Move | str:
    """A move, `pause` or `resume`. Raises ValueError, saying what is wrong."""
    try:
        if (order := msgspec.convert(message, _Order).order) != "move":
            return order
        move = msgspec.convert(message, _Move)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error
    return Move(SIDES.index(move.side), move.agent, move.to, move.speed)


class OrderSender:
    """Orders wait in a queue until the simulator is there, and arrive in the order in which they were sent."""

    def __init__(self, address: str = sockets.ORDERS) -> None:
        self._context = zmq.Context()
        self._socket = sockets.open_socket(self._context, zmq.PUSH, address, bind=False)

    def move(self, move: Move) -> None:
        self._send("move", side=SIDES[move.side], agent=move.agent, to=list(move.to), speed=move.speed)

    def pause(self) -> None:
        self._send("pause")

    def resume(self) -> None:
        self._send("resume")

    def __enter__(self) -> OrderSender:
        return self

    def __exit__(self, *_: object) -> None:
        self._context.destroy()

    def _send(self, order: str, **fields: object) -> None:
        sockets.send(self._socket, {"v": VERSION, "type": "order", "order": order, **fields})
