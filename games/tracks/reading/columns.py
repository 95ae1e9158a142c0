"""The five columns of a table of tracks, under their usual names."""

import re
from collections.abc import Mapping, Sequence

_MEASURE = re.compile(r"[(\[].*|_(m|px|cm|km)$")
_UNITS = ("unit", "agent", "entity", "actor", "object", "track", "bot", "npc", "piece", "character", "device")
_WHO = (*_UNITS, "player")
_SIDE = ("team", "side", "faction", "army", "owner", "force", "alliance", "camp", "clan")


def _axis(letter: str) -> list[str]:
    kinds = ("", "pos", "position", "loc", "location", "coord", "world", "p", *_WHO)
    return [name for kind in kinds for name in (kind + letter, letter + kind)]


RATES = {
    **dict.fromkeys(("seconds", "secs", "sec", "times", "timesec", "timeseconds", "elapseds", "datetime"), 1.0),
    **dict.fromkeys(("ms", "millis", "milliseconds", "timems", "timestampms", "elapsedms"), 1000.0),
}
"""Units of the clock in a second, where the column's name says."""
SPELLINGS = {
    "time": [
        *("tick", "frame", "step", "cycle", "turn", "ticks", "frameid", "frameidx", "frameindex", "framenumber"),
        *("timestep", "gameloop", "gametick", "time", "t", "timestamp", "ts", "gametime", "elapsed", *RATES),
    ],
    "x": [*_axis("x"), "easting", "east", "lon", "lng", "longitude", "col", "column"],
    "y": [*_axis("y"), *_axis("z"), "northing", "north", "lat", "latitude", "row"],
    "id": [
        *("id", *(f"{who}id" for who in _UNITS), "uid", "uuid", *_UNITS, "playerid", "player", "tag"),
        *("name", "number", "unum", *(who + what for who in _WHO for what in ("name", "num", "number", "tag"))),
    ],
    "team": [
        *(side + what for side in _SIDE for what in ("", "name", "id", "num", "number", "index")),
        *("player", "playerid", "squad", "colour", "color"),
    ],
}
"""Without case or punctuation, and the likeliest first. Each takes its column before those below it."""
LIKENESSES = {
    "time": re.compile(r".*(time|tick|frame).*|round|clock|(recorded|logged|created)at"),
    "id": re.compile(r"(?!game|match|session|episode|replay|run|map|round|type|event|row).+(id|uid)"),
}
"""Where no usual name is there, a column is taken if it alone has a name like these."""
OPTIONAL = {"z": _axis("z"), "seen": ["visible", "isvisible", "seen", "alive", "isalive"]}


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.lower())


def find_columns(names: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """Where each column is, as far as they are there. `chosen` are the user's own names for some."""
    where: dict[str, list[int]] = {}
    for at, name in enumerate(names):
        for word in {plain(name), plain(_MEASURE.sub("", name))}:
            where.setdefault(word, []).append(at)
    found: dict[str, int] = {}
    for part, usual in (SPELLINGS | OPTIONAL).items():
        spellings = [plain(chosen[part])] if part in chosen else usual
        places = (at for word in spellings for at in where.get(word, ()))
        if (place := next((at for at in places if at not in found.values()), None)) is not None:
            found[part] = place
    for part, likeness in LIKENESSES.items():
        like = [at for at, name in enumerate(names) if at not in found.values() and likeness.fullmatch(plain(name))]
        if part not in found and part not in chosen and len(like) == 1:
            found[part] = like[0]
    if "y" in chosen:
        found.pop("z", None)
    return found


def is_header(names: Sequence[str], chosen: Mapping[str, str]) -> bool:
    """Whether it has enough of the five to be meant as tracks, so that what it lacks is worth telling."""
    found = find_columns(names, chosen).keys() & SPELLINGS
    return len(found) >= 4 or (len(found) == 3 and "x" in found and "y" in found)
