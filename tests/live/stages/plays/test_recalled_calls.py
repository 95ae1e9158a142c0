"""Calls from precedents alone, in a game with no forecast of its own."""

import numpy as np
import pytest

from playtell.live.stages.board import Board
from playtell.live.stages.plays import PlayStage
from playtell.models.action import Scene
from playtell.models.frame import COLUMNS, Frame
from playtell.models.playbook import Playbook
from playtell.offline.calibration.playbook import calibrate
from tests.support.plays import GAME, blur, record

START = [("C-FW", "dribble", (x, 0)) for x in (-80, -60, -40)]
LEFT = [*START, ("C-FW", "dribble", (-20, -30)), ("C-FW", "shot", (0, -40)), (20, -40)]
RIGHT = [*START, ("C-FW", "dribble", (-20, 30)), ("C-FW", "shot", (0, 40)), (20, 40)]
FRAME = Frame(0, "play_on", ("A", "B"), (0, 0), np.zeros((2, 1, COLUMNS), np.float32), np.zeros((0, 4), np.float32))


def playbook_of(*routes):
    random = np.random.default_rng(0)
    playbook = Playbook(
        GAME.name, ["A"], [record([blur(random, route)], f"game {n}") for n, route in enumerate(routes)]
    )
    calibrate(GAME, playbook)
    return playbook


def said(playbook, route, plans=None, **options):
    """(step, message) for a side that takes one step in each frame."""
    board = Board(GAME, (0,), [playbook], named=[playbook, None], plans=[plans or {}, {}], **options)
    stage, actions = PlayStage(board), record([route]).actions
    scenes = [Scene(a.index + 1, FRAME, True, ((), ()), [a], (), {} if a is actions[-1] else {0: 0}) for a in actions]
    return [(step, message) for step, scene in enumerate(scenes) for message in stage.update(scene)]


def test_a_sides_one_route_is_called_but_not_before_it_has_moved():
    (step, first), *_ = messages = said(playbook_of(*[LEFT] * 10), LEFT)
    assert step == 1 and "seen 10 times" in first["text"]
    assert {message["state"] for _, message in messages} == {"announced", "advanced", "completed"}


def test_the_call_ends_as_soon_as_the_side_goes_another_way():
    assert [(step, m["state"]) for step, m in said(playbook_of(*[LEFT] * 10), RIGHT)] == [
        (1, "announced"),
        (2, "abandoned"),
    ]


def test_nothing_is_called_during_a_plan_that_the_playbook_never_saw():
    assert said(playbook_of(*[LEFT] * 10), LEFT, {"left": 0.2, "unknown": 0.8}) == []


@pytest.mark.parametrize("lefts", [12, 16])
def test_at_a_fork_the_probability_is_about_the_share_that_went_that_way(lefts):
    playbook = playbook_of(*[LEFT] * lefts, *[RIGHT] * (20 - lefts))
    (_, first), *_ = said(playbook, LEFT, threshold=0.3)
    assert first["remaining"][0]["to"] == pytest.approx((-20, -30), abs=1)
    assert first["probability"] == pytest.approx(lefts / 20, abs=0.15)


def test_one_run_is_no_precedent():
    assert said(playbook_of(LEFT), LEFT, threshold=0.01) == []
