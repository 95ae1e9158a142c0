import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.offline.training.plans.discovery import COMPARED, kinds
from playtell.offline.training.plans.warping import align, separations

RAMP = np.arange(6.0)[:, None]


def test_warping_by_hand():
    slow = RAMP[[0, 0, 1, 1, 3, 5]]
    assert align(slow, RAMP).tolist() == [0, 0, 1, 1, 3, 5]
    assert separations(RAMP[None], np.array([RAMP, slow])).tolist() == [[0, pytest.approx((2 / 6 / 2) ** 0.5)]]


@given(st.lists(st.floats(-9, 9), min_size=1, max_size=9))
def test_an_alignment_never_goes_back(values):
    assert (np.diff(align(np.array(values)[:, None], RAMP)) >= 0).all()


@pytest.mark.parametrize("sizes", [[12], [6, 6], [9, 5, 3], [4] * 7, [COMPARED, 40, 20]])
def test_the_number_of_kinds_is_found(sizes):
    random, truth = np.random.default_rng(0), np.repeat(range(len(sizes)), sizes)
    found, typical = kinds(random.normal(size=(len(sizes), 8, 10))[truth] + random.normal(0, 0.4, (len(truth), 8, 10)))
    assert len(typical) == len(sizes) and (truth[typical][found] == truth).all()
    assert np.bincount(found).tolist() == sizes
