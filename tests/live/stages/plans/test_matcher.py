import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.stages.plans.matcher import Matcher, probabilities
from playtell.models.learned.plan import Templates
from playtell.models.learned.plan_lens import Glance

STATES = 12
OUT = np.linspace(0, 40, STATES)
WAYS = np.array([np.column_stack([OUT, side * np.minimum(OUT, 40 - OUT)]) for side in (-1, 1)])
"""Two plans that part at once and end in one place."""
TEMPLATES = Templates(
    plans=np.arange(2),
    counts=np.ones(2),
    metric=np.eye(2),
    states=WAYS,
    rests=np.zeros((2, STATES)),
    limits=np.full((2, STATES), 9.0),
    signs=np.zeros((2, 2)),
    weights=np.array([2.0, 0.0]),
)


def believed(points, progress=1 / STATES):
    matcher = Matcher(TEMPLATES)
    for point in points:
        matcher.update(Glance(np.asarray(point, np.float32), 0.0, progress))
    return matcher.belief()


def test_a_prefix_gives_the_plan_and_how_far_it_has_got():
    belief = believed(WAYS[1, :5])
    assert belief.plans[1] > 0.99 and belief.states[1] == 4


def test_the_past_decides_where_plans_agree():
    assert believed(WAYS[0]).plans[0] > 0.99
    assert believed(WAYS[0, -1:]).plans[0] == pytest.approx(believed(WAYS[0, -1:]).plans[1])


def test_sampling_three_times_as_often_changes_nothing():
    slow = believed(WAYS[0, :3].repeat(3, axis=0), 1 / STATES / 3)
    assert slow.plans == pytest.approx(believed(WAYS[0, :3]).plans, abs=1e-3)


def test_the_way_between_two_plans_is_neither():
    assert believed(WAYS.mean(axis=0)[:6]).plans[-1] > 0.99


@given(st.lists(st.tuples(st.floats(-1e4, 1e4), st.floats(-1e4, 1e4)), min_size=1, max_size=8), st.floats(0, 5))
def test_any_past_gives_probabilities_and_the_same_in_a_batch(points, progress):
    belief, batch = believed(points, progress), Matcher(TEMPLATES, (2,))
    assert (belief.plans >= 0).all() and belief.plans.sum() == pytest.approx(1)
    assert belief.variants == pytest.approx(belief.plans[:-1])
    for point in points:
        batch.update(Glance(np.array([point, (0, 0)], np.float32), np.zeros(2), np.full(2, progress)))
    assert batch.belief().plans[0] == pytest.approx(belief.plans, abs=0.01)


def test_a_slight_lead_is_shrunk_and_a_clear_one_is_not():
    slight, clear = (probabilities(np.array([[0.0], [-lead]]), np.ones(1), 40)[0] for lead in (0.2, 6))
    assert 0.5 < slight < 0.52 and clear > 0.995
    assert probabilities(np.array([[0.0], [-0.5]]), np.ones(1), 5).tolist() == [0.5, 0.5]
