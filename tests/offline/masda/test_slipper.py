import math

import numpy as np
import pytest

from playtell.offline.masda import slipper


def planted(seed, size, flipped=0.05):
    random = np.random.default_rng(seed)
    examples = (random.random((size, 60)) < 0.4).astype(np.uint8)
    labels = examples[:, [3, 17]].all(axis=1) | examples[:, [8, 30, 41]].all(axis=1)
    return examples, labels ^ (random.random(size) < flipped)


def test_two_rounds_by_hand():
    examples, labels = np.array([[1]] * 6 + [[0]] * 6), np.arange(12) < 6
    first = slipper.fit(examples, labels, rounds=1, folds=0)
    # W+ = 6/12 and W- = 0, each smoothed by 1/24. The default rule gains nothing, as the classes weigh the same.
    assert (first.rules, first.default) == ({(0,): pytest.approx(0.5 * math.log(13))}, 0)

    # The covered positives are divided by e^C = sqrt(13), and all weights are scaled to sum to 1.
    plus = 1 / (1 + math.sqrt(13))
    second = slipper.fit(examples, labels, rounds=2, folds=0)
    assert math.sqrt(plus) > math.sqrt(1 - plus) - math.sqrt(plus)  # so the rule beats the default again
    assert second.rules == {(0,): pytest.approx(0.5 * math.log(13) + 0.5 * math.log(24 * plus + 1))}


def test_the_default_rule_wins_a_round_when_it_gains_more():
    examples, labels = np.array([[1]] * 3 + [[0]] * 27), np.arange(30) < 3
    model = slipper.fit(examples, labels, rounds=1, folds=0)
    assert (model.rules, model.default) == ({}, pytest.approx(0.5 * math.log((0.1 + 1 / 60) / (0.9 + 1 / 60))))


def test_a_condition_that_fits_only_the_growing_set_is_pruned():
    # With draws of 0 the first two thirds of each class grow the rule. There, feature 1 removes the last negative.
    negatives = [[1, 0]] + [[0, 1]] * 8
    positives = [[1, 1]] * 6 + [[1, 0]] * 3
    rule, confidence = np.full((1, slipper.LONGEST), -1), np.zeros(1)
    examples, labels = np.array(negatives + positives, np.uint8), np.arange(18) >= 9
    slipper.boost(examples, labels, np.arange(18), np.zeros((1, 18)), rule, confidence, np.zeros((1, 18)))
    assert rule[0, :2].tolist() == [0, -1]
    assert confidence[0] == pytest.approx(0.5 * math.log(19 / 3))


@pytest.mark.parametrize("seed", range(3))
def test_planted_rules_are_recovered_from_noise(seed):
    model = slipper.fit(*planted(seed, 1500))
    assert set(list(model.rules)[:3]) >= {(3, 17), (8, 30, 41)}
    examples, labels = planted(99, 1000, flipped=0)
    assert (model.predict(examples) == labels).mean() > 0.98


def test_cross_validation_stops_early_on_noise():
    examples, labels = planted(0, 300, flipped=0.5)
    assert len(slipper.fit(examples, labels).rules) <= 2 < len(slipper.fit(examples, labels, folds=0).rules)


@pytest.mark.parametrize("labels", [[True] * 4, [False] * 4, [True, False] * 2])
def test_examples_that_cannot_be_told_apart_give_no_rule(labels):
    assert slipper.fit(np.ones((4, 3), np.uint8), np.array(labels)).rules == {}
