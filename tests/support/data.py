"""The recordings that tests use."""

import json
import lzma
from functools import cache
from pathlib import Path

from playtell.models.registry import load_game

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
SYNCH = DATA / "captures" / "synch-left"
REALTIME = DATA / "captures" / "realtime-right-anonymous"
MATCH = ROOT / "launch" / "demo" / "match.rcg.xz"
"""A full match, HELIOS2015 2-1 CYRUS_base. The demo's playbooks have not seen it."""
MATCH_TRUTH = DATA / "match.truth.csv"


@cache
def soccer_match(path=MATCH):
    """Shared between tests, so leave it unchanged."""
    return load_game("soccer").read(path)


@cache
def capture(path):
    """A capture's records, each with its datagram as bytes under `data`."""
    with lzma.open(path, "rt") as file:
        return [{**record, "data": record["data"].encode("latin-1")} for record in map(json.loads, file)]
