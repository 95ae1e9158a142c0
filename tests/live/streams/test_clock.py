"""The rule for clocks and match boundaries."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.streams.clock import PATIENCE, Clock, Reading

AB, CD = ("A", "B"), ("C", "D")


def matches(readings, silence=False):
    """The clock that is shown for each believed reading, by match."""
    clock, found = Clock(), []
    taken = [one for r in readings for one in clock.admit(None, r if isinstance(r, Reading) else Reading(r, AB))]
    for one in taken + (clock.silence() if silence else []):
        if one.begins:
            found.append([])
        found[-1].append(one.time)
    return found


@pytest.mark.parametrize("wrong", [5200, 20, 0, 185, Reading(200, CD), Reading(200, AB, over=True)])
def test_one_odd_frame_costs_only_itself(wrong):
    assert matches([*range(200), wrong, *range(201, 300)]) == [[*range(200), *range(201, 300)]]


def test_a_real_gap_loses_no_frame():
    assert matches([*range(50), *range(900, 950)]) == [[*range(50), *range(900, 950)]]


def test_a_leap_that_was_believed_is_taken_back():
    (shown,) = matches([*range(200), 5200, 5201, 5202, 5203, *range(204, 300)])
    assert shown[-96:] == list(range(204, 300))


def test_the_clock_stands_where_the_server_sets_it_back_at_half_time():
    assert matches([2999, 3000, 3001, *[3000] * 20, 3001, 3002]) == [[2999, 3000, *[3001] * 22, 3002]]


@pytest.mark.parametrize(
    "later",
    [
        [Reading(time, AB) for time in range(5)],
        [Reading(time, AB) for time in range(100, 100 + PATIENCE)],
        [Reading(time, CD) for time in range(301, 305)],
        [Reading(time, AB) for time in range(900, 905)],
    ],
    ids=["from the start", "joined earlier", "other teams", "fewer goals"],
)
def test_another_match_is_kept_apart_and_whole(later):
    first = [Reading(time, AB, (1, 0)) for time in range(300)]
    assert matches(first + later) == [list(range(300)), [reading.time for reading in later]]


def test_a_wrong_clock_before_the_kick_off_starts_no_match():
    assert len(matches([0, 0, 3, *[0] * 30, *range(50)])) == 1


def test_a_short_match_can_begin_again():
    assert matches([*range(6), *range(12)]) == [list(range(6)), list(range(12))]


def test_names_may_come_late():
    readings = [Reading(0), Reading(0, ("A", "")), Reading(0, AB), Reading(1), Reading(2, AB)]
    assert matches(readings) == [[0, 0, 0, 1, 2]]


def test_the_end_is_given_once_and_a_late_frame_starts_nothing():
    end = Reading(3, AB, over=True)
    assert matches([1, 2, end, end, end, 2, end, end], silence=True) == [[1, 2, 3]]
    assert matches([1, 2, end], silence=True) == [[1, 2, 3]]


@given(st.integers(1, 10**6))
def test_a_clock_may_count_in_any_unit(step):
    times = [index * step for index in range(40)]
    assert matches(times) == [times]


@given(st.dictionaries(st.integers(15, 39).map(lambda index: 5 * index), st.integers(0, 9000)))
def test_scattered_wrong_clocks_never_split_a_match_or_turn_it_back(faults):
    (shown,) = matches([faults.get(time, time) for time in range(400)])
    assert shown == sorted(shown)
    assert shown[-150:] == list(range(250, 400))


def test_a_whistle_from_the_future_is_not_plausible():
    clock = Clock()
    assert clock.plausible(5000)
    clock.admit(None, Reading(200))
    assert [clock.plausible(time) for time in (199, 201, 5200)] == [True, True, False]
