"""The mined play that a call belongs to, and the rule of it that holds."""

from collections import Counter

from ....models.action import Scene
from ....models.game import Game
from ....models.learned.distance import Metric
from ....models.learned.play import Play
from ....models.learned.rule import Rulebook
from ....models.playbook import Playbook
from ....models.prediction.call import Leg
from .precedents import Precedents

RECURRING = 2
"""Fewer runs than this are no evidence, and are never cited."""


def play_of(precedents: Precedents, leg: Leg) -> tuple[Play, int] | None:
    """The play that holds the most of a leg's runs, and the step that the leg is of it."""
    steps = [step for row in set(leg.runs) if (step := precedents.steps[row]) and step[1] > 0]
    for best, count in Counter((play.id, step) for play, step in steps).most_common(1):
        if count >= RECURRING:
            return next((play, step) for play, step in steps if (play.id, step) == best)
    return None


class RuleFinder:
    def __init__(self, game: Game, playbook: Playbook) -> None:
        self._game = game
        rules = (rule for play in playbook.plays for step in play.steps for rule in step.rules)
        self._rulebook = Rulebook(Metric.of(game, playbook).taxonomies, rules)

    def holding(self, play: Play, step: int, scene: Scene, side: int) -> str | None:
        """In words, a rule of this step or of the one before it that holds now."""
        rules = play.steps[step].rules + play.steps[step - 1].rules
        situation = self._rulebook.situation(self._game.facts(scene, side)) if rules else 0
        rule = next((rule for rule in rules if self._rulebook.holds(rule, situation)), None)
        return rule.in_words(self._game.describe_fact) if rule else None
