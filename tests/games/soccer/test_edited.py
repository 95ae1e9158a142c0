"""Tracking CSVs that someone has edited, and logs of servers with other physics."""

import gzip
import re

import numpy as np
import pytest

from playtell.games.soccer import Soccer
from playtell.games.soccer.logs.monitor import MonitorDecoder
from playtell.games.soccer.physics import Physics, misfit
from playtell.models.errors import InputError
from tests.support.data import REALTIME, ROOT, SYNCH, sample, text_log
from tests.support.rcssserver.monitor_server import captured_datagrams

GAME = Soccer()
PLAIN = gzip.decompress((ROOT / "tests/data/cases/plain.csv.gz").read_bytes()).decode()
HEADER, *ROWS = (line.split(",") for line in PLAIN.split())
HELD = ("54", "55", "56")


def edited(change=lambda row: {}, keep=lambda row: True):
    rows = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    lines = [HEADER, *((row | change(row)).values() for row in rows if keep(row))]
    return GAME.parse("".join(",".join(map(str, line)) + "\n" for line in lines).encode(), "edited.csv")


def mapped(pattern, change):
    return lambda row: {name: change(name, float(row[name])) for name in row if re.fullmatch(pattern, name)}


def actions(match):
    return [(a.side, a.agent, a.name, a.start, a.end, *np.round(a.origin, 1)) for a in GAME.detector().actions(match)]


def warned(match, words):
    return any(words in warning for warning in match.warnings)


def test_an_untouched_file_warns_only_of_its_early_end():
    assert edited().warnings == ["stops at cycle 125, before the final whistle"]


@pytest.mark.parametrize("value", [-9999, 0, -1, 99, "NaN", ""])
def test_a_placeholder_for_the_ball_is_filled_in(value):
    match = edited(lambda row: dict.fromkeys(("b_x", "b_y"), value) if row["cycle"] in HELD else {})
    assert [action[:5] for action in actions(match)] == [action[:5] for action in actions(edited())]
    assert np.abs(match.objects - edited().objects)[..., :2].max() < 0.5
    assert warned(match, "no ball in 3 rows, from cycle 54")


@pytest.mark.parametrize("value", [-9999, 0])
def test_a_placeholder_for_a_player_is_an_absence(value):
    match = edited(lambda row: {"r2_x": value, "r2_y": value})
    assert not match.agents[:, 1, 1].any() and warned(match, "placeholders for players")


@pytest.mark.parametrize("keep", [lambda row: True, lambda row: row["playmode"] == "play_on"])
@pytest.mark.parametrize("down", [34, -34])
def test_an_origin_at_a_corner_is_moved(keep, down):
    match = edited(mapped(r".*_[xy]", lambda name, value: value + (52.5 if name[-1] == "x" else down)), keep)
    assert actions(match) == actions(edited(keep=keep)) and warned(match, "origin at a corner")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (mapped(r".*_[xy]", lambda _, value: 100 * value), "off the pitch"),
        (mapped(r".*_[xy]", lambda _, value: value / 52.5), "within 4 of each other"),
        (mapped(r".*_[xy]", lambda _, value: value + 50), "kick-off at 50, 50"),
        (mapped(r".*_v?x", lambda _, value: -value), "left team in the right half"),
        (mapped("cycle", lambda _, value: value / 10), "line 2 has '0.1' as its cycle"),
    ],
    ids=["centimetres", "shares", "another origin", "mirrored", "seconds"],
)
def test_other_measures_are_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        edited(change)


@pytest.mark.parametrize("change", [lambda *_: "", lambda *_: 0, lambda _, value: 10 * value], ids=["none", "0", "m/s"])
def test_velocities_that_are_missing_or_wrong_are_worked_out_with_a_warning(change):
    match = edited(mapped(r".*_v[xy]", change))
    assert warned(match, "more passes and shots will be missed")
    assert match.objects[5:20] == pytest.approx(edited().objects[5:20], abs=0.01)


def test_a_goal_counts_though_only_the_rows_in_play_were_kept():
    match = edited(keep=lambda row: row["playmode"] == "play_on")
    assert [action for action in actions(match) if "shot" in action[2]] == [
        action for action in actions(edited()) if action[2] == "successful_shot"
    ]
    assert warned(match, "lacks the rows of 1 goal")


def test_missing_cycles_are_named():
    assert warned(edited(keep=lambda row: not 15 <= int(row["cycle"]) <= 50), "lacks 36 cycles (15 to 50)")
    assert warned(edited(keep=lambda row: int(row["cycle"]) % 2), "(2, 4, 6 and more)")


def v3_with_decay(data):
    return data.replace(int(0.94 * 65536).to_bytes(4), int(0.9 * 65536).to_bytes(4), 1).replace(
        round(0.94 * 65536).to_bytes(4), round(0.9 * 65536).to_bytes(4), 1
    )


@pytest.mark.parametrize(
    ("data", "change"),
    [
        (text_log, lambda data: data.replace(b"(ball_decay 0.94)", b"(ball_decay 0.9)")),
        (lambda: gzip.decompress(sample("json").read_bytes()), lambda d: d.replace(b'decay":0.94', b'decay":0.9')),
        (lambda: gzip.decompress(sample("v3").read_bytes()), v3_with_decay),
    ],
    ids=["text", "JSON", "binary"],
)
def test_a_log_gives_its_physics_and_says_when_the_models_do_not_fit(data, change):
    assert GAME.parse(data(), "usual").context == {}
    match = GAME.parse(change(data()), "other")
    assert Physics.of(next(match.frames()).context) == Physics(ball_decay=0.9)
    assert warned(match, "(ball_decay is 0.9, not 0.94)")


@pytest.mark.parametrize("folder", [SYNCH, REALTIME])
def test_a_monitor_hears_the_physics(folder):
    datagrams = [re.sub(rb'(goal_width[ ":]+)14.02', rb"\g<1>20", it) for it in captured_datagrams(folder)[:40]]
    assert Physics.of(next(filter(None, map(MonitorDecoder().decode, datagrams))).context).goal_half_width == 10


def test_impossible_values_are_ignored_and_small_changes_fit():
    assert Physics.of({"physics": {"ball_decay": 1.5, "goal_width": "wide", "tackle_dist": 0}}) == Physics()
    assert misfit({"physics": {"goal_width": 14.0}}) == ""
