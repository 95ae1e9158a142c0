"""Why a file is no log, and what to do about it."""

from collections.abc import Sequence

from ...models.game import Game
from ...models.io.tables import headers

PACKINGS = {
    b"7z\xbc\xaf\x27\x1c": "a 7z archive",
    b"Rar!\x1a\x07": "a RAR archive",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard",
    b"\x04\x22\x4d\x18": "compressed with LZ4",
    b"\x1f\x9d": "compressed with `compress`",
}
"""Such a file may hold logs, so it is reported even when it is only found in a folder."""
SPREADSHEET = "is a spreadsheet: save it as CSV"
KNOWN = {
    b"\xd0\xcf\x11\xe0": SPREADSHEET,
    b"playtell playbook": "is a playbook, not a log: give it with -p, or read it with `playtell show`",
    b'{"format":"playtell recording"': "is a recording, not a log: play it with `playtell watch`",
    b"version https://git-lfs": "is a Git LFS pointer: fetch the file with `git lfs pull`",
    b"0,0\tRecv": "is the server's log of commands: give the .rcg file of that match",
}
OFFICE = (b"[Content_Types].xml", b"xl/", b"opendocument.spreadsheet")
"""The start of a spreadsheet that is a zip archive has one of these."""


def packed(head: bytes) -> str:
    """The cause, if the file is packed in a way that is not read."""
    kind = next((kind for magic, kind in PACKINGS.items() if head.startswith(magic)), "")
    return kind and f"is {kind}, which playtell does not open: extract it first, or pack it as zip, tar, gzip or xz"


def why_not(head: bytes, is_archive: bool, games: Sequence[Game]) -> str:
    if not head.strip():
        return "is empty"
    if cause := packed(head) or next((cause for magic, cause in KNOWN.items() if head.startswith(magic)), ""):
        return cause
    *others, last = (game.name for game in games)
    kinds = f"{', '.join(others)} or {last}" if others else last
    if is_archive:
        return SPREADSHEET if any(mark in head[:200] for mark in OFFICE) else f"holds no {kinds} log"
    needs = "; ".join(f"{game.name} needs {game.table_columns}" for game in games if game.table_columns)
    table = next((header for header in headers(head) if len(header.names) > 2 and header.separator != " "), None)
    if needs and table and (columns := ", ".join(table.names)).isprintable() and "\ufffd" not in columns:
        return f"is a table with other columns ({columns[:120]}): {needs}"
    return f"is not a {kinds} log"
