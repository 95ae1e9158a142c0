import csv
import io
import random
import re
from datetime import UTC, datetime, timedelta

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from playtell.games.tracks import Tracks
from playtell.games.tracks.reading import roster
from playtell.models.errors import InputError
from playtell.models.frame import PRESENT
from playtell.models.io.compression import CUT_OFF
from playtell.offline.export import action_rows
from tests.support.tracks import HEADER, as_table, marched, saved

GAME = Tracks()
ROWS = marched(frames=12, size=2000)
TEXT = as_table(ROWS)


def parsed(table, name="game.csv"):
    data = table.encode() if isinstance(table, str) else table
    assert GAME.recognises(name, data[: 1 << 15])
    return GAME.parse(data, name)


def rows_of(match):
    return sorted(
        (frame.time, frame.teams[side], frame.id_of(side, row + 1), *frame.agents[side, row, :2].tolist())
        for frame in match.frames()
        for side, row in np.argwhere(frame.agents[..., PRESENT]).tolist()
    )


def stored(rows):
    return sorted((*row[:3], *np.float32(row[3:]).tolist()) for row in rows)


def as_parquet(rows, **changes):
    columns = dict(zip(HEADER, map(pa.array, zip(*rows, strict=True)), strict=True))
    columns |= {name: change(columns[name]) for name, change in changes.items()}
    parquet.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


GROUPED = as_table([(*row[:3], f"{row[3]:,}", f"{row[4]:,}") for row in ROWS], delimiter=";")
SAVED = {
    "plain": TEXT,
    "BOM and CRLF": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "UTF-16 with tabs": TEXT.replace(",", "\t").encode("utf-16"),
    "decimal commas": TEXT.replace(",", ";").replace(".", ","),
    "thousands": GROUPED,
    "thousands with points": GROUPED.translate(str.maketrans(",.", ".,")),
    "quoted": as_table(ROWS, quoting=csv.QUOTE_ALL),
    "padded": TEXT.replace(",", ", "),
    "spaces": TEXT.replace(",", "   "),
    "a title and a note": "Match 3, second try\n\n" + TEXT + ",,,,\nsaved by hand\n",
    "a header as a comment, twice": "# " + TEXT.replace("\n5,Red,101", "\ntick,team,id,x,y\n5,Red,101"),
    "trailing commas": TEXT.replace("\n", ",\n").replace("y,", "y", 1),
    "no last newline": TEXT.rstrip(),
    "shuffled": as_table(random.Random(0).sample(ROWS, len(ROWS))),
    "rows twice": as_table(ROWS + ROWS[:20]),
    "other spellings": as_table(ROWS, ("Frame", "Faction", "Unit ID", "Position.X (m)", "pos_z")),
    "a board game's spellings": as_table(ROWS, ("turn", "player", "piece", "col", "row")),
    "names that are only alike": as_table(
        [(*row, 7) for row in ROWS], ("SimTime", "TeamNum", "ship_id", "x", "y", "match_id")
    ),
    "an index and floats": as_table(
        [(n, t + 0.0, s, i + 0.0, *p) for n, (t, s, i, *p) in enumerate(ROWS)], ("", *HEADER)
    ),
    "dead units": as_table([(*row, True) for row in ROWS] + [(3, "Red", 9, 0, 0, False)], (*HEADER, "alive")),
    "Parquet": as_parquet(ROWS, team=lambda column: column.dictionary_encode()),
}


@pytest.mark.parametrize("table", SAVED.values(), ids=list(SAVED))
def test_a_table_gives_its_rows_however_it_was_saved(table):
    match = parsed(table)
    assert (match.teams, match.warnings) == (("Blue", "Red"), [])
    assert rows_of(match) == stored(ROWS)


def test_ids_and_fractional_times_stay_the_users_own():
    rows = [(0.05, "1", "007", 0, 0), (0.05, "1", 7, 1, 1), (0.1, "2", "=scout", 2, 2), (0.1, "2", 2**40, 3, 3)]
    assert {row[:3] for row in map(tuple, rows)} == {
        (frame.time, frame.teams[side], frame.id_of(side, row + 1))
        for frame in parsed(as_table(rows)).frames()
        for side, row in np.argwhere(frame.agents[..., PRESENT]).tolist()
    }


