"""The players in a snapshot, read without numpy so that the process that holds the socket stays light."""

import re
from typing import NamedTuple

_NUMBER = rb" (-?\d{1,3}(?:\.\d+)?(?:e-\d+)?)"
_PLAYER = re.compile(rb'\(\(p "([^"]*)" (1[01]|[1-9])( goalie)?\)' + 5 * _NUMBER + rb" ([^()]*)\)")


class Sighting(NamedTuple):
    """One player in one snapshot. Vectors are x + iy."""

    place: complex
    velocity: complex
    body: float
    goalie: bool
    booked: bool
    sent_off: bool


Team = dict[int, Sighting]
"""By shirt number."""


def teams_in(snapshot: bytes, team: str) -> tuple[Team, Team]:
    """Our players, and theirs."""
    teams: tuple[Team, Team] = {}, {}
    our_name = team.encode("latin-1")
    for name, number, goalie, x, y, vx, vy, body, tail in _PLAYER.findall(snapshot):
        place, velocity = complex(float(x), float(y)), complex(float(vx), float(vy))
        teams[name != our_name][int(number)] = Sighting(
            place, velocity, float(body), bool(goalie), tail.endswith(b"y"), tail.endswith(b"r")
        )
    return teams
