import numpy as np
import pytest

from playtell.games.soccer import Soccer
from playtell.models.errors import PlaytellError
from playtell.models.learned.distance import Metric
from playtell.models.taxonomy import Fact
from playtell.offline.evaluation import protocol, scores
from playtell.offline.evaluation.reliability import average_precision, calibration_error
from playtell.offline.lesson import Lesson
from playtell.offline.masda.situations import pack_situations
from tests.support.data import demo_playbooks
from tests.support.plays import GAME, planted_lesson


def test_the_protocol_finds_a_planted_goal_in_held_out_matches():
    figures = protocol.evaluate(Metric(GAME), [planted_lesson(seed, noise=120) for seed in range(6)], levels=[10, 15])
    strongest = figures["macroactions"][0]
    assert [step["action"] for step in strongest["steps"]][-1] == "shot"
    assert strongest["strong"] == 30
    for row in figures["best"]["levels"]:
        assert row["positives"] >= 3 * 30
        assert row["always"] == pytest.approx(2 * row["positives"] / (2 * row["positives"] + row["negatives"]))
    assert figures["paper_f_best"] >= figures["paper_models_f_best"] > 0.85
    assert figures["paper_models_f_best"] > figures["always_strategic_f_best"] + 0.05


def test_a_real_team_comes_near_the_papers_figure():
    playbook = demo_playbooks()[1]
    blank = [sorted({action.index for action in record.actions}) for record in playbook.matches]
    notes = [
        {"plays": pack_situations(frames, [[Fact("", "Ball", "speed", "Still")]] * len(frames))} for frames in blank
    ]
    lessons = [Lesson(playbook.team, record, {}, note) for record, note in zip(playbook.matches, notes, strict=True)]
    figures = protocol.evaluate(Metric(Soccer()), lessons, levels=[9, 11, 13])
    assert figures["paper_f_top10"] > 0.88
    assert figures["paper_models_f_top10"] > figures["always_strategic_f_top10"] + 0.1


def test_one_match_cannot_be_left_out():
    with pytest.raises(PlaytellError, match="at least two"):
        protocol.evaluate(Metric(GAME), [planted_lesson(0)])


def test_a_level_with_too_few_examples_does_not_count():
    def level(positives, negatives, hits):
        model = [hits, 0, positives - hits, negatives]
        return [[model, model, model, model, [positives, negatives, 0, 0]]]

    figures = scores.summarise(np.array([[level(19, 50, 19), level(30, 20, 20)]]), [1, 2])
    assert (figures["paper_f_best"], figures["always_strategic_f_best"]) == (0.8, 0.75)


def test_average_precision_and_calibration_by_hand():
    pairs = [(0.95, True), (0.75, False), (0.75, True), (0.15, False)]
    assert average_precision(pairs) == pytest.approx((1 + 2 / 3) / 2, abs=1e-4)
    assert calibration_error(pairs) == pytest.approx((0.05 + 0.5 + 0.15) / 4, abs=1e-4)
