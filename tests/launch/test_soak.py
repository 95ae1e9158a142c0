"""The short form of benchmarks/team/soak.py. It counts cycles, and times nothing."""

import pytest

from tests.support.rcssserver.soak import coached, watched


@pytest.mark.parametrize(("command", "seed"), [("coach", 3), ("relay", 4)])
def test_a_coach_survives_a_bad_network_and_a_killed_worker(command, seed):
    outcome = coached(command, seed)
    assert outcome.problems == []
    assert outcome.blind <= 20


def test_watch_keeps_matches_apart_on_a_bad_network():
    outcome = watched(seed=1, matches=3)
    assert outcome.problems == []
    assert outcome.blind <= 20
