import bz2
import gzip
import lzma
import re
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.games.soccer import Soccer, pitch
from playtell.games.soccer.logs.monitor import MonitorDecoder
from playtell.models.errors import InputError
from playtell.models.frame import PRESENT
from playtell.models.io.compression import CUT_OFF, MAX_BYTES
from tests.support.data import REALTIME, SYNCH, sample, soccer_match, text_log
from tests.support.rcssserver.monitor_server import captured_datagrams
from tests.support.soccer import as_csv, same_frames, select

GAME = Soccer()
BASE_TEAMS = ("CYRUS_base", "HELIOS_base")
KINDS = ["v1", "v2", "v3", "v4", "json", "csv"]


@cache
def opening(kind):
    """The first frames of a log in each format."""
    if kind == "csv":
        return as_csv(select(logged(), slice(40))).encode()
    return gzip.decompress(sample(kind).read_bytes())[:150_000]


def logged():
    return soccer_match(SYNCH / "match.rcg.xz")


def passes(match):
    return {(a.side, a.agent, a.target, a.start) for a in GAME.detector().actions(match) if GAME.is_pass(a.name)}


@pytest.mark.parametrize(
    ("kind", "teams", "score", "last"),
    [
        ("v1", BASE_TEAMS, (0, 0), 400),
        ("v2", BASE_TEAMS, (0, 0), 400),
        ("v3", BASE_TEAMS, (1, 0), 400),
        ("v4", BASE_TEAMS, (1, 0), 400),
        ("json", BASE_TEAMS, (1, 0), 300),
        ("v6-shootout", ("Team_A-1", "team_b"), (0, 0), 1136),
    ],
)
def test_each_format_gives_its_teams_score_and_last_cycle(kind, teams, score, last):
    match = GAME.read(sample(kind))
    assert (match.teams, match.score, match.times[-1], match.warnings) == (teams, score, last, [])
    assert len(passes(match)) >= 8


def test_numbers_are_those_of_the_text():
    line = next(line for line in text_log().decode().splitlines() if line.startswith("(show 100 "))
    index = logged().times.tolist().index(100)
    assert logged().objects[index, 0] == pytest.approx([*map(float, re.search(r"\(b\) ([^)]+)", line)[1].split())])
    for side, number, numbers in re.findall(r"\(\(([lr]) (\d+)\) \d+ \S+ ([^(]+)", line):
        row = logged().agents[index, "lr".index(side), int(number) - 1]
        assert row[:4] == pytest.approx([*map(float, numbers.split()[:4])])
        assert (row[PRESENT], row[pitch.GOALIE]) == (1, number == "1")


def test_a_shoot_out_yields_no_actions():
    match = GAME.read(sample("v6-shootout"))
    begins = match.times[next(index for index, mode in enumerate(match.modes) if mode.startswith("penalty_"))]
    assert max(action.start for action in GAME.detector().actions(match)) < begins < match.times[-1] - 500


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: gzip.compress(data, 1),
        lambda data: bz2.compress(data, 1),
        lambda data: lzma.compress(data[:9999], preset=0) + lzma.compress(data[9999:], preset=0),
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data.rstrip() + b"\n\n",
    ],
    ids=["gzip", "bzip2", "xz in two streams", "CRLF", "BOM"],
)
def test_content_decides_however_a_log_is_saved_and_named(tmp_path, saved):
    (path := tmp_path / "Other_9-vs-Names_9.txt").write_bytes(saved(text_log()))
    assert same_frames(match := GAME.read(path), logged())
    assert match.warnings == []


@pytest.mark.parametrize("pack", [bytes, lambda data: gzip.compress(data, 1)])
def test_a_cut_file_keeps_what_is_whole_and_says_so(tmp_path, pack):
    data = pack(text_log())
    (path := tmp_path / "cut.rcg").write_bytes(data[: len(data) // 2])
    match = GAME.read(path)
    assert len(match) > 500
    assert same_frames(match, select(logged(), slice(len(match))))
    assert match.warnings == [CUT_OFF]


def test_a_missing_team_and_a_small_side():
    text = re.sub(rb" \(\((?:r \d+|l 1[01])\) .*?\(c [^)]*\)\)", b"", text_log()).replace(b"HELIOS2015", b"null")
    match = GAME.parse(text, "alone")
    assert match.teams == ("CYRUS_base", "")
    assert match.agents[-1, :, :, PRESENT].sum(axis=1).tolist() == [9, 0]
    assert {action.side for action in GAME.detector().actions(match)} == {0}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"hello\n", "not an rcg log"),
        (b"ULG7\n", "version 7"),
        (b"ULG5\n(server_param (a 1))\n", "no frames"),
        ("ULG5\n".encode("utf-16"), "UTF-16"),
        (b"ULG5\n(show 1 " + b"9" * (2 << 20), "a line of more than 1 MiB"),
        (b"ULG5\n" + b"(show 1)\n" * 400_000, "more than 100,000 frames"),
        (b"\x1f\x8b" + bytes(50), "damaged"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"ULG5")))), "more than 3 times"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_name_and_cause(tmp_path, data, cause):
    (path := tmp_path / "bad.rcg").write_bytes(data)
    with pytest.raises(InputError, match=rf"bad\.rcg: .*{cause}"):
        GAME.read(path)


