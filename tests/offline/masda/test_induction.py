import numpy as np
import pytest

from playtell.models.learned.distance import Metric
from playtell.models.learned.rule import Rulebook
from playtell.models.taxonomy import Fact
from playtell.offline.masda.abstraction import Abstraction
from playtell.offline.masda.actiongraph import ActionGraph
from playtell.offline.masda.induction import choose_examples
from playtell.offline.masda.topic import PlaysTopic
from playtell.offline.training.choices import Examples, Misses
from playtell.offline.training.trainer import train
from tests.support.plays import GAME, planted_lesson, record

A, B, C = [("C-FW", "short", (x, 0)) for x in (-40, -20, 0)]


def abstract_of(chains):
    return Abstraction(ActionGraph(Metric(GAME), [record(chains)])).at(0.1)


@pytest.mark.parametrize(
    ("examples", "positives", "negatives"),
    [
        (Examples.SIBLINGS, [0, 2], [4]),
        (Examples.CONNECTION, [0, 2], [1, 3, 4, 5]),
        (Examples.NODE, [0, 2, 4], [1, 3, 5]),
        (Examples.ELSEWHERE, [0, 2], [1, 3, 5]),
    ],
)
def test_the_four_choices_of_figure_8(examples, positives, negatives):
    abstract = abstract_of([[A, B, (9, 9)], [A, B, (9, 9)], [A, C, (9, 9)]])
    chosen = choose_examples(abstract, [abstract.connection[0]], examples, Misses.BOTH)
    assert [part.tolist() for part in chosen] == [positives, negatives]


def test_near_misses_are_the_nearest_and_far_misses_come_from_the_far_half():
    abstract = abstract_of([[("C-FW", "short", (x, 0)), (0, 0)] for x in range(201)])
    near, far, both = (choose_examples(abstract, [abstract.connection[0]], Examples.CONNECTION, m)[1] for m in Misses)
    assert near.tolist() == list(range(1, 61))
    assert (len(set(far)), far.min(), far.max()) == (60, 101, 200)
    assert (len(set(both)), np.count_nonzero(both <= 40), both.max()) == (60, 40, 200)


def test_a_planted_rule_is_recovered_at_the_right_level_of_the_taxonomy():
    playbook = train(GAME, [planted_lesson(seed) for seed in range(8)], [PlaysTopic(level=10)])
    shot = playbook.plays[0].steps[-1]
    ball, back = Fact("", "Ball", "position", "Box"), Fact("opponent", "FB", "relation", "Incoming")
    assert shot.rules[0].conditions == (ball, back)
    book = Rulebook(GAME.taxonomies, [shot])
    assert book.judge(shot, book.situation([ball, back._replace(subject="L-FB")])).probability > 0.9
    assert book.judge(shot, book.situation([ball])).probability < 0.1
