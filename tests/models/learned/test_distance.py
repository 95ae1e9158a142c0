import pytest

from playtell.models.learned.distance import Metric, Weights
from playtell.models.learned.play import Step
from tests.support.plays import GAME, Planted

SIBLING_ROLES, OTHER_LINE = 1 / 2, 1
SHORT_LONG, PASS_SHOT = 1 / 3, 5 / 8


def step(roles=("L-FW",), actions=("short",), origin=(0, 0)):
    return Step("", "", origin, (0, 0), dict.fromkeys(actions, 1), dict.fromkeys(roles, 1))


def between(first, second, weights, game=GAME):
    return Metric(game, weights=Weights(*weights)).between(first, second)


def test_equation_2_is_euclidean_in_the_games_unit():
    assert between(step(origin=(1, 2)), step(origin=(4, 6)), (1, 0, 0)) == 5
    large = type("Large", (Planted,), {"unit": 25.0})()
    assert between(step(), step(origin=(30, 40)), (1, 0, 0), large) == pytest.approx(2)


def test_equation_3_averages_over_pairs_of_roles():
    distance = between(step(["L-FW", "C-FW"]), step(["C-FW", "L-FB"]), (0, 1, 0))
    assert distance == pytest.approx((SIBLING_ROLES + OTHER_LINE + 0 + OTHER_LINE) / 4)


def test_equation_4_averages_over_pairs_of_actions():
    distance = between(step(actions=["short"]), step(actions=["short", "long", "shot"]), (0, 0, 1))
    assert distance == pytest.approx((0 + SHORT_LONG + PASS_SHOT) / 3)


def test_equation_1_is_the_weighted_sum():
    distance = between(step(), step(["R-FW"], ["shot"], (3, 4)), (2, 10, 8))
    assert distance == pytest.approx(2 * 5 + 10 * SIBLING_ROLES + 8 * PASS_SHOT)


def test_identical_actions_are_at_zero_and_a_mixed_node_keeps_its_own_spread():
    assert between(step(actions=["shot"]), step(actions=["shot"]), (1, 1, 1)) == 0
    mixed = step(["L-FW", "C-FW"])
    assert between(mixed, mixed, (1, 1, 1)) == pytest.approx(SIBLING_ROLES / 2)


def cost(metric, role, action, other_role, other_action):
    costs = metric.costs(role, action)
    return costs[metric.role_column[other_role]] + costs[metric.action_column[other_action]]


def test_the_costs_of_one_action_are_equation_1_less_the_position():
    expected = Metric(GAME).between(step(["C-FW"], ["long"]), step(["GK"], ["shot"]))
    assert cost(Metric(GAME), "C-FW", "long", "GK", "shot") == pytest.approx(expected)


def test_an_action_under_way_counts_as_its_nearest_leaf():
    metric = Metric(GAME, weights=Weights(1, 1, 1))
    assert [cost(metric, "L-FW", "pass", "L-FW", name) for name in ("long", "shot")] == pytest.approx([0, PASS_SHOT])
