import random
import subprocess
import sys
from dataclasses import replace
from shutil import which

import numpy as np
import pytest
from pyarrow import parquet

from playtell.games.tracks import Tracks
from playtell.games.tracks.sender import TrackSender
from playtell.live.feed import Feed
from playtell.live.recognizer import Recognizer
from playtell.models.errors import InputError
from playtell.models.playbook import Playbook
from playtell.offline.export import action_rows, to_csv, to_parquet
from playtell.offline.training.trainer import learn
from tests.support.commands import PATIENCE, of_type, playtell, running
from tests.support.data import ROOT
from tests.support.tracks import NORTH, SOUTH, as_table, instants, marched, saved

RAID = ROOT / "examples/raid"
PLAYED = [
    (tick / 4, team, f"u{unit}", *place)
    for tick, team, unit, *place in marched(99, units=20, noise=0.002, hidden=0.3, turn=1)
    if tick >= 2 * (unit % 100) or team == "Blue"
]
"""Seconds, text ids, and units that spawn and drop out of sight."""


@pytest.fixture(scope="module")
def playbook(tmp_path_factory):
    games = [[(tick / 4, *rest) for tick, *rest in marched(n, [(NORTH, SOUTH)[n % 2]], turn=n)] for n in range(8)]
    return learn([saved(tmp_path_factory.mktemp("logs"), games)], "Red", jobs=1)


def said(playbooks, frames):
    recognizer = Recognizer(Tracks(), playbooks)
    return [message for frame in frames for message in recognizer.update(frame)] + recognizer.close()


def from_file(playbooks, rows):
    return said(playbooks, Tracks().parse(as_table(rows).encode(), "game").frames())


@pytest.mark.parametrize("trained", [True, False])
def test_a_file_a_call_and_a_feed_give_the_same_messages(playbook, trained):
    playbooks = [playbook] * trained
    expected = from_file(playbooks, PLAYED)
    assert {message["type"] for message in expected} >= {"action", "segments", "strategy"}

    recognizer, shuffled = Recognizer(Tracks(), playbooks), random.Random(0).sample
    called = [m for time, rows in instants(PLAYED) for m in recognizer.update_rows(time, shuffled(rows, len(rows)))]
    assert called + recognizer.close() == expected

    with TrackSender("tcp://127.0.0.1:*") as sender:
        feed = Feed(Tracks(), sender.address)
        assert sender.wait_for_listeners(timeout=PATIENCE)
        for time, rows in instants(PLAYED):
            sender.send_rows(time, rows)
    frames = []
    while not feed.finished:
        frames += filter(None, [feed.poll(1)])
    feed.close()
    assert said(playbooks, frames) == expected


@pytest.mark.parametrize("trained", [True, False])
def test_later_rows_change_no_earlier_message(playbook, trained):
    other = [(time, team, unit, *(place if time < 25 else (9 * place[0], 0))) for time, team, unit, *place in PLAYED]
    first, second = ([m for m in from_file([playbook] * trained, rows) if m["time"] < 25] for rows in (PLAYED, other))
    assert len(first) > 20 and first == second


def test_messages_have_the_files_ids_times_and_places(playbook):
    messages, places = from_file([playbook], PLAYED), {(time, unit): place for time, _, unit, *place in PLAYED}
    reds = {unit for _, team, unit, *_ in PLAYED if team == "Red"}
    actions = of_type(messages, "action", side="r")
    assert len(actions) >= 5
    for action in actions:
        assert action["to"] == pytest.approx(places[action["end"], action["agent"]], abs=1)
    for kind in ("routes", "strategy"):
        assert {unit for m in of_type(messages, kind, side="r") for it in m["groups"] for unit in it["members"]} == reds
    members = {tuple(unit) for m in of_type(messages, "segments") for it in m["groups"] for unit in it["members"]}
    assert {unit for side, unit in members if side == "r"} == reds