def test_dates_and_stopwatch_times_are_seconds():
    noon = datetime(2024, 5, 1, 12, tzinfo=UTC)
    dated = [(noon + timedelta(seconds=tick / 2), *rest) for tick, *rest in ROWS]
    for table in as_table(dated), as_parquet(dated):
        assert parsed(table).times.tolist() == [noon.timestamp() + tick / 2 for tick in range(12)]
    assert parsed(as_table([(f"1:{tick:02}.5", *rest) for tick, *rest in ROWS])).times[-1] == 71.5


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3,Red,900,12 m,5", "line 134 has '12 m' as its x"),
        ("soon,Red,900,1,5", "line 134 has 'soon' as its tick"),
        ("3,Red,,1,5", "line 134 has no id"),
        ("3,,900,1,5", "line 134 has no team"),
        ("3,Red,900,1,5,2,7", "line 134 has more cells"),
        ("3,Red,101,1,5", "line 134 puts the unit '101' elsewhere than line 35"),
        ("3,Green,1,1,5", "line 134 has a third team, 'Green'"),
        ("3,R\udcf6d,1,1,5", "line 134 .* save the file as UTF-8"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(InputError, match=f"game.csv: .*{cause}"):
        parsed((TEXT + row + "\n").encode(errors="surrogateescape"))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (TEXT.replace("tick", "when"), "no column for the time among when, team"),
        ("tick,team,ship_id,pilot_id,x,y\n0,a,1,2,3,4\n", "no column for the id"),
        ("tick,team,id,x,y", "no row with a time"),
        ("tick,team,id,x,y,X\n0,a,1,2,3,4\n", "column x twice"),
        (as_parquet(ROWS)[:-20], "damaged or cut-off"),
    ],
    ids=range(5),
)
def test_a_bad_table_says_why(table, cause):
    with pytest.raises(InputError, match=cause):
        parsed(table)


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        (TEXT + "12,Red,101,4", CUT_OFF),
        (TEXT + "3,Red,900,NA,\n", "1 row with no position, from line 134"),
        (TEXT + "3,Red,900,-9999,-9999\n", "1 row with no position, from line 134"),
        (as_table([(*row[:4], 1.5, row[4]) for row in ROWS], (*HEADER, "z")), "heights in y: took z"),
        (TEXT + "3,ball,0,1,1\n", "rows of 'ball', which is no team"),
    ],
    ids=range(5),
)
def test_what_is_left_out_is_told(table, warning):
    match = parsed(table)
    assert rows_of(match) == stored(ROWS)
    assert len(match.warnings) == 1 and warning in match.warnings[0]


def test_a_missing_stretch_is_told():
    assert parsed(TEXT + "500,Red,101,1,1\n").warnings == ["has no row between the times 11 and 500"]


def test_positions_too_far_out_to_be_kept_well_are_told():
    (warning,) = parsed(as_table([(*row[:4], row[4] + 2e8) for row in ROWS])).warnings
    assert "kept only to 16" in warning


def test_a_warning_that_many_logs_share_is_counted(tmp_path):
    warnings = []
    folder = saved(tmp_path, [[*marched(seed, frames=3), (1, "ball", 0, 1, 1)] for seed in range(5)])
    action_rows([folder], (), warnings.append, lambda *_: None, jobs=1)
    assert ["'ball'" in warning for warning in warnings] == [True, True, True, False]
    assert warnings[-1] == "the same holds for 2 more logs"


def test_units_with_clocks_of_their_own_are_gathered():
    match = parsed(
        as_table([(tick + unit % 100 / 20 + unit // 500 / 2, team, unit, *xy) for tick, team, unit, *xy in ROWS])
    )
    assert match.agents[..., PRESENT].sum(axis=(1, 2)).tolist() == [11] * 12
    assert "times of their own" in match.warnings[0]


def test_settings_choose_columns_teams_and_sides(tmp_path):
    (tmp_path / "tracks.toml").write_text('teams = ["Red", "Blue"]\n[columns]\nx = "a"\ny = "b"\ntime = "when"\n')
    match = parsed(as_table([*ROWS, (3, "Green", 1, 1, 1)], ("when", "team", "id", "a", "b")), str(tmp_path / "1.csv"))
    assert match.teams == ("Red", "Blue")
    assert rows_of(match) == stored(ROWS)


@pytest.mark.parametrize(
    ("line", "choices"),
    [("scale = 3", "span, speed"), ('starts = "odd"', "fixed, changing"), ('columns.z = "up"', "time, team")],
)
def test_a_wrong_setting_is_told_with_the_choices(tmp_path, line, choices):
    (tmp_path / "tracks.toml").write_text(line)
    with pytest.raises(InputError, match=rf"tracks\.toml: .*{choices}"):
        parsed(TEXT, str(tmp_path / "1.csv"))


def test_rows_grow_with_the_units_and_those_of_the_long_dead_are_used_again(monkeypatch):
    monkeypatch.setattr(roster, "FORGOTTEN", 30)
    rows = [(tick, "Red", unit, unit, tick) for tick in range(300) for unit in range(max(0, tick - 9), tick + 1)]
    match = parsed(as_table(rows))
    sizes = [frame.agents.shape[1] for frame in match.frames()]
    assert sizes == sorted(sizes) and sizes[0] == 8 and sizes[-1] <= 60
    assert rows_of(match) == stored(rows)


def test_an_army_whose_units_keep_dying_keeps_few_rows_and_gives_no_journey_to_the_newborn():
    """Each unit stands still, far from the last one in its row."""
    lives = [(tick, unit) for tick in range(120) for unit in range(10 * tick, 10 * tick + 300)]
    rows = [(tick, "Red", unit, unit * 37 % 101, unit * 53 % 103) for tick, unit in lives]
    match = parsed(as_table(rows))
    assert match.agents.shape[2] <= 3 * 300 and rows_of(match) == stored(rows)
    assert GAME.detector().actions(match) == []


@given(st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 8), st.binary(max_size=8)), min_size=1, max_size=8))
def test_any_damage_gives_sound_frames_or_an_error(damage):
    data = bytearray(TEXT.encode())
    for place, length, junk in damage:
        data[int(place * len(data)) : int(place * len(data)) + length] = junk
    try:
        match = GAME.parse(bytes(data), "damaged")
    except InputError as error:
        assert re.search(r"line|column|header|table", error.cause)
        return
    assert np.isfinite(match.agents).all() and (np.diff(match.times) > 0).all()
