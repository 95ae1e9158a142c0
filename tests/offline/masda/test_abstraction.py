import itertools

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.models.learned.distance import Metric
from playtell.offline.masda.abstraction import Abstraction
from playtell.offline.masda.actiongraph import ActionGraph
from tests.support.plays import GAME, action, record, wander

METRIC = Metric(GAME)
A, B, C, D = [("C-FW", "short", (x, 0)) for x in (-40, -20, 0, 20)]
END = (40, 0)


def graph_of(chains):
    return ActionGraph(METRIC, [record(chains)])


def random_graph(seed, size, shrink):
    random = np.random.default_rng(seed)
    steps = wander(random, size)[:-1]
    steps += steps[: size // 5]
    return graph_of([[*((role, name, place / shrink) for role, name, place in steps), END]])


def naive(graph, level):
    nodes = [[index] for index in range(len(graph))]
    while len(nodes) > 1:
        steps = [graph.step(node) for node in nodes]
        pairs = itertools.combinations(range(len(nodes)), 2)
        distance, first, second = min((METRIC.between(steps[i], steps[j]), i, j) for i, j in pairs)
        if distance > level:
            break
        nodes[first] += nodes.pop(second)
    return sorted(map(sorted, nodes))


@given(st.integers(0, 10**6), st.integers(1, 22), st.sampled_from([1, 5, 1000]), st.floats(0.01, 25))
def test_the_fast_clustering_equals_a_naive_one(seed, size, shrink, level):
    graph = random_graph(seed, size, shrink)
    assert sorted(members.tolist() for members in Abstraction(graph).at(level).members) == naive(graph, level)


@given(st.integers(0, 10**6), st.sampled_from([1, 3]), st.integers(1, 25))
def test_all_nodes_at_a_level_are_further_apart_than_it(seed, shrink, level):
    abstract = Abstraction(random_graph(seed, 80, shrink)).at(level)
    steps = [abstract.step(node) for node in range(abstract.size)]
    assert all(METRIC.between(*pair) > level for pair in itertools.combinations(steps, 2))


def test_a_merge_may_be_closer_than_the_one_before_it():
    corners = [("C-FW", "short", place) for place in ((0, 0), (10, 0), (5, 9))]
    abstraction = Abstraction(graph_of([[*corners, END]]))
    assert [abstraction.at(level).size for level in (9.5, 10)] == [3, 1]


def test_a_level_does_not_depend_on_the_limit():
    graph = random_graph(1, 300, 1)
    assert np.array_equal(Abstraction(graph, 7).at(7).node, Abstraction(graph, 25).at(7).node)
    with pytest.raises(ValueError, match="limit"):
        Abstraction(graph, 7).at(8)


def test_real_paths_are_those_that_run_through_every_node():
    abstract = Abstraction(graph_of([[A, B, C, END]] * 2 + [[A, B, D, END]] * 3 + [[D, B, C, END]] * 2)).at(5)
    a, b, c, end = *abstract.node[:3], abstract.successor[2]
    d = abstract.node[-3]
    paths = [a, b], [a, b, c], [d, b, d], [b, c, end], [c, a], [c, end, a]
    assert [len(abstract.real_paths(path)) for path in paths] == [5, 2, 0, 4, 0, 0]


def test_neither_a_run_off_the_ball_nor_another_chain_cuts_a_chain():
    match = record([[A, B, END]])
    match.actions[1:1] = [action(name="dribble", beside=True), action(chain=7, origin=(0, 30))]
    abstract = Abstraction(ActionGraph(METRIC, [match])).at(5)
    assert abstract.size == 3
    assert len(abstract.real_paths(abstract.node[:2])) == 1
    assert abstract.graph.actions[1].origin == (-20, 0)


def test_the_networkx_graph_has_terminal_nodes_and_leaves_out_weak_connections():
    near_a = ("L-FW", "short", (-42, 0))
    graph = Abstraction(graph_of([[A, B, END], [near_a, B, END], [C, B, END]])).at(10).to_networkx(weak=2)
    first, middle, last = networkx.topological_sort(graph)
    assert graph.nodes[first] == {"x": -41, "y": 0, "role": "FW", "action": "short", "count": 2, "terminal": False}
    assert (graph.nodes[last]["x"], graph.nodes[last]["terminal"]) == (40, True)
    assert [graph.edges[edge]["count"] for edge in ((first, middle), (middle, last))] == [2, 3]


def test_no_actions_make_an_empty_graph():
    assert len(Abstraction(graph_of([])).at(5).to_networkx()) == 0
