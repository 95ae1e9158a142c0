import math

from hypothesis import given
from hypothesis import strategies as st

from playtell.live.rcssserver.hearing.parameters import Parameters
from playtell.live.rcssserver.speaking.budget import Budget


@given(st.integers(0, 200), st.floats(0, 1), st.lists(st.integers(0, 8000), max_size=300))
def test_no_more_than_the_share_of_each_grant_is_ever_spent(grant, share, times):
    budget = Budget(Parameters(say_coach_cnt_max=grant), share)
    for time in sorted(times):
        budget.ours += budget.price(time) < math.inf
        assert budget.ours <= share * grant * (1 if time <= 6000 else 2)


def test_revisions_without_end_leave_enough_for_the_first_advice_of_every_restart():
    budget = Budget(Parameters(), 1.0)
    for time in range(1, 6000):
        first = time % 100 == 0
        assert not first or budget.price(time) < 0.3
        budget.ours += first or budget.price(time) <= 0.05
    assert budget.ours > 120
