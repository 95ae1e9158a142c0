"""The commands that work on files."""

import csv
import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import networkx
import pytest
from pyarrow import parquet

from playtell.models.playbook import Playbook
from playtell.offline.evaluation import evaluate
from tests.support.commands import of_type, playtell, refusal, replayed
from tests.support.data import BUNDLE, MATCH, SYNCH, text_log
from tests.support.pages.browser import chromium
from tests.support.tracks import NORTH, SOUTH, marched, saved

SHORT = SYNCH / "match.rcg.xz"
HELIOS = BUNDLE / "HELIOS2015.playbook"


def test_help_loads_nothing_heavy():
    heavy = "{'numpy', 'numba', 'zmq', 'scipy', 'pyarrow'} & set(sys.modules)"
    check = f"import sys, playtell.launch.cli as cli; cli.application(); print({heavy})"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


def test_a_team_learned_on_the_right_is_known_on_the_left(tmp_path):
    playtell("train", MATCH, "--team", "CYRUS_base", "-o", playbook := tmp_path / "cyrus.playbook")
    assert [record.side for record in Playbook.load(playbook).matches] == [1]
    said = replayed(SHORT, "--playbook", playbook, "--side", "l", "--anonymous")
    assert of_type(said, "identity")[-1]["candidates"]["CYRUS_base"] > 0.6
    assert said[-1]["state"] == "ended"


def test_what_is_learned_in_a_match_is_saved_beside_what_is_there(tmp_path):
    (tmp_path / "CYRUS_base.playbook").write_text("mine")
    replayed(SHORT, "--playbook", HELIOS, "--save-learned", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["CYRUS_base-2.playbook", "CYRUS_base.playbook"]
    learned = Playbook.load(tmp_path / "CYRUS_base-2.playbook")
    assert learned.team == "CYRUS_base" and len(learned.matches[0].actions) > 30


@pytest.mark.parametrize(
    "command",
    [("train", SHORT, "--team", "CYRUS_base"), ("report", HELIOS), ("actions", SHORT), ("segment", SHORT)],
    ids=lambda command: command[0],
)
def test_no_command_overwrites_a_file_of_another_kind(tmp_path, command):
    suffix = {"segment": "svg", "report": "html"}.get(command[0], "csv")
    (path := tmp_path / f"notes.{suffix}").write_text("mine")
    assert "left alone" in refusal(*command, "-o", path)
    assert path.read_text() == "mine"


def test_errors_are_one_line_that_names_the_file():
    assert refusal("replay", "missing.rcg") == "playtell: missing.rcg: cannot be read: No such file or directory"
    assert refusal("show", SHORT).startswith(f"playtell: {SHORT}: is not a playbook")


def test_show_filters_plays_and_exports_the_graph(tmp_path):
    assert "HELIOS2015" in playtell("show", HELIOS).stdout
    every, goals = (json.loads(playtell("show", HELIOS, "--json", *more).stdout) for more in ([], ["--outcome=goal"]))
    assert 0 < len(goals["plays"]) < len(every["plays"]) == len(Playbook.load(HELIOS).plays)
    playtell("show", HELIOS, "--graphml", path := tmp_path / "graph.graphml")
    carried = sum(count for *_, count in networkx.read_graphml(path).edges(data="count"))
    assert carried == sum(not action.beside for record in Playbook.load(HELIOS).matches for action in record.actions)


def test_a_graph_replaces_only_one_of_playtells(tmp_path):
    for level in (5, 9):
        playtell("show", HELIOS, "--graphml", path := tmp_path / "graph.graphml", "--level", level)
    assert networkx.read_graphml(path).graph["level"] == 9
    path.write_text("<graphml/>")
    assert "left alone" in refusal("show", HELIOS, "--graphml", path)
    assert path.read_text() == "<graphml/>"


def test_csv_parquet_and_replay_have_the_same_actions(tmp_path):
    rows = list(csv.DictReader(io.StringIO(playtell("actions", SHORT).stdout)))
    playtell("actions", SHORT, "-o", path := tmp_path / "actions.parquet")
    tables = rows, parquet.read_table(path).to_pylist(), of_type(replayed(SHORT), "action")
    first, second, third = ([(row["side"], row["action"], int(row["start"])) for row in table] for table in tables)
    assert first == second == third != []


def test_a_team_name_is_no_formula_in_a_spreadsheet(tmp_path):
    (path := tmp_path / "log.rcg").write_bytes(text_log().replace(b"CYRUS_base", b"=1+1"))
    assert {row["team"] for row in csv.DictReader(io.StringIO(playtell("actions", path).stdout))} == {
        "'=1+1",
        "HELIOS2015",
    }


def test_segment_gives_data_and_a_picture_of_a_stretch(tmp_path):
    picture = tmp_path / "groups.svg"
    found = json.loads(
        playtell("segment", SHORT, "--from=100", "--to=200", "--groups=4", "--json", "-o", picture).stdout
    )
    stays = [stay for group in found["groups"] for stay in group["stays"]]
    assert len(found["groups"]) == 4
    assert len({(stay["side"], stay["agent"]) for stay in stays}) == 22
    assert all(100 <= stay["start"] <= stay["end"] <= 200 for stay in stays)
    assert "Group 4" in "".join(ElementTree.parse(picture).getroot().itertext())


def test_evaluate_beats_its_baselines_and_plots(tmp_path):
    plots = "--plot", tmp_path / "f.svg", "--reliability", tmp_path / "reliability.svg"
    figures = json.loads(playtell("evaluate", MATCH, SHORT, "--team", "CYRUS_base", "--json", *plots).stdout)
    assert figures == json.loads(json.dumps(evaluate([MATCH, SHORT], "CYRUS_base", jobs=1)))
    assert figures["play_precision"] > figures["baselines"]["commonest_step"] + 0.3
    assert (figures["matches"], figures["seen_by_general_model"]) == (2, 0)
    assert figures["receiver_top1"] > figures["baselines"]["nearest_top1"] + 0.2
    assert [ElementTree.parse(path).getroot().tag[-3:] for path in plots[1::2]] == ["svg", "svg"]


def test_evaluate_tells_labelled_plans_against_time(tmp_path):
    roads = {"north": NORTH, "south": SOUTH}
    plans = [*roads] * 4
    games = saved(tmp_path / "games", [marched(seed, [roads[plan]], frames=120) for seed, plan in enumerate(plans)])
    rows = "".join(f"game-{number}.csv,Red,{plan}\n" for number, plan in enumerate(plans))
    (labels := tmp_path / "labels.csv").write_text("log,team,plan\n" + rows)
    options = "--team=Red", "--labels", labels, "--jobs=1", "--plot", tmp_path / "plans.svg"
    said = playtell("evaluate", games, *options).stdout
    assert "north: 4 right" in said and "south: 4 right" in said
    assert "Nearest neighbour" in (tmp_path / "plans.svg").read_text()


def test_the_report_stands_alone_and_keeps_a_name_as_text(tmp_path):
    playbook, name = Playbook.load(HELIOS), "<img src=x onerror=alert(1)>"
    playbook.teams = [name]
    playbook.save(tmp_path / "a.playbook")
    playtell("report", tmp_path / "a.playbook", "-o", path := tmp_path / "report.html")
    with chromium() as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert name in page.inner_text("h1")
        assert page.locator("svg").count() > 10
        assert playbook.matches[0].opponent in page.inner_text("body")
    assert requests == [path.as_uri()]
