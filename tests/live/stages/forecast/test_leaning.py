import numpy as np

from playtell.live.stages.forecast.leaning import Leaning
from playtell.models.action import Action

EVERYONE, FLAT = np.ones(6, bool), np.zeros(6, np.float32)


def handover(index, target):
    return Action(0, 1, "", "", 0, 0, (0, 0), (0, 0), target, 0, index)


def test_a_habit_that_the_model_lacks_is_learned_from_handovers():
    random, leaning, right = np.random.default_rng(0), Leaning(features=3, firmness=10), []
    for index in range(0, 800, 10):
        features = random.standard_normal((6, 3), np.float32)
        chosen = int(features[:, 1].argmax())
        right.append(leaning.lean(index, features, FLAT, EVERYONE).argmax() == chosen)
        leaning.learn(handover(index, chosen + 1))
    assert np.mean(right[40:]) > 0.85


def test_frames_after_the_handover_teach_nothing():
    leaning, features = Leaning(features=3, firmness=10), np.eye(6, 3, dtype=np.float32)
    leaning.lean(6, features, FLAT, EVERYONE)
    leaning.learn(handover(5, 2))
    assert not leaning.lean(7, features, FLAT, EVERYONE).any()
