"""The five columns of a table of tracks, under their usual names."""

import re
from collections.abc import Mapping, Sequence

_WHO = ("unit", "agent", "player", "entity", "actor", "object", "track", "bot", "npc")
_AXIS = ("{}", "pos{}", "{}pos", "position{}", "{}position", "loc{}", "location{}", "coord{}", "{}coord", "world{}")
_AXIS += tuple(f"{who}{{}}" for who in _WHO)
RATES = {
    **dict.fromkeys(("seconds", "secs", "sec", "times", "timesec", "timeseconds", "elapseds", "datetime"), 1.0),
    **dict.fromkeys(("ms", "millis", "milliseconds", "timems", "timestampms", "elapsedms"), 1000.0),
}
"""Units of the clock in a second, where the column's name says."""
SPELLINGS = {
    "time": (
        *("tick", "frame", "step", "cycle", "turn", "ticks", "frameid", "frameidx", "frameindex", "framenumber"),
        *("timestep", "gameloop", "gametick", "time", "t", "timestamp", "ts", "gametime", "elapsed", *RATES),
    ),
    "team": ("team", "teamname", "teamid", "side", "faction", "army", "owner", "force", "alliance", "player"),
    "id": (
        "id",
        *(f"{who}id" for who in _WHO),
        "uid",
        "uuid",
        *_WHO,
        "tag",
        "name",
        "number",
        "unum",
        *(who + what for who in _WHO for what in ("name", "num", "number")),
    ),
    "x": (*(form.format("x") for form in _AXIS), "px", "easting", "east", "lon", "lng", "longitude"),
    "y": (
        *(form.format(axis) for axis in "yz" for form in _AXIS),
        *("py", "northing", "north", "lat", "latitude"),
    ),
}
"""The likeliest first. `z` stands in for a missing `y`."""


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.lower())


def find_columns(names: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """Where each of the five is, as far as they are there. `chosen` are the user's own names for some."""
    whole = [plain(name) for name in names]
    bare = [plain(re.sub(r"[(\[].*|_(m|px|cm|km)$", "", name)) for name in names]
    found: dict[str, int] = {}
    for part in ("time", "x", "y", "id", "team"):
        spellings = [plain(chosen[part])] if part in chosen else SPELLINGS[part]
        places = (at for word in spellings for at in range(len(names)) if word in (whole[at], bare[at]))
        if (place := next((at for at in places if at not in found.values()), None)) is not None:
            found[part] = place
    return found


def is_header(names: Sequence[str], chosen: Mapping[str, str]) -> bool:
    """Whether it has enough of the five to be meant as tracks, so that what it lacks is worth telling."""
    found = find_columns(names, chosen)
    return len(found) >= 4 or (len(found) == 3 and "x" in found and "y" in found)
