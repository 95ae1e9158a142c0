"""JSON logs, and the JSON `show` record that they share with monitors."""

from typing import Annotated, Literal

import msgspec
from msgspec.structs import astuple

from ....models.frame import Floats
from ..pitch import NECK, PLAYERS
from .states import Ints

Count = Annotated[int, msgspec.Meta(ge=0, lt=1 << 31)]


class Ball(msgspec.Struct, gc=False):
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0


class Player(msgspec.Struct, gc=False):
    side: Literal["l", "r"]
    unum: Annotated[int, msgspec.Meta(ge=1, le=PLAYERS)]
    state: Count
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    body: float = 0.0
    neck: float = 0.0


class Team(msgspec.Struct):
    name: str | None = None
    score: Annotated[int, msgspec.Meta(ge=0, le=9999)] = 0


class Teams(msgspec.Struct):
    left: Team = msgspec.field(name="l")
    right: Team = msgspec.field(name="r")


class Show(msgspec.Struct, gc=False):
    time: Count
    ball: Ball
    players: Annotated[list[Player], msgspec.Meta(max_length=2 * PLAYERS)]
    mode: str | None = None
    team: Teams | None = None

    def fill(self, agents: Floats, ball: Floats, states: Ints) -> None:
        ball[0] = astuple(self.ball)
        for p in self.players:
            side, row = int(p.side == "r"), p.unum - 1
            states[side, row] = p.state
            agents[side, row, : NECK + 1] = p.x, p.y, p.vx, p.vy, p.body, 0, p.neck


class Record(msgspec.Struct, gc=False):
    show: Show | None = None


decode_record = msgspec.json.Decoder(Record).decode
