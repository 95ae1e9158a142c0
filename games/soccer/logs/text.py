"""Text logs (ULG4, ULG5 and ULG6), and the `show` record that they share with monitors."""

import re

import numpy as np
from numba import types
from numpy.typing import NDArray

from ....models.errors import InputError
from ....models.frame import HEADING, Floats, Match
from ....models.runtime.kernels import compiled
from ..pitch import NECK, PLAYERS
from .modes import mode_name
from .scanning import CLOSE, NEWLINE, OPEN, SPACE, TEXT, find, hexadecimal, inner, number, peek, skip_spaces
from .shows import MAX_LINE, MAX_RECORDS, MAX_TIME, Shows, too_long, too_many
from .states import Ints

BALL, LEFT, RIGHT = b"blr"
SHOW_TAG, BALL_TAG = len("(show"), len("(b)")
SHOW, PLAYMODE, TEAM = (int.from_bytes(tag) for tag in (b"(show", b"(play", b"(team"))

MODE = re.compile(rb"\(playmode +\d+ +(\w+) *\)|\(pm +(\d{1,3}) *\)")
TEAMS = re.compile(rb"\((?:team +\d+|tm) +(\S+) +(\S+) +(\d{1,4}) +(\d{1,4})[ \d]*\)")


def read_mode(found: re.Match[bytes]) -> str:
    return found[1].decode() if found[1] else mode_name(int(found[2]))


def read_teams(found: re.Match[bytes]) -> tuple[str, str, tuple[int, int]]:
    return found[1].decode(errors="replace"), found[2].decode(errors="replace"), (int(found[3]), int(found[4]))


def parse(data: bytes, name: str) -> Match:
    text = np.frombuffer(data, np.uint8)
    lines = np.empty((min(len(data) // 6 + 1, MAX_RECORDS), 3), np.int64)
    count, strays = _index_lines(text, lines)
    if count < 0:
        raise too_long(name)
    if count == len(lines):
        raise too_many(name)
    if not count and b"\r(" in data:
        raise InputError(name, "ends its lines with a carriage return alone")
    lines = lines[:count]
    cut = data[data.rfind(b"\n") + 1 :].strip(b" \t\r\0\x1a")
    is_show = lines[:, 0] == SHOW
    shows = Shows.blank(name, int(is_show.sum()))
    read_shows(text, np.ascontiguousarray(lines[is_show]), shows.times, shows.agents, shows.balls, shows.states)
    shows.note_physics(data)
    shows.cut = cut.count(b"(") > cut.count(b")")
    shows.damaged = strays - int(shows.cut and cut.startswith(b"(show") and (shows.times[-1:] < 0).any())

    # A log that a monitor saved has the mode and the teams inside each show.
    noted = ~is_show | any(b"(pm " in data[start : start + 32] for start in lines[is_show][:1, 1])
    indices = np.cumsum(is_show) - is_show
    for index, (_, start, end) in zip(indices[noted].tolist(), lines[noted].tolist(), strict=True):
        head = data[start : min(end, start + 256)]
        if found := MODE.search(head):
            shows.modes[index] = read_mode(found)
        if found := TEAMS.search(head):
            shows.note_teams(index, *read_teams(found))
    return shows.match()


@inner()
def _read_show(at: int, end: int, frame: int, agents: Floats, balls: Floats, states: Ints) -> int:
    """Read one `show` by its tags. Returns its time, or -1 unless it is whole."""
    while end > at and peek(end - 1, end) <= SPACE:
        end -= 1
    if end - at < 8 or not peek(end - 1, end) == peek(end - 2, end) == peek(end - 3, end) == CLOSE:
        return -1
    time, at = number(at + SHOW_TAG, end)
    seen = 0
    while at < end:
        at = find(OPEN, at, end) + 1
        if peek(at, end) != OPEN:
            continue
        tag = peek(at + 1, end)
        if tag == BALL:
            at, seen = at + BALL_TAG, seen + 1
            for column in range(4):
                balls[frame, 0, column], at = number(at, end)
            continue
        unum, at = number(at + 2, end)
        if (tag != LEFT and tag != RIGHT) or not 1 <= unum <= PLAYERS:
            return -1
        side, row = int(tag == RIGHT), int(unum) - 1
        _, at = number(at + 1, end)
        states[frame, side, row], at = hexadecimal(at, end)
        for column in range(HEADING + 1):
            agents[frame, side, row, column], at = number(at, end)
        agents[frame, side, row, NECK], at = number(at, end)
    return int(time) if seen == 1 and 0 <= time < MAX_TIME else -1


@compiled(types.UniTuple(types.int64, 2)(TEXT, types.int64[:, ::1]))
def _index_lines(text: NDArray[np.uint8], lines: NDArray[np.int64]) -> tuple[int, int]:
    """Note the tag, start and end of each line that matters. Returns their number and that of lines that are no record.

    The first is -1 if a line is too long.
    """
    base = np.intp(text.ctypes.data)
    end = base + len(text)
    count = strays = 0
    at = find(NEWLINE, base, end) + 1
    while at < end and count < len(lines):
        stop = find(NEWLINE, at, min(end, at + MAX_LINE + 1))
        if stop - at > MAX_LINE:
            return -1, 0
        at, tag = skip_spaces(at, stop), 0
        for offset in range(5):
            tag = tag << 8 | peek(at + offset, stop)
        if tag == SHOW or tag == PLAYMODE or tag == TEAM:  # noqa: SIM109 (a tuple compiles slowly)
            lines[count, 0], lines[count, 1], lines[count, 2] = tag, at - base, stop - base
            count += 1
        elif tag >> 32 > SPACE and tag >> 32 != OPEN:
            strays += 1
        at = stop + 1
    return count, strays


@compiled(
    types.void(
        TEXT,
        types.int64[:, ::1],
        types.int32[::1],
        types.float32[:, :, :, ::1],
        types.float32[:, :, ::1],
        types.int32[:, :, ::1],
    ),
)
def read_shows(
    text: NDArray[np.uint8], lines: NDArray[np.int64], times: Ints, agents: Floats, balls: Floats, states: Ints
) -> None:
    """`lines` has the tag, start and end of each."""
    base = np.intp(text.ctypes.data)
    for index in range(len(lines)):
        times[index] = _read_show(base + lines[index, 1], base + lines[index, 2], index, agents, balls, states)
