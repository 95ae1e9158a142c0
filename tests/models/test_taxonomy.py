import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.models.errors import InputError
from playtell.models.taxonomy import Fact, Taxonomy
from tests.support.plays import GAME

ACTIONS = GAME.taxonomies.actions
FLAT = '[speed]\nSpeed = ["Moving", "Still"]  # côté\nMoving = ["Slow", "Fast"]\n'


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("short", "long", (2 / 6 + 1) / 4),
        ("short", "shot", (3 / 6 + 2) / 4),
        ("short", "dribble", (5 / 6 + 3) / 4),
        ("short", "pass", (1 / 6 + 1) / 4),
        ("shot", "shot", 0),
        ("action", "action", 0),
    ],
)
def test_equation_5_in_a_tree_of_depth_three(first, second, expected):
    assert ACTIONS.distance(first, second) == pytest.approx(expected)


@given(st.lists(st.integers(0, 100), min_size=1, max_size=12))
def test_distance_is_symmetric_at_most_one_and_zero_only_for_the_same_concept(choices):
    children = {}
    for child, choice in enumerate(choices, 1):
        children.setdefault(str(choice % child), []).append(str(child))
    tree = Taxonomy(children)
    for first in tree.concepts:
        for second in tree.concepts:
            assert 0 <= tree.distance(first, second) == tree.distance(second, first) <= 1
            assert (tree.distance(first, second) == 0) == (first == second)


def test_ancestors_and_leaves():
    assert ACTIONS.common_ancestor(["short", "long"]) == "pass"
    assert ACTIONS.common_ancestor(["short", "long", "shot"]) == "kick"
    assert ACTIONS.leaves("kick") == ["shot", "short", "long"]


def test_a_fact_implies_those_about_its_ancestors_but_not_the_root_concept():
    implied = GAME.taxonomies.generalise(Fact("own", "L-FW", "position", "Box"))
    assert {(fact.subject, fact.concept) for fact in implied} == {
        (role, place) for role in ("L-FW", "FW", "Player") for place in ("Box", "Front")
    }


@pytest.mark.parametrize("text", [FLAT, "\ufeff" + FLAT.replace("\n", "\r\n"), FLAT.rstrip()])
def test_a_file_replaces_only_the_trees_that_it_has(tmp_path, text):
    (path := tmp_path / "trees.toml").write_bytes(text.encode())
    replaced = GAME.taxonomies.replaced(path)
    assert replaced.speed.lineage("Fast") == ("Fast", "Moving", "Speed")
    assert replaced.roles.children == GAME.taxonomies.roles.children


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'[speed]\nSpeed = ["Slow", "Fast"]', r"\[speed\] lacks Still"),
        (b'[speed]\nA = ["Slow"]\nB = ["Fast"]', "nothing is above 'A' or 'B'"),
        (b'[speed]\nA = ["B"]\nB = ["A"]', "circle"),
        (b'[speed]\nA = ["Slow"]\nB = ["C"]\nC = ["B"]', "circle"),
        (b'[speed]\nA = ["B", "Slow"]\nB = ["Slow"]', "'Slow' twice"),
        (b'[speed]\nA = "Slow"', "list of names after 'A'"),
        (b'[speed]\nA.B = ["Slow"]', "put quotes"),
        (b'[sped]\nA = ["Slow"]', "has 'sped'"),
        (b"speed = 3", "needs lines such as"),
        (b"[speed", "not valid TOML"),
        (b"", "holds no taxonomy"),
        (FLAT.encode("utf-16"), "save it as UTF-8"),
        pytest.param(f"[speed]\nA = {[str(n) for n in range(600)]}".encode(), "more than 500", id="many"),
        pytest.param(b"#" * (2 << 20), "too large", id="large"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    (path := tmp_path / "trees.toml").write_bytes(content)
    with pytest.raises(InputError, match=f"trees.toml: .*{cause}"):
        GAME.taxonomies.replaced(path)
