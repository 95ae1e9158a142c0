from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from playtell.games.soccer import Soccer
from playtell.games.soccer.forecast.watcher import SoccerWatcher
from playtell.live.stages.board import Board
from playtell.live.stages.forecast import ForecastStage
from playtell.live.stages.samples import SampleStage
from playtell.models.errors import PlaytellError
from playtell.models.learned.forecast_model import heads, upgrade
from playtell.models.playbook import Playbook
from playtell.offline.training.forecast.labels import labels
from tests.support.data import DATA, soccer_match
from tests.support.soccer import select

GAME = Soccer()
STORED = Playbook.load(DATA / "format-1.playbook")


def follow(match, side, playbook=None):
    """The labels, and each frame's forecast, plans and courses. No bundled model has seen the demo's match."""
    scenes, board = list(GAME.detector().scenes(match)), Board(GAME, (side,), [playbook] if playbook else [])
    board.named[side] = playbook
    stages, said = (SampleStage(board), ForecastStage(board)), []
    for scene in scenes:
        for stage in stages:
            stage.update(scene)
        said.append((board.forecasts[side], board.sampled and board.plans[side], board.sampled and board.courses[side]))
    return labels(GAME.forecasting(), scenes, side), *zip(*said, strict=True)


@cache
def helios():
    return follow(soccer_match(), 0)


def receivers_named(known, forecasts, lead):
    kicks = np.flatnonzero((known["to_handover"] == lead) & known["playing"])
    return np.mean([forecasts[index].receiver == known["receiver"][index] + 1 for index in kicks])


def test_the_general_model_names_receivers():
    known, forecasts, *_ = helios()
    assert receivers_named(known, forecasts, 0) > 0.78
    assert receivers_named(known, forecasts, 3) > 0.55


def test_prospects_come_true_about_as_often_as_they_say():
    firsts, seconds, misses = [], [], []
    for known, forecasts, *_ in (helios(), follow(soccer_match(), 1)):
        for index in np.flatnonzero(known["possessed"] & known["playing"] & ~known["restart"])[::3]:
            prospects, then = forecasts[index].prospects(None), {name: column[index] for name, column in known.items()}
            assert sum(prospect.probability for prospect in prospects) < 1.001
            for first in (prospect for prospect in prospects[:1] if prospect.kind == "pass"):
                names = then["giver"] + 1, then["receiver"] + 1
                firsts.append((first.probability, then["outcome"] == heads.HANDOVER and first[1:3] == names))
                if firsts[-1][1]:
                    misses.append((first.destination_error, np.hypot(*(then["destination"] - first.destination))))
                    second = forecasts[index].prospects(first)[0]
                    assert second.agent == first.target != second.target
                    passed = then["sequel_outcome"] == heads.HANDOVER and second.target == then["sequel_receiver"] + 1
                    seconds.append((second.probability, passed))
    # The share of second passes that come true differs from the stated one by about 0.09 from match to match.
    for pairs, least, slack in ((firsts, 0.35, 0.08), (seconds, 0.2, 0.15)):
        stated, happened = np.mean(pairs, axis=0)
        assert happened > least
        assert stated == pytest.approx(happened, abs=slack)
    stated, happened = np.mean(misses, axis=0)
    assert stated == pytest.approx(happened, rel=0.25)


def test_routes_are_far_nearer_than_keeping_the_velocity():
    match, (*_, courses), errors = soccer_match(), helios(), []
    for index, course in enumerate(courses[:-21]):
        if course and set(match.modes[index : index + 21]) == {"play_on"}:
            now, then = match.agents[index, 0, 1:], match.agents[index + 20, 0, 1:, :2]
            assert course.agents[1:, 0] == pytest.approx(now[:, :2])
            guesses = course.agents[1:, course.ahead.index(20)], now[:, :2] + 20 * now[:, 2:4]
            errors.append([np.linalg.norm(guess - then, axis=1).mean() for guess in guesses])
    ours, theirs = np.mean(errors, axis=0)
    assert ours < 0.69 * theirs


def test_plans_foretell_the_possession_better_than_their_frequencies():
    known, _, plans, _ = helios()
    judged = [index for index, said in enumerate(plans) if said and known["plan"][index] >= 0]
    table, followed = np.array([list(plans[index].values()) for index in judged]), known["plan"][judged]
    assert table.sum(axis=1) == pytest.approx(1)
    frequencies = np.bincount(followed) / len(followed)
    assert -np.log(table[np.arange(len(table)), followed]).mean() < -0.6 * np.log(frequencies[followed]).mean()


def test_a_player_who_is_off_the_pitch_is_never_named():
    match = select(soccer_match(), slice(400))
    match = replace(match, agents=match.agents.copy())
    match.agents[:, 0, 8:] = 0
    _, forecasts, _, courses = follow(match, 0)
    for forecast in filter(None, forecasts):
        named = [number or 1 for prospect in forecast.prospects(None) for number in (prospect.agent, prospect.target)]
        assert max([forecast.agent, *forecast.receivers, forecast.passer, *named]) <= 8
    assert np.isnan(next(filter(None, courses)).agents[:, 0, 0]).tolist() == [False] * 8 + [True] * 3


def test_a_format_1_playbook_forecasts_at_least_as_well_as_it_did():
    known, forecasts, *_ = follow(soccer_match(), 1, STORED)
    kicks = np.flatnonzero((known["to_handover"] == 0) & known["playing"])
    for lead, log_loss_in_release in ((0, 0.494), (3, 1.022)):
        said = [(forecasts[kick - lead], known["receiver"][kick] + 1) for kick in kicks if forecasts[kick - lead]]
        assert (
            -np.log([forecast.receivers.get(number, 0.005) for forecast, number in said]).mean() < log_loss_in_release
        )


def test_a_format_1_network_by_itself_says_what_it_said_in_its_release(monkeypatch):
    monkeypatch.setattr(upgrade, "STORED_SHARE", 1.0)
    monkeypatch.setattr(SoccerWatcher, "about_to_act", lambda watcher, side: True)
    known, forecasts, *_ = follow(select(soccer_match(), slice(600)), 1, STORED)
    released = (140, 0.3062, 11, -41.97, -18.6), (160, 0.7651, 7, -40.87, -2.08), (230, 0.2734, 10, -46.34, -20.54)
    for time, danger, receiver, *place in released:
        forecast = forecasts[np.flatnonzero(known["time"] == time)[-1]]
        assert (forecast.danger, forecast.receiver) == (pytest.approx(danger, abs=0.03), receiver)
        assert forecast.destination == pytest.approx(place, abs=0.5)


def test_a_damaged_model_is_refused_by_name():
    damaged = replace(STORED, sections={"forecast": {**STORED.sections["forecast"], "agent_out": np.zeros((4, 3, 9))}})
    with pytest.raises(PlaytellError, match="CYRUS_base has a damaged forecast model"):
        ForecastStage(Board(GAME, (0,), [damaged]))
