import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.spectral.clumps import clump
from playtell.live.spectral.clustering import cluster
from playtell.live.spectral.points import Points, Tie
from playtell.live.spectral.sampling import Sample
from playtell.live.spectral.window import Window
from playtell.offline.segmentation.agreement import adjusted_rand


@pytest.mark.parametrize(("length", "tolerance"), [(12, 0.1), (24, 0.001)])
def test_the_sliding_window_agrees_with_one_computed_from_scratch(length, tolerance):
    random = np.random.default_rng(0)
    positions = random.uniform(0, 9, (20, 2)) + random.normal(0, 0.15, (150, 20, 2)).cumsum(axis=0)
    positions[random.random((150, 20)) < 0.1] = np.nan
    ties = [[(at % 7, 10 + at % 5, 4.0)] * (at % 4 == 0) for at in range(150)]
    window, indices = Window(length, 1, tolerance), []
    for at in range(150):
        window.push(Sample(positions[at], ties[at]))
        if at >= length and at % 6 == 0:
            first = at + 1 - length
            held = [Tie(when - first, *tie) for when in range(first - 1, at + 1) for tie in ties[when]]
            points = Points(positions[first : at + 1], held)
            labels = np.array([window.labels(age) for age in reversed(range(length))])
            assert np.array_equal(labels >= 0, points.present)
            indices.append(adjusted_rand(cluster(points, 1, tolerance)[points.present], labels[points.present]))
    assert np.mean(indices) > 0.97


@given(st.integers(0, 1000), st.sampled_from([0, 1e-3, 1, 30, 1e7]), st.sampled_from([0, 0.5, 1]))
def test_any_sample_gives_a_label_to_those_present(seed, spread, missing):
    random, window = np.random.default_rng(seed), Window(8, 1)
    for agents in np.sort(random.integers(2, 400, 6)).tolist():
        positions = random.normal(1e6, spread, (agents, 2))
        positions[absent := random.random(agents) < missing] = np.nan
        window.push(Sample(positions, [(0, agents - 1, 40.0)]))
        assert np.array_equal(window.labels() < 0, absent)


@pytest.mark.parametrize("agents", [5, 22, 300])
def test_agents_that_stand_on_one_spot_stay_one_group(agents):
    window = Window(30, 1)
    for _ in range(70):
        window.push(Sample(np.ones((agents, 2)), []))
        assert len(set(window.labels().tolist())) == 1


@given(st.integers(0, 1000), st.integers(1, 50))
def test_clumps_are_few_enough_and_lie_at_the_mean_of_their_agents(seed, most):
    places = np.random.default_rng(seed).normal(0, 5, (200, 2))
    centres, masses, of_agents = clump(places, most)
    assert len(masses) <= most
    assert masses.tolist() == np.bincount(of_agents).tolist()
    assert np.allclose(centres, [places[of_agents == index].mean(axis=0) for index in range(len(masses))])
