import itertools

import numpy as np
import pytest

from playtell.models.errors import InputError
from playtell.offline.sparring.candidates import BUNDLED, expand, traits
from playtell.offline.sparring.search import Difference, Search

GRID = [dict(zip("abcd", point, strict=True)) for point in itertools.product((0, 0.5, 1), (0, 0.5, 1), (0, 1), (0, 1))]


def landscape(rng):
    """A hill in two traits and a slope in a third. The fourth does nothing."""
    a, b, slope = rng.random(), rng.random(), rng.choice([-2, 2])
    return np.array([-6 * (p["a"] - a) ** 2 - 6 * (p["b"] - b) ** 2 + slope * p["c"] for p in GRID])


def test_it_finds_better_than_the_same_trials_spread_evenly():
    rng, regrets = np.random.default_rng(0), []
    for _ in range(30):
        truth, search, trials = landscape(rng), Search(GRID), []
        for _ in GRID:
            candidate = search.next(trials)
            trials.append((candidate, rng.normal(truth[candidate], 2.5)))
        picks = search.ranking(trials)[0], np.argmax(rng.normal(truth, 2.5))
        late = [truth[candidate] for candidate, _ in trials[-12:]]
        regrets.append(truth.max() - np.array([*truth[list(picks)], np.mean(late), truth.mean()]))
    searched, spread, late_trials, any_trial = np.mean(regrets, axis=0)
    assert searched < 0.7 * spread
    assert late_trials < 0.6 * any_trial


def test_trials_side_by_side_go_to_different_candidates():
    search, running = Search([{name: 1} for name in "abcd"]), []
    for _ in range(4):
        running.append(search.next([], running))
    assert sorted(running) == [0, 1, 2, 3]


def test_one_lucky_trial_does_not_outrank_many_good_ones():
    trials = [(0, score) for score in (1, 5, 2, 6, 3, 4, 0, 7)] + [(1, 4)] + [(2, score) for score in (-3, 2, -1, -2)]
    assert Search([{name: 1} for name in "abc"]).ranking(trials) == [0, 1, 2]


def test_the_interval_holds_the_truth_as_often_as_it_says():
    rng = np.random.default_rng(1)
    found = [Difference.between(rng.poisson(6, 6), rng.poisson(2, 12)) for _ in range(1000)]
    assert np.mean([each.low <= 4 <= each.high for each in found]) == pytest.approx(0.95, abs=0.02)


def test_two_equal_scores_prove_nothing():
    assert Difference.between([1, 1], [0, 0], least_variance=1).low < 0


def test_a_tactic_is_one_candidate_however_it_is_written():
    assert expand(["b=1 a=2,2.0", "a=2 b=1.000", "x,y"]) == ["a=2 b=1", "x", "y"]
    assert len({tuple(sorted(traits(text).items())) for text in expand(BUNDLED)}) == len(expand(BUNDLED))


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("depth=deep", "needs a number"),
        ("depth=nan", "needs a number"),
        ("depth=1,", "needs a number"),
        ("depth=1 depth=2", "a second depth"),
        ("low high", "a second name"),
        ("$(low)", "needs a name"),
        ("x" * 130, "too long for a coach"),
        (" ".join(f"{key}=1,2,3,4,5" for key in "abcdefghijkl"), "more than 2,000"),
    ],
)
def test_a_bad_tactic_is_refused_with_its_cause(pattern, cause):
    with pytest.raises(InputError, match=cause):
        expand([pattern])
