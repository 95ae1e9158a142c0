"""Binary logs: rcg versions 1, 2 and 3. The first two have positions to 1/16 m, and no velocities."""

import struct

import numpy as np
from numpy.typing import NDArray

from ....models.frame import HEADING, Match
from ..physics import context_of
from ..pitch import NECK, PLAYERS
from . import V1_RECORD
from .derive import derive_velocities
from .modes import mode_name
from .shows import MAX_RECORDS, Shows, too_many

NOTHING, SHOW, MESSAGE, DRAW, BLANK, MODE, TEAMS, PLAYER_TYPE, SERVER_PARAMS, PLAYER_PARAMS = range(10)
COARSE, FINE = 16, 65536
"""Steps in a metre."""

_TEAMS = struct.Struct(">16sh16sh")
_SHORT = struct.Struct(">H")
_SLOT = np.dtype([("state", ">u2"), ("number", "V4"), ("body", ">i2"), ("place", ">i2", 2)])
OLD_SHOW = np.dtype(
    [
        ("mode", "u1"),
        ("pad", "V1"),
        ("teams", "V36"),
        ("ball", _SLOT),
        ("players", _SLOT, (2, PLAYERS)),
        ("time", ">u2"),
    ]
)
_PLAYER = np.dtype([("state", ">u2"), ("type", "V2"), ("motion", ">i4", 4), ("angles", ">i4", 2), ("rest", "V36")])
NEW_SHOW = np.dtype([("ball", ">i4", 4), ("players", _PLAYER, (2, PLAYERS)), ("time", ">u2"), ("pad", "V2")])
_SIZES = {NOTHING: 0, DRAW: 74, BLANK: 0, MODE: 1, TEAMS: 36, PLAYER_TYPE: 88, SERVER_PARAMS: 396, PLAYER_PARAMS: 132}
_PHYSICS = {
    **{"goal_width": 0, "player_size": 2, "player_decay": 3, "player_rand": 4, "player_speed_max": 6},
    **{"ball_size": 26, "ball_decay": 27, "ball_rand": 28, "ball_speed_max": 30, "ball_accel_max": 31},
    **{"dash_power_rate": 32, "kick_power_rate": 33, "kickable_margin": 34},
}
"""Where each is among the server's parameters, in words of four bytes."""


def parse(data: bytes, name: str) -> Match:
    version = data[3] if data.startswith(b"ULG") else 1
    layout = NEW_SHOW if version == 3 else OLD_SHOW
    records, end = _records(data, name, version, layout.itemsize)
    starts = [start for kind, start in records if kind == SHOW]
    shows = Shows.blank(name, len(starts))
    shows.cut = end < len(data)
    table = np.frombuffer(b"".join([data[start : start + layout.itemsize] for start in starts]), layout)
    shows.times[:] = table["time"]
    shows.states[:] = table["players"]["state"]
    if version < 3:
        return _parse_coarse(shows, table)
    shows.balls[:, 0] = table["ball"] / FINE
    shows.agents[..., :HEADING] = table["players"]["motion"] / FINE
    shows.agents[..., [HEADING, NECK]] = np.degrees(table["players"]["angles"] / FINE)
    index = 0
    for kind, start in records:
        if kind == MODE:
            shows.modes[index] = mode_name(data[start])
        elif kind == SERVER_PARAMS:
            values = np.frombuffer(data, ">i4", max(_PHYSICS.values()) + 1, start) / FINE
            shows.context = context_of({name: round(float(values[at]), 4) for name, at in _PHYSICS.items()})
        elif kind == TEAMS:
            _note_teams(shows, index, data[start : start + _TEAMS.size])
        index += kind == SHOW
    return shows.match()


def _parse_coarse(shows: Shows, table: NDArray[np.void]) -> Match:
    shows.balls[:, 0, :2] = table["ball"]["place"] / COARSE
    shows.agents[..., :2] = table["players"]["place"] / COARSE
    shows.agents[..., HEADING] = table["players"]["body"]
    shows.modes = dict(enumerate(map(mode_name, table["mode"].tolist())))
    teams = table["teams"]
    for index in np.flatnonzero(np.append(True, teams[1:] != teams[:-1])[: len(teams)]).tolist():
        _note_teams(shows, index, teams[index].tobytes())
    match = shows.match()
    derive_velocities(match, 1 / COARSE)
    return match


def _note_teams(shows: Shows, index: int, record: bytes) -> None:
    left, left_score, right, right_score = _TEAMS.unpack(record)
    left, right = (name.partition(b"\0")[0].decode(errors="replace") for name in (left, right))
    shows.note_teams(index, left, right, (left_score, right_score))


def _records(data: bytes, name: str, version: int, show_size: int) -> tuple[list[tuple[int, int]], int]:
    """The kind and start of each whole record, and where they end. Nothing can be found after one of unknown kind."""
    sizes = _SIZES | {SHOW: show_size}
    records: list[tuple[int, int]] = []
    at = 0 if version == 1 else 4
    while (start := at + 2) <= len(data):
        (kind,) = _SHORT.unpack_from(data, at)
        if version == 1:
            end = at + V1_RECORD
        elif kind == MESSAGE:
            end = start + 4 + int.from_bytes(data[start + 2 : start + 4])
        else:
            end = start + sizes.get(kind, len(data))
        if end > len(data):
            break
        if len(records) == MAX_RECORDS:
            raise too_many(name)
        records.append((kind, start))
        at = end
    return records, at
