import math

import pytest

from playtell.models.learned.play import Step
from playtell.models.learned.rule import Rule, Rulebook
from playtell.models.taxonomy import Fact
from tests.support.plays import GAME

IN_FRONT = Fact("", "Ball", "position", "Front")
BACK_COMING = Fact("opponent", "FB", "relation", "Incoming")
BOTH, ONE = Rule((IN_FRONT, BACK_COMING), 1.5), Rule((IN_FRONT,), 0.5)
SHOT = Step("shot", "C-FW", (0, 0), (0, 0), {}, {}, [BOTH, ONE], default=-1.0)
PASS = Step("short", "C-FW", (0, 0), (0, 0), {}, {}, [Rule((BACK_COMING,), 0.5)])
BOOK = Rulebook(GAME.taxonomies, [SHOT, PASS])
BALL_IN_BOX = Fact("", "Ball", "position", "Box")


def test_a_rule_reads_as_in_figure_9():
    assert str(BOTH) == "Ball:Front \N{LOGICAL AND} RTeam.FB:Incoming"


def test_rules_fire_through_taxonomy_ancestors():
    situation = BOOK.situation([BALL_IN_BOX, Fact("opponent", "R-FB", "relation", "Incoming")])
    assert BOOK.judge(SHOT, situation) == ([BOTH, ONE], 2.0, pytest.approx(1 / (1 + math.exp(-2))))
    assert BOOK.action_probabilities([SHOT, PASS], situation) == pytest.approx([0.8, 0.2])


def test_a_rule_needs_all_its_conditions_of_the_right_party():
    situation = BOOK.situation([BALL_IN_BOX, Fact("own", "R-FB", "relation", "Incoming")])
    assert BOOK.judge(SHOT, situation).fired == [ONE]
    assert BOOK.action_probabilities([SHOT, PASS], BOOK.situation([])) == [0, 0]
