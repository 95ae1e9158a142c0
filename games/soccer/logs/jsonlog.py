"""JSON logs, and the JSON records that they share with monitors."""

import io
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import Annotated, Literal

import msgspec
import numpy as np

from ....models.frame import HEADING, Floats, Match
from ..pitch import NECK, PLAYERS
from .shows import MAX_FRAMES, MAX_LINE, MAX_RECORDS, MAX_SCORE, Shows, too_long, too_many
from .states import Ints

Count = Annotated[int, msgspec.Meta(ge=0, lt=1 << 31)]
Real = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
Word = Annotated[str, msgspec.Meta(max_length=256)]


class Ball(msgspec.Struct, gc=False):
    x: Real
    y: Real
    vx: Real
    vy: Real


class Player(Ball, gc=False):
    side: Literal["l", "r"]
    unum: Annotated[int, msgspec.Meta(ge=1, le=PLAYERS)]
    state: Count
    body: Real
    neck: Real = 0.0


class Team(msgspec.Struct, gc=False):
    name: Word | None = None
    score: Annotated[int, msgspec.Meta(ge=0, le=MAX_SCORE)] = 0


class Teams(msgspec.Struct, gc=False):
    left: Team = msgspec.field(name="l")
    right: Team = msgspec.field(name="r")


class Record(msgspec.Struct, gc=False):
    """Server 19 puts a record's fields under its kind. Servers 17 and 18 put them at the top, and list the teams."""

    time: Count = 0
    mode: Word | None = None
    team: Teams | None = None
    teams: tuple[Team, Team] | None = None
    ball: Ball | None = None
    players: Annotated[tuple[Player, ...], msgspec.Meta(max_length=2 * PLAYERS)] = ()
    show: Record | None = None
    playmode: Record | None = None

    @property
    def body(self) -> Record:
        return self.show or self.playmode or self

    @property
    def sides(self) -> tuple[Team, Team] | None:
        return (self.team.left, self.team.right) if self.team else self.teams


_ONE = msgspec.json.Decoder(Record)
_ALL = msgspec.json.Decoder(list[Record])
_BALL = attrgetter("ball.x", "ball.y", "ball.vx", "ball.vy")
_PLAYER = attrgetter("x", "y", "vx", "vy", "body", "neck", "state", "unum")


def read_record(text: bytes) -> Record | None:
    """None unless it is whole and valid."""
    try:
        return _ONE.decode(text).body
    except ValueError, RecursionError:
        return None


def fill(shows: Sequence[Record], agents: Floats, balls: Floats, states: Ints) -> None:
    """Write records that have a ball into arrays with one entry for each."""
    players = [player for show in shows for player in show.players]
    values = np.fromiter(chain.from_iterable(map(_PLAYER, players)), np.float64, 8 * len(players)).reshape(-1, 8)
    slots = (
        np.repeat(np.arange(len(shows)), [len(show.players) for show in shows]),
        np.array([player.side == "r" for player in players], np.intp),
        values[:, 7].astype(np.intp) - 1,
    )
    agents[(*slots, slice(HEADING + 1))] = values[:, :5]
    agents[(*slots, NECK)] = values[:, 5]
    states[slots] = values[:, 6]
    balls[:, 0] = list(map(_BALL, shows))


def parse(data: bytes, name: str) -> Match:
    records = list(_records(data, name))
    frames = [record for record in records if record and record.ball]
    shows = Shows.blank(name, len(frames))
    shows.note_physics(data)
    shows.cut = bool(records) and records[-1] is None
    shows.damaged = sum(record is None for record in records[:-1])
    index = 0
    for record in filter(None, records):
        if record.mode:
            shows.modes[index] = record.mode
        if sides := record.sides:
            shows.note_teams(index, sides[0].name, sides[1].name, (sides[0].score, sides[1].score))
        index += record.ball is not None
    if frames:
        shows.times[:] = [frame.time for frame in frames]
        fill(frames, shows.agents, shows.balls, shows.states)
    return shows.match()


def _records(data: bytes, name: str) -> Iterator[Record | None]:
    """A finished log is one array, however it is laid out. Of any other, the server wrote one record a line."""
    if data.count(b"{") > 30 * MAX_FRAMES:
        raise too_many(name)
    start = data.index(b"[")
    try:
        yield from [record.body for record in _ALL.decode(memoryview(data)[start:])]
    except ValueError, RecursionError:
        lines = io.BytesIO(data)
        lines.seek(start + 1)
        for count, line in enumerate(iter(lambda: lines.readline(MAX_LINE + 1), b"")):
            if len(line) > MAX_LINE:
                raise too_long(name) from None
            if count == MAX_RECORDS:
                raise too_many(name) from None
            if text := line.strip(b" \t\r\n\0,]"):
                yield read_record(text)
