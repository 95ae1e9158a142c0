import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.spectral.affinity import affinity
from playtell.live.spectral.clustering import cluster, embed
from playtell.live.spectral.embedding import exact_embedding
from playtell.live.spectral.points import Points, Tie
from playtell.live.spectral.smoothing import smooth
from playtell.offline.segmentation.agreement import adjusted_rand
from tests.support.planted import squad

SHORT_AND_LONG = pytest.mark.parametrize("samples", [20, 200])


def parallel(sizes, samples, gap, seed=0):
    squads = [squad(size, samples, (0, gap * index, 0), seed=seed + index) for index, size in enumerate(sizes)]
    return np.concatenate(squads, axis=1), np.tile(np.repeat(range(len(sizes)), sizes), (samples, 1))


@SHORT_AND_LONG
def test_one_group_is_an_answer(samples):
    assert not cluster(Points(squad(6, samples, (0, 0, 0))), 1).any()


@given(st.lists(st.integers(1, 5), min_size=2, max_size=8), st.integers(1, 60), st.sampled_from([3, 5, 1000]))
def test_parallel_groups_are_recovered_whether_or_not_the_graph_is_connected(sizes, samples, gap):
    positions, planted = parallel(sizes, samples, gap)
    assert cluster(Points(positions), 1).tolist() == planted.tolist()


@SHORT_AND_LONG
@pytest.mark.parametrize("pieces", [18, 40])
def test_a_graph_may_have_more_pieces_than_there_are_eigenvectors(samples, pieces):
    positions, planted = parallel([2] * pieces, samples, 100)
    assert cluster(Points(positions), 1).tolist() == planted.tolist()


@SHORT_AND_LONG
@pytest.mark.parametrize("direction", [1, -1], ids=["split", "merge"])
def test_a_group_that_splits_or_merges_is_three_elements(samples, direction):
    half = samples // 2
    wings = [squad(3, samples, (half - 1, 0, 0), (half, 4, y), seed=y + 4) for y in (-4, 4)]
    planted = np.zeros((samples, 6), int)
    planted[half:] = [1, 1, 1, 2, 2, 2]
    labels = cluster(Points(np.concatenate(wings, axis=1)[::direction]), 1)
    assert adjusted_rand(labels, planted[::direction]) == 1


def test_a_gradual_split_is_found_too():
    wings = [squad(3, 200, (90, 0, 0), (110, 4, y), seed=y + 4) for y in (-4, 4)]
    labels = cluster(Points(np.concatenate(wings, axis=1)), 1)
    assert not labels[:90].any()
    assert adjusted_rand([*labels[:90], *labels[110:]], [[0] * 6] * 90 + [[1, 1, 1, 2, 2, 2]] * 90) == 1


@SHORT_AND_LONG
def test_events_join_agents_who_are_far_apart(samples):
    positions, _ = parallel([1, 1, 1, 1], samples, 10)
    ties = [Tie(sample, agent, agent + 2, 40) for sample in range(samples) for agent in (0, 1)]
    assert (cluster(Points(positions, ties), 1) == [0, 1, 0, 1]).all()


@SHORT_AND_LONG
def test_a_far_group_does_not_hide_the_gap_between_two_near_ones(samples):
    messenger = squad(1, samples, (0, 0, 0), (samples - 1, 4, 0))
    positions = np.concatenate([*(squad(4, samples, (0, x, 0)) for x in (0, 4, 100)), messenger], axis=1)
    assert (cluster(Points(positions), 1)[:, :12] == np.repeat([0, 1, 2], 4)).all()


def test_the_count_can_be_fixed():
    positions = np.concatenate([squad(2, 10, (0, x, 0)) for x in (0, 2, 10)], axis=1)
    assert (cluster(Points(positions), 1, count=2) == [0, 0, 0, 0, 1, 1]).all()
    assert (cluster(Points(positions), 1, count=3) == [0, 0, 1, 1, 2, 2]).all()
    assert not cluster(Points(positions), 1, count=1).any()


def test_absent_agents_have_no_group():
    assert cluster(Points(np.full((2, 2, 2), np.nan)), 1).tolist() == [[-1, -1], [-1, -1]]
    assert cluster(Points(np.array([[[np.nan, np.nan], [1, 1]]])), 1).tolist() == [[-1, 0]]


def test_agents_that_stand_on_one_spot_are_one_group():
    assert not cluster(Points(np.zeros((3, 250, 2))), 1).any()


def test_the_iterative_solver_finds_the_exact_eigenvalues():
    points = Points(np.random.default_rng(0).normal(0, 0.4, (80, 10, 2)).cumsum(axis=0), [Tie(9, 1, 5, 40)])
    assert embed(points, 1).values[:15] == pytest.approx(exact_embedding(affinity(points, 1)).values[:15], abs=0.005)


def test_smoothing_drops_short_stays_and_keeps_absences():
    labels = np.array([[2, 0, 0, 0, 1, 0, 1, 1, 1, -1, 0], [0, 1, -1, -1, -1, -1, -1, -1, -1, -1, -1]]).T
    assert smooth(labels, 3).T.tolist() == [[0, 0, 0, 0, 0, 0, 1, 1, 1, -1, 1], labels[:, 1].tolist()]
