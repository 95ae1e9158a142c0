import numpy as np
import pytest

from playtell.games.soccer import Soccer
from playtell.live.recognizer import Recognizer
from playtell.live.stages.forecast import ForecastStage
from playtell.live.stages.plays import PlayStage
from playtell.models.learned.calibration import Calibration, load_calibration
from playtell.models.learned.logistic import logistic
from playtell.offline.calibration.regression import regress
from playtell.offline.calibration.rehearsal import Trial, called, fit_calibration, rehearse
from tests.support.commands import of_type
from tests.support.data import demo_playbooks, soccer_match
from tests.support.soccer import select

GAME = Soccer()


def test_the_regression_recovers_planted_weights_and_gives_noise_none():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(5000, 2))
    kept = random.random(len(inputs)) < logistic(1.5 * inputs[:, 0] - 0.5)
    legs = [({"telling": a, "noise": b}, was_kept) for (a, b), was_kept in zip(inputs, kept, strict=True)]
    fitted = regress(legs, Calibration({}), pull=1.0)
    assert {**fitted.weights, "bias": fitted.bias} == pytest.approx({"telling": 1.5, "noise": 0, "bias": -0.5}, abs=0.1)


def test_an_overconfident_forecast_is_brought_down_and_a_second_step_counts_only_if_the_first_was_kept():
    evidence = [{"forecast": 3.0}, {"second": 1.0}]
    outcomes = [[True, True]] * 450 + [[True, False]] * 150 + [[False, False]] * 400
    fitted = fit_calibration([[Trial(0, n, True, evidence, kept, [n + 1] * 2) for n, kept in enumerate(outcomes)]])
    assert list(map(fitted.probability, evidence)) == pytest.approx([0.6, 0.75], abs=0.03)


def test_a_rehearsal_makes_the_calls_of_the_live_stage_with_the_same_verdicts():
    match = select(soccer_match(), slice(2000))
    trials = rehearse(GAME, match, demo_playbooks(), None)
    rehearsed = {(t.frame + 1, t.kept[steps - 1]) for t, steps in called(trials, load_calibration(GAME.calibration))}
    recognizer = Recognizer(GAME, demo_playbooks(), stages=[ForecastStage, PlayStage])
    said = of_type([message for frame in match.frames() for message in recognizer.update(frame)], "play")
    live = {(m["run"], m["state"] == "completed") for m in said if m["state"] in ("completed", "abandoned")}
    # A rehearsal also weighs the prospects that are too faint for the live stage to look into.
    assert len(live) >= 8 and len(live & rehearsed) >= 0.85 * len(live | rehearsed)


def test_the_bundled_calibration_has_a_weight_for_all_evidence_and_no_other():
    trials = rehearse(GAME, select(soccer_match(), slice(600)), demo_playbooks(), None)
    names = {name for trial in trials for evidence in trial.evidence for name in evidence}
    bundled = load_calibration(GAME.calibration)
    assert names == set(bundled.weights) == set(bundled.for_strangers.weights)
