"""Soccer logs in every format. Content decides the format, and each reader is imported when first used."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from importlib import import_module

from ....models.errors import InputError
from ....models.frame import Match

HEAD = 1 << 15
V1_RECORD = 2052
_NAMED_AS_LOG = re.compile(r"\.rcg(\.(gz|bz2|xz))?$", re.IGNORECASE)
_FORMATS = {
    "jsonlog": re.compile(
        rb'\s*(?:(?:ULG6|JSON)\s+\[|\[(?=\s*\{.{0,400}?"(?:server_param|playmode|show)"))',
        re.DOTALL,
    ),
    "text": re.compile(rb"\s*ULG[456]"),
    "binary": re.compile(rb"ULG[\x02\x03]"),
}
"""Each reader's module, and how its files begin."""
_TRACKED = re.compile(rb"b_x\b"), re.compile(rb"\b[lr]\d+_x\b")
"""The columns that mark a tracking CSV."""


def recognises(name: str, head: bytes) -> bool:
    """A file that is only named like a log counts too, so that the user hears what is wrong with it."""
    return bool(_format(head) or _NAMED_AS_LOG.search(name))


def parse(data: bytes, name: str) -> Match:
    reader = _format(data[:HEAD])
    if reader is None:
        raise InputError(name, _why_not(data))
    return import_module(f"{__name__}.{reader}").parse(data.removeprefix(BOM_UTF8), name)


def teams_in(head: bytes) -> tuple[str, str] | None:
    try:
        teams = parse(head, "").teams
    except InputError:
        return None
    return teams if all(teams) else None


def _format(head: bytes) -> str | None:
    head = head.removeprefix(BOM_UTF8)
    # Version 1 has no header, only records of one size that each begin with their kind.
    kinds = {head[at : at + 2] for at in range(0, len(head) - 1, V1_RECORD)}
    if len(head) > 2 * V1_RECORD and kinds <= {b"\0\1", b"\0\2", b"\0\3", b"\0\4"}:
        return "binary"
    if reader := next((reader for reader, start in _FORMATS.items() if start.match(head)), None):
        return reader
    return "tracking" if all(column.search(head.replace(b"\0", b"").lower()) for column in _TRACKED) else None


def _why_not(data: bytes) -> str:
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return "is UTF-16 text: save it as UTF-8"
    if re.match(rb"ULG\d", data):
        return f"is rcg version {data[3:4].decode()}, and this playtell reads up to 6"
    return "is not an rcg log or a tracking CSV" if data else "is empty"
