"""The recordings that tests use."""

import csv
import json
import lzma
from functools import cache
from pathlib import Path

from playtell.models.playbook import Playbook
from playtell.models.runtime.registry import load_game

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
SYNCH = DATA / "captures" / "synch-left"
REALTIME = DATA / "captures" / "realtime-right-anonymous"
BUNDLE = ROOT / "launch" / "demo"
MATCH = BUNDLE / "match.rcg.xz"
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


@cache
def demo_playbooks():
    """CYRUS_base and HELIOS2015."""
    return [Playbook.load(path) for path in sorted(BUNDLE.glob("*.playbook"))]


@cache
def text_log(path=SYNCH / "match.rcg.xz"):
    return lzma.decompress(path.read_bytes())


def sample(prefix):
    """A short match that the real server wrote in one format."""
    return next((DATA / "formats").glob(f"{prefix}-*"))


def truth_rows(kind, path=MATCH_TRUTH):
    with path.open(newline="") as file:
        return [row for row in csv.DictReader(file) if row["kind"] == kind]
