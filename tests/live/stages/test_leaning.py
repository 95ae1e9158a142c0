import numpy as np

from playtell.live.stages.forecast.leaning import Leaning
from tests.support.plays import action

EVERYONE = np.ones(6, bool)


def test_a_habit_that_the_model_lacks_is_learned_from_passes():
    random, leaning, right = np.random.default_rng(0), Leaning(features=3, doubt=10), []
    for index in range(0, 800, 10):
        inputs = np.column_stack([random.standard_normal((6, 3)), np.zeros(6)])
        chosen = int(inputs[:, 1].argmax())
        right.append((inputs @ leaning.weights).argmax() == chosen)
        leaning.remember(index, inputs, EVERYONE)
        leaning.learn(action(index=index)._replace(target=chosen + 1))
    assert np.mean(right[40:]) > 0.85


def test_frames_after_the_kick_teach_nothing():
    leaning = Leaning(features=3, doubt=10)
    leaning.remember(6, np.eye(6, 4), EVERYONE)
    leaning.learn(action(index=5)._replace(target=2))
    assert not leaning.weights.any()