def test_a_log_that_expands_too_far_is_refused(tmp_path):
    (path := tmp_path / "big.rcg.gz").write_bytes(gzip.compress(bytes(1 << 20)) * (1 + (MAX_BYTES >> 20)))
    with pytest.raises(InputError, match="more than 256 MiB"):
        GAME.read(path)


def test_two_matches_in_one_file_are_refused():
    with pytest.raises(InputError, match="goes back from cycle"):
        GAME.parse(text_log() * 2, "both")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n") + ",,,\r\n",
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace("\n", "\r"),
        lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
    ],
    ids=["plain", "BOM, CRLF and a blank row", "decimal commas", "CR", "quoted"],
)
def test_tracking_csv_as_spreadsheets_save_it(saved):
    match = select(logged(), slice(200))
    assert same_frames(GAME.parse(saved(as_csv(match)).encode(), "tracking"), match, slice(PRESENT + 1))


def test_a_row_without_its_ball_is_reported_and_odd_numbers_are_named():
    rows = [row.split(",") for row in opening("csv").decode().splitlines()]
    for row in rows[10:20]:
        row[rows[0].index("b_x")] = ""
    assert "10 damaged records were left out" in GAME.parse("\n".join(map(",".join, rows)).encode(), "csv").warnings
    with pytest.raises(InputError, match=r"no row of plain numbers.*l1_x in line 2"):
        GAME.parse(opening("csv").replace(b",-", b",minus "), "csv")


@pytest.mark.parametrize(("velocities", "least"), [(True, 0.95), (False, 0.88)])
def test_derived_kicks_find_most_passes(velocities, least):
    derived, real = passes(GAME.parse(as_csv(logged(), velocities=velocities).encode(), "csv")), passes(logged())
    assert 2 * len(derived & real) / (len(derived) + len(real)) > least


def test_derived_velocities_follow_each_players_own_decay():
    real, derived = logged(), GAME.parse(as_csv(logged(), velocities=False).encode(), "csv")
    errors = np.linalg.norm((derived.agents - real.agents)[600:, ..., 2:4], axis=-1)
    assert np.mean(errors < 0.01) > 0.9


@pytest.mark.parametrize("kind", KINDS)
@given(cut=st.integers(0, 150_000))
def test_any_cut_gives_a_prefix_or_an_error(kind, cut):
    try:
        match = GAME.parse(opening(kind)[:cut], "cut")
    except InputError:
        return
    whole = GAME.parse(opening(kind), "whole")
    assert np.array_equal(match.times, whole.times[: len(match)])
    assert np.array_equal(match.agents[..., :2], whole.agents[: len(match), ..., :2])


@pytest.mark.parametrize("kind", KINDS)
@given(st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 8), st.binary(max_size=8)), min_size=1, max_size=30))
def test_any_damage_gives_sound_frames_or_an_error(kind, damage):
    data = bytearray(opening(kind))
    for place, length, junk in damage:
        data[int(place * len(data)) : int(place * len(data)) + length] = junk
    try:
        match = GAME.parse(bytes(data), "damaged")
    except InputError:
        return
    assert np.isfinite(match.agents).all() and np.isfinite(match.objects).all()
    assert (np.diff(match.times) >= 0).all()
    assert all(action.start <= action.end for action in GAME.detector().actions(match))


@pytest.mark.parametrize("folder", [SYNCH, REALTIME])
def test_a_monitor_and_the_log_give_the_same_actions(folder):
    decoder, detector = MonitorDecoder(), GAME.detector()
    frames = filter(None, map(decoder.decode, captured_datagrams(folder)))
    live = [action for frame in frames for action in detector.update(frame).settled]
    stored = GAME.detector().actions(soccer_match(folder / "match.rcg.xz"))
    assert len(stored) > 10
    assert [(*action[:6], action.target) for action in live] == [(*action[:6], action.target) for action in stored]


@pytest.mark.parametrize("folder", [SYNCH, REALTIME])
@given(cut=st.integers(0, 4000), junk=st.binary(max_size=20))
def test_a_broken_datagram_does_not_spoil_the_next(folder, cut, junk):
    decoder = MonitorDecoder()
    whole = next(datagram for datagram in captured_datagrams(folder)[60:] if MonitorDecoder().decode(datagram))
    decoder.decode(whole[:cut] + junk)
    assert np.array_equal(decoder.decode(whole).agents[..., :4], MonitorDecoder().decode(whole).agents[..., :4])
