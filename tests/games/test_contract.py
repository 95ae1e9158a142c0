"""What every game must do. The last is the example, installed as a user would install it."""

import json
import math
import os
import shutil
import subprocess
import sys
from itertools import islice
from types import SimpleNamespace

import pytest

from playtell.models.errors import InputError
from playtell.models.io.wire import frame_body, read_frame
from playtell.models.runtime import registry
from tests.support.commands import of_type, playtell, replayed
from tests.support.data import MATCH, ROOT, SYNCH
from tests.support.tracks import NORTH, SOUTH, marched, saved


@pytest.fixture(scope="module", params=["soccer", "tanks", "tracks", "patrol"])
def case(request, tmp_path_factory):
    """A game, logs to learn a team from, and another log."""
    folder = tmp_path_factory.mktemp(request.param)
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "soccer":
            team, logs = "CYRUS_base", [MATCH, SYNCH / "match.rcg.xz"]
        elif request.param == "tanks":
            playtell("tanks", "record", "left_flank", "--seeds=0-9", "-o", folder / "logs")
            team, logs = "Red", sorted((folder / "logs").iterdir())
        elif request.param == "tracks":
            roads = [[(x, 1.5 * y * flip) for x, y in (*NORTH, *SOUTH[-2::-1])] for flip in (1, -1)]
            games = [marched(seed, roads, frames=400, noise=0.002, hidden=0.1) for seed in range(9)]
            team, logs = "Red", sorted(saved(folder / "logs", games).iterdir())
        else:
            source = shutil.copytree(ROOT / "examples/patrol", folder / "source")
            subprocess.run([sys.executable, "-m", "pip", "-q", "install", source, "-t", folder / "site"], check=True)
            patch.setenv("PYTHONPATH", str(folder / "site"), prepend=os.pathsep)
            patch.syspath_prepend(folder / "site")
            subprocess.run([sys.executable, "-m", "patrol_logs", folder / "logs"], check=True)
            team, logs = "Guards", sorted((folder / "logs").iterdir())
        registry._installed.cache_clear()
        game, playbook = registry.load_game(request.param), folder / "team.playbook"
        playtell("train", *logs[:-1], "--team", team, "-o", playbook)
        match = game.read(logs[-1])
        game = game.surveyed([match])
        scenes = list(game.detector().scenes(match))
        yield SimpleNamespace(game=game, team=team, log=logs[-1], playbook=playbook, match=match, scenes=scenes)
    registry._installed.cache_clear()


def test_only_its_own_logs_are_recognised_and_junk_is_refused(case):
    assert not case.game.recognises("notes.txt", b"hello")
    with pytest.raises(InputError, match="junk"):
        case.game.parse(b"hello", "junk")


def test_the_detector_is_causal_and_the_same_in_bulk(case):
    actions = [action for scene in case.scenes for action in scene.settled]
    assert len(actions) > 20
    assert actions == case.game.detector().actions(case.match)
    for scene in case.scenes:
        assert all(a.index <= scene.index and a.start <= a.end <= scene.frame.time for a in scene.settled)


def test_actions_and_facts_are_in_the_taxonomies_and_have_words(case):
    game, trees = case.game, case.game.taxonomies
    for scene in (scene for scene in case.scenes if scene.settled):
        for action in scene.settled:
            assert action.name in trees.actions.leaves() and action.role in trees.roles.leaves()
            assert game.describe_step(action.name, action.origin, action.destination)
        for fact in game.facts(scene, 0):
            assert fact.concept in getattr(trees, fact.kind) and game.describe_fact(fact)


def test_agents_are_in_the_scenery_and_restoring_undoes_orienting(case):
    left, top, right, bottom = case.game.scenery(case.match.context).bounds
    for x, y in case.match.agents[100, :, 0, :2].tolist():
        assert left <= x <= right and top <= y <= bottom
        assert math.dist(case.game.restore(1, case.game.orient(1, (x, y))), (x, y)) == 0


def test_frames_survive_the_wire(case):
    for frame in islice(case.match.frames(), 0, None, 50):
        again = read_frame(case.game, json.loads(json.dumps(frame_body(case.game.name, frame))))
        assert (again.agents == frame.agents).all() and list(again.events) == list(frame.events)


def test_plays_learned_from_other_logs_are_called_and_come_true(case):
    said = replayed(case.log, "--playbook", case.playbook)
    assert {message["type"] for message in said} >= {"action", "forecast", "segments", "strategy"}
    assert of_type(said, "play", state="completed", side="lr"[case.match.teams.index(case.team)])


def test_report_segment_and_watch_work(case, tmp_path):
    playtell("report", case.playbook, "-o", page := tmp_path / "report.html")
    assert case.team in page.read_text() and "<svg" in page.read_text()
    assert json.loads(playtell("segment", case.log, "--to=200", "--json").stdout)["groups"]
    assert (
        case.team
        in playtell("watch", case.log, "--speed=0", "--publish=off", "--dashboard-port=0", "--terminal").stdout
    )
