import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq

from playtell.live.spectral.affinity import affinity, euclidean_affinity
from playtell.live.spectral.embedding import WIDTH
from playtell.live.spectral.factored import FactoredAffinity
from playtell.live.spectral.points import Points, Tie

LIMIT = 2 - np.sqrt(2)


def normalised_cut(matrix, inside):
    """Eq. 1: the cost of cutting the points `inside` from the rest."""
    cut = matrix[inside][:, ~inside].sum()
    return cut / matrix[inside].sum() + cut / matrix[~inside].sum()


def standing(samples, distance=1.0, ties=()):
    return Points(np.tile([[0.0, 0], [distance, 0]], (samples, 1, 1)), ties)


def spatial_cut(samples, distance=1.0):
    return normalised_cut(affinity(standing(samples, distance), 1), np.arange(2 * samples) % 2 == 0)


def temporal_cut(samples, measure=affinity):
    points = standing(samples)
    return normalised_cut(measure(points, 1), points.sample < samples // 2)


@given(st.integers(1, 40), st.floats(0, 3))
def test_equation_5_the_spatial_cut_depends_on_distance_alone(samples, distance):
    f = np.exp(-(distance**2))
    assert spatial_cut(samples, distance) == pytest.approx(2 * f / (1 + f))


def test_equation_9_the_temporal_cut_tends_to_two_less_root_two():
    # The excess falls as N^-1/2, so two sizes a factor of four apart give the limit.
    assert 2 * temporal_cut(1200) - temporal_cut(300) == pytest.approx(LIMIT, abs=0.001)


def test_figure_3_cuts_by_the_number_of_samples():
    sizes = [10, 50, 100, 300, 600]
    cuts = [temporal_cut(size) for size in sizes]
    assert cuts == sorted(cuts, reverse=True)
    assert cuts[-1] > LIMIT
    assert [cuts[2], cuts[4]] == pytest.approx([0.630840, 0.603505], abs=1e-6)
    assert [spatial_cut(size) for size in sizes] == pytest.approx([0.537883] * 5, abs=1e-6)


def test_figure_4_the_balanced_temporal_cut_is_the_cheapest():
    points = standing(600)
    matrix = affinity(points, 1)
    cuts = [normalised_cut(matrix, points.sample < at) for at in range(30, 600, 30)]
    assert cuts == pytest.approx(cuts[::-1])
    assert (np.diff(cuts[:10]) < 0).all()
    assert cuts[9] == pytest.approx(0.603505, abs=1e-6)


def test_the_two_cuts_cross_just_inside_sigma():
    assert brentq(lambda distance: spatial_cut(4, distance) - LIMIT, 0.1, 2) == pytest.approx(0.9388, abs=1e-4)


def test_with_the_euclidean_affinity_the_temporal_cut_vanishes():
    assert temporal_cut(400, euclidean_affinity) == pytest.approx(temporal_cut(100, euclidean_affinity) / 4, rel=0.01)


def test_events_add_up_and_reach_the_previous_and_the_next_sample():
    added = affinity(standing(6, ties=[Tie(1, 0, 1, 20), Tie(2, 1, 0, 40)]), 1) - affinity(standing(6), 1)
    assert added == pytest.approx(np.kron(np.diag([20, 60, 60, 40, 0, 0]), [[0, 1], [1, 0]]))


def test_a_fatal_event_counts_in_the_last_sample_of_its_victim():
    positions = standing(3).positions
    positions[2, 1] = np.nan
    added = affinity(Points(positions, [Tie(2, 0, 1, 40)]), 1) - affinity(Points(positions), 1)
    assert np.argwhere(added).tolist() == [[2, 3], [3, 2]]


@given(st.integers(0, 1000), st.integers(1, 400), st.sampled_from([0.1, 1, 5, 1e6]))
def test_the_factored_affinity_is_close_to_the_exact_one(seed, samples, spread):
    random = np.random.default_rng(seed)
    positions = random.normal(0, spread, (samples, 3, 2))
    positions[1:][random.random((samples - 1, 3)) < 0.2] = np.nan
    points = Points(positions, [Tie(samples // 2, 0, 2, 7)])
    columns = random.integers(len(points), size=WIDTH)
    block = np.eye(len(points), dtype=np.float32)[:, columns]
    assert np.abs(FactoredAffinity(points, 1)(block) - affinity(points, 1)[:, columns]).max() < 0.01