def test_the_measures_are_those_of_the_team_that_plays(playbook):
    other = replace(playbook, teams=["Green"], context={"measures": playbook.context["measures"] | {"span": 9000}})
    assert of_type(from_file([other, playbook], PLAYED), "action", side="r") == of_type(
        from_file([playbook], PLAYED), "action", side="r"
    )


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("Red", 1, 0, 0), ("Red", 1, 2, 2)], "a unit twice"),
        ([("Red", 1, 0)], "length 4"),
        ([("Red", 1, 1e30, 0)], "below 1e"),
        ([(team, 1, 0, 0) for team in "ABC"], "third team"),
    ],
)
def test_bad_rows_are_refused_and_the_match_goes_on(rows, cause):
    recognizer = Recognizer(Tracks(), stages=())
    with pytest.raises(InputError, match=f"rows at time 0: .*{cause}"):
        recognizer.update_rows(0, rows)
    assert recognizer.update_rows(1, [("Red", 1, 0, 0)])[0]["teams"] == ["Red", ""]


def test_numpy_values_are_taken_as_they_are():
    rows = [(np.str_("Red"), np.int64(4), np.float32(1), np.float64(2))]
    assert Recognizer(Tracks(), stages=()).update_rows(np.int32(3), rows)[0]["time"] == 3


@pytest.mark.parametrize("road", [NORTH, [(0, 0), (1, 0)]], ids=["bent", "straight"])
@pytest.mark.parametrize("guards", [3, 0])
def test_ten_games_on_one_path_give_a_play(tmp_path, road, guards):
    book = learn([saved(tmp_path, [marched(seed, [road], guards=guards) for seed in range(10)])], "Red", jobs=1)
    assert book.plays[0].strong >= 8 and len(book.plays[0].steps) >= 3


def test_exported_actions_keep_text_ids_and_fractional_times(tmp_path):
    folder = saved(tmp_path, [[(time, team, f"={unit}", *place) for time, team, unit, *place in PLAYED]])
    rows = action_rows([folder], ["Red"], pytest.fail, lambda *_: None)
    (path := tmp_path / "actions.parquet").write_bytes(to_parquet(rows))
    table = parquet.read_table(path).to_pylist()
    live = of_type(from_file([], PLAYED), "action", side="r")
    assert [(row["agent"], row["end"]) for row in table] == [(f"={m['agent']}", m["end"]) for m in live] != []
    assert to_csv(rows).count(b",'=u") == len(rows)


@pytest.fixture(scope="module")
def raiders(tmp_path_factory):
    """The guide's first two commands."""
    raids = tmp_path_factory.mktemp("guide") / "raids"
    subprocess.run([sys.executable, RAID / "raid.py", raids], check=True)
    playtell("train", raids, "--team", "Raiders", "--labels", raids / "labels.csv", "-o", raids / "r.playbook", "-j1")
    return raids / "r.playbook"


def test_the_guides_python_guards_stop_the_feints_too(raiders):
    assert Playbook.load(raiders).context["settings"]["rate"] == 10
    done = subprocess.run([sys.executable, RAID / "guard.py", raiders], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["by plan: stopped 12 of 12 raids", "by eye: stopped 8 of 12 raids"]


def test_the_guides_cpp_guards_hear_of_the_feint(raiders, tmp_path):
    built = which("g++") and subprocess.run(
        ["g++", "-std=c++17", RAID / "guard.cpp", "-lzmq", "-o", tmp_path / "guard"]
    )
    if not built:
        pytest.skip("needs g++")
    assert built.returncode == 0
    rows, messages = f"ipc://{tmp_path}/rows", f"ipc://{tmp_path}/messages"
    with running("watch", rows, "-p", raiders, "--publish", messages, "--no-dashboard") as watch:
        done = subprocess.run([tmp_path / "guard", rows, messages], capture_output=True, text=True, timeout=PATIENCE)
        assert watch.wait(PATIENCE) == 0
    assert "feint, so the guards move" in done.stdout
