"""From a coach's `see_global` to a frame."""

import re
import struct
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from ....games.soccer import pitch
from ....models.frame import Frame
from .match_state import Snapshot

_HEAD = re.compile(rb"\(see_global \d+ .*?\(\(b\) (\S+) (\S+) (\S+) ([^\s)]+)\)")
_PLAYER = re.compile(rb'"([^"]*)" (\d+)( goalie)?')
_ROW = struct.Struct(f"{pitch.COLUMNS}f")
_ROWS = 2 * pitch.PLAYERS
LIMIT = 1000.0


def frame_of(snapshot: Snapshot, context: Mapping[str, Any] | None = None) -> Frame:
    """Raises ValueError for a snapshot that no server would send."""
    head, *players = snapshot.text[:-1].split(b" ((p ")
    found = _HEAD.match(head)
    if not found:
        raise ValueError("a snapshot without a ball")
    table = bytearray((_ROWS + 1) * _ROW.size)
    opponent = ""
    try:
        struct.pack_into("4f", table, _ROWS * _ROW.size, *map(float, found.groups()))
        for player in players:
            label, numbers, _ = player.split(b")")
            offset, goalie, name = _identify(label, snapshot.team, snapshot.side)
            x, y, vx, vy, body, neck, *tail = numbers.split()
            flags = (b"k" in tail, b"t" in tail, 2 if b"r" in tail else b"y" in tail) if tail else (0, 0, 0)
            _ROW.pack_into(
                table, offset, float(x), float(y), float(vx), float(vy), int(body), 1, int(neck), goalie, *flags
            )
            opponent = name or opponent
    except (OverflowError, struct.error) as error:
        raise ValueError("a number out of range") from error
    values = np.frombuffer(table, np.float32).reshape(_ROWS + 1, pitch.COLUMNS)
    if not np.abs(values).max() < LIMIT:
        raise ValueError("a number out of range")
    opponent = "" if snapshot.anonymous else opponent
    teams = (opponent, snapshot.team) if snapshot.side else (snapshot.team, opponent)
    agents = values[:_ROWS].reshape(2, pitch.PLAYERS, pitch.COLUMNS)
    return Frame(snapshot.time, snapshot.mode, teams, snapshot.score, agents, values[_ROWS:, :4], (), context or {})


@lru_cache(maxsize=256)
def _identify(label: bytes, team: str, side: int) -> tuple[int, bool, str]:
    """Where a player's row begins, whether it is the goalie, and its team's name if it is an opponent."""
    found = _PLAYER.fullmatch(label)
    if not found or not 1 <= int(found[2]) <= pitch.PLAYERS:
        raise ValueError("a player without a name and number")
    name = found[1].decode("latin-1")
    row = (side if name == team else 1 - side) * pitch.PLAYERS + int(found[2]) - 1
    return row * _ROW.size, bool(found[3]), "" if name == team else name
