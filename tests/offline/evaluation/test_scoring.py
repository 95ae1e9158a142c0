"""The project's own reference events and scoring."""

from dataclasses import replace

import pytest

from playtell.games.soccer import Soccer
from playtell.models.action import Action
from playtell.models.learned.forecast_model import load_general
from playtell.models.message import SIDES
from playtell.models.prediction.reference import Reference, Turn
from playtell.offline.evaluation.heldout import held_out
from playtell.offline.evaluation.scoring import Score
from playtell.offline.lesson import take_lesson
from playtell.offline.training.forecast import general
from playtell.offline.training.forecast.topic import ForecastTopic
from tests.support.data import soccer_match, truth_rows
from tests.support.soccer import select

GAME = Soccer()


def kick(time, agent, target, side=0):
    name = "pass_to_player" if target else "unsuccessful_shot"
    return Action(side, agent, "", name, time, time + 5, (0, 0), (9, 0), target, 0, time)


def call(time, *kicks, state="abandoned"):
    """Its own verdict must not matter."""
    steps = [
        {"action": k.name, "role": "", "agent": k.agent, "target": k.target, "from": (0, 0), "to": (9, 0)}
        for k in kicks
    ]
    first = {"type": "play", "side": "l", "run": time, "time": time, "probability": 0.8, "done": [], "remaining": steps}
    return [first | {"state": "announced"}, first | {"state": state}]


@pytest.mark.parametrize("kind", ["pass", "shot"])
def test_the_reference_events_are_those_of_an_independent_derivation(kind):
    derived = [
        (SIDES[action.side], str(action.agent), str(action.target or ""), str(action.start))
        for action in GAME.reference(soccer_match()).actions
        if GAME.call_kind(action.name) == kind
    ]
    assert derived == [(row["side"], row["player"], row["receiver"], row["time"]) for row in truth_rows(kind)]


def test_a_log_without_the_servers_record_has_no_reference():
    assert GAME.reference(select(soccer_match(), slice(100))) is None


def test_calls_are_scored_by_hand():
    kicks = [kick(20, 7, 9), kick(40, 9, 11), kick(60, 11, None), kick(90, 2, 3), kick(120, 3, 4)]
    turns = [Turn(0, None), *(Turn(time, 0) for time in (20, 25, 40, 45, 60)), Turn(80, 1), Turn(90, 0), Turn(120, 0)]
    messages = [
        *call(5, kicks[0]),  # at a restart, and true
        *call(30, kicks[1], kicks[2]),  # of two steps, and true
        *call(70, kicks[3], state="completed"),  # the other side has the ball in between
        *call(100, kick(120, 3, 5), state="completed"),  # the wrong receiver
        *call(130, kicks[0], state="undecided"),
    ]
    (score := Score()).judge_calls(GAME, messages, Reference(kicks, turns))
    figures = score.figures()
    assert {
        kind: (figures[f"{kind}s_per_side"], figures[f"{kind}_precision"], figures[f"{kind}_lead_median"])
        for kind in ("play", "open_play", "restart_play", "long_play")
    } == {"play": (4, 0.5, 30), "open_play": (3, 0.3333, 30), "restart_play": (1, 1, 15), "long_play": (1, 1, 30)}
    assert figures["play_calibration_error"] == pytest.approx(0.3)


def test_no_match_is_scored_with_a_model_that_has_seen_it(monkeypatch):
    scenes = [list(GAME.detector().scenes(select(soccer_match(), slice(at, at + 600)))) for at in (600, 1200)]
    lessons = [take_lesson(GAME, "", some, 0, [ForecastTopic()]) for some in scenes]
    for lesson, name in zip(lessons, "ab", strict=True):
        lesson.source = lesson.record.id = name
    marks = {lesson.source: lesson.record.mark for lesson in lessons}
    spoiled = replace(load_general(GAME.forecasting().general), matches=list(marks.values()))
    monkeypatch.setattr(general, "load_general", lambda path: spoiled)
    for source, (playbook,), model in held_out(GAME, lessons, list(marks)):
        others = [mark for name, mark in marks.items() if name != source]
        assert model.matches == [record.mark for record in playbook.matches] == others
