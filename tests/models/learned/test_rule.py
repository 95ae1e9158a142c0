from playtell.models.learned.rule import Rule, Rulebook
from playtell.models.taxonomy import Fact
from tests.support.plays import GAME

IN_FRONT = Fact("", "Ball", "position", "Front")
BACK_COMING = Fact("opponent", "FB", "relation", "Incoming")
BOTH, ONE = Rule((IN_FRONT, BACK_COMING), 1.5), Rule((IN_FRONT,), 0.5)
BOOK = Rulebook(GAME.taxonomies, [BOTH, ONE])
BALL_IN_BOX = Fact("", "Ball", "position", "Box")


def test_a_rule_reads_as_in_figure_9():
    assert str(BOTH) == "Ball:Front \N{LOGICAL AND} RTeam.FB:Incoming"


def test_rules_fire_through_taxonomy_ancestors():
    situation = BOOK.situation([BALL_IN_BOX, Fact("opponent", "R-FB", "relation", "Incoming")])
    assert BOOK.holds(BOTH, situation) and BOOK.holds(ONE, situation)


def test_a_rule_needs_all_its_conditions_of_the_right_party():
    situation = BOOK.situation([BALL_IN_BOX, Fact("own", "R-FB", "relation", "Incoming")])
    assert BOOK.holds(ONE, situation) and not BOOK.holds(BOTH, situation)
    assert not BOOK.holds(ONE, BOOK.situation([]))
