import math

import pytest

from playtell.models.errors import InputError
from playtell.offline.training.labels import placed, read_labels, usable
from tests.support.plans import lessons

HEADER = "log,team,plan,from,to\n"
CLEAN = HEADER + "game-0.csv,Red,hook,,\ngame-1.csv,Red,großer Bogen,2.5,40\n"


def read(tmp_path, content):
    (path := tmp_path / "labels.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_labels(path)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("2.5", "2,5"),
        CLEAN.replace(",", ", ") + "\n,,,,\n",
        'Plan,Notes,TEAM,Log,To,From\n"hook","a, b",Red,game-0.csv,,\ngroßer Bogen,,Red,game-1.csv,40,2.5\n',
    ],
)
def test_labels_are_read_as_people_save_them(tmp_path, content):
    assert [label[:5] for label in read(tmp_path, content)] == [
        ("game-0.csv", "Red", "hook", -math.inf, math.inf),
        ("game-1.csv", "Red", "großer Bogen", 2.5, 40),
    ]


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("", "no header row"),
        ("game-0.csv,Red,hook\n", "no header row"),
        (HEADER, "no labels below"),
        (CLEAN.encode("cp1252"), "not CSV in UTF-8"),
        ("log,team,plan,start,end\na,Red,b,0,1\n", "a span is `from` and `to`"),
        ("log,team,plan,plan\na,Red,b,c\n", "`plan` twice"),
        ("log,team,plan\ngame-0.csv,Red,left, then right\n", "row 2: has more cells"),
        (CLEAN + "game-2.csv,Red,,,\n", "row 4: has no plan"),
        (CLEAN + "game-2.csv,Red,rush,soon,\n", "row 4: its `from` is 'soon'"),
        (CLEAN + "game-2.csv,Red,rush,9,9\n", "row 4: its span from 9 to 9 is empty"),
        (CLEAN + "gane-2.csv,Red,rush,,\n", "row 4: gane-2.csv is not among the logs; the nearest is game-2.csv"),
        (CLEAN + "game-2.csv,Green,rush,,\n", "row 4: game-2.csv has no team Green; it has Blue and Red"),
        (CLEAN + "game-1.csv,Red,rush,39,60\n", "row 4: overlaps .*row 3"),
        (CLEAN + "game-0.csv,Red,rush,,\n", "row 4: overlaps .*row 2"),
        (CLEAN + "game-2.csv,Red,Hook,,\n", "row 4: spells `Hook` what .*row 2 spells `hook`"),
        (CLEAN + "game-2.csv,Red,Unknown,,\n", "row 4: `unknown` is kept"),
        (HEADER + "game-0.csv,Blue,wall,,\n", "row 2: neither it nor any other label is for Red"),
    ],
)
def test_bad_labels_are_refused_by_file_and_row(tmp_path, content, error):
    with pytest.raises(InputError, match=f"labels.csv.*{error}"):
        placed(read(tmp_path, content), lessons())


def test_repeats_the_other_team_and_spans_that_touch_are_fine(tmp_path):
    more = "game-0,Red,hook,,\ngame-0.csv,Blue,wall,,\n.\\game-1.csv,Red,rush,40,\n"
    found = placed(read(tmp_path, CLEAN + more), lessons())
    assert [(index, label.plan) for index, label in found] == [(0, "hook"), (1, "großer Bogen"), (1, "rush")]


def test_the_label_of_a_log_that_gave_nothing_is_left_out_with_a_warning(tmp_path):
    (tmp_path / "damaged.csv").touch()
    warnings = []
    kept = usable(read(tmp_path, CLEAN + "damaged.csv,Red,rush,,\n"), lessons(), [tmp_path], warnings.append)
    assert len(kept) == 2 and "row 4: damaged.csv gave nothing to learn about Red" in warnings[0]
