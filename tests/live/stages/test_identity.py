from dataclasses import replace
from functools import cache

from playtell.games.soccer import Soccer
from playtell.live.stages.board import Board
from playtell.live.stages.identity import IdentityStage
from tests.support.data import demo_playbooks, sample, soccer_match
from tests.support.soccer import select

GAME = Soccer()
CYRUS, HELIOS = demo_playbooks()


@cache
def demo():
    return list(GAME.detector().scenes(select(soccer_match(), slice(1500))))


def beliefs(scenes, side, playbooks, named=(None, None)):
    stage = IdentityStage(Board(GAME, (side,), playbooks, named=list(named)))
    return [(scene.frame.time, message["candidates"]) for scene in scenes for message in stage.update(scene)]


def test_a_known_team_is_doubted_at_first_and_named_within_a_few_hundred_cycles():
    said = beliefs(demo(), 0, [CYRUS, HELIOS])
    assert 40 < next(time for time, belief in said if belief.get("HELIOS2015", 0) >= 0.6) < 400
    assert said[-1][1]["HELIOS2015"] > 0.8


def test_a_stranger_is_never_named_and_a_fork_never_with_confidence():
    fork = list(GAME.detector().scenes(soccer_match(sample("v4"))))
    for scenes, stranger, most in ((demo(), 0, 0.3), (fork, 1, 0.7)):
        said = [beliefs(scenes, side, [CYRUS]) for side in (stranger, 1 - stranger)]
        wrongly, rightly = (max(belief.get("CYRUS_base", 0) for _, belief in own) for own in said)
        assert wrongly < most < rightly


def test_a_side_is_not_named_as_its_opponent():
    said = beliefs(demo(), 0, [CYRUS, HELIOS], named=(None, HELIOS))
    assert all("HELIOS2015" not in belief and belief["unknown"] > 0.9 for _, belief in said)


def test_nothing_is_said_of_a_side_with_nobody():
    scenes = [replace(scene, frame=replace(scene.frame, agents=0 * scene.frame.agents)) for scene in demo()[:50]]
    assert beliefs(scenes, 0, [CYRUS]) == []
