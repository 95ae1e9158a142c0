import numpy as np
import pytest

from playtell.games.soccer import Soccer
from playtell.models.learned.distance import Metric
from playtell.models.taxonomy import Fact
from playtell.offline.choices import Examples, Misses
from playtell.offline.description import rule_record
from playtell.offline.lesson import take_lesson
from playtell.offline.masda import Selection
from playtell.offline.masda.abstraction import Abstraction
from playtell.offline.masda.actiongraph import ActionGraph, chains_of
from playtell.offline.masda.induction import choose_examples
from playtell.offline.masda.situations import pack_situations
from playtell.offline.masda.topic import PlaysTopic
from playtell.offline.training.trainer import train
from tests.support.data import soccer_match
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
    chosen = choose_examples(abstract, abstract.carried[abstract.connection[0]], examples, Misses.BOTH)
    assert [part.tolist() for part in chosen] == [positives, negatives]


def test_near_misses_are_the_nearest_and_far_misses_come_from_the_far_half():
    abstract = abstract_of([[("C-FW", "short", (x, 0)), (0, 0)] for x in range(201)])
    near, far, both = (
        choose_examples(abstract, abstract.carried[abstract.connection[0]], Examples.CONNECTION, m)[1] for m in Misses
    )
    assert near.tolist() == list(range(1, 61))
    assert (len(set(far)), far.min(), far.max()) == (60, 101, 200)
    assert (len(set(both)), np.count_nonzero(both <= 40), both.max()) == (60, 40, 200)


def test_a_planted_rule_is_recovered_at_the_right_level_of_the_taxonomy():
    playbook = train(GAME, [planted_lesson(seed) for seed in range(8)], [PlaysTopic(level=10)])
    shot = playbook.plays[0].steps[-1]
    ball, back = Fact("", "Ball", "position", "Box"), Fact("opponent", "FB", "relation", "Incoming")
    assert shot.rules[0].conditions == (ball, back)
    assert (shot.cue.held, shot.cue.runs) == (playbook.plays[0].strong,) * 2
    assert rule_record(shot.cue).startswith("held in 40 of 40 runs, and before 0% of")


def test_facts_that_are_only_noise_give_no_rule():
    playbook = train(GAME, [planted_lesson(seed) for seed in range(8)], [PlaysTopic(level=10)])
    steps = [step for play in playbook.plays for step in play.steps if step.usual_action != "shot"]
    assert len(steps) >= 5 and not any(step.rules for step in steps)


def test_every_rule_of_a_real_team_holds_as_often_as_it_says():
    game, match = Soccer(), soccer_match()
    scenes = list(game.detector().scenes(match))
    topic = PlaysTopic(15, Selection(chance=1.0))
    playbook = train(game, [take_lesson(game, "demo", scenes, 0, [topic])], [topic])
    links = [action for chain in chains_of(playbook.matches[0]) for action in chain]
    facts = [{wide for f in game.facts(scenes[a.index], 0) for wide in game.taxonomies.generalise(f)} for a in links]
    rules = [(play, at, rule) for play in playbook.plays for at, step in enumerate(play.steps) for rule in step.rules]
    assert rules
    for play, at, rule in rules:
        starts = {run.start for run in play.occurrences}
        taken = [place + at for place, action in enumerate(links) if action.start in starts]
        holds = np.array([situation.issuperset(rule.conditions) for situation in facts])
        assert (rule.held, rule.runs) == (holds[taken].sum(), play.strong)
        assert rule.otherwise == pytest.approx(np.delete(holds, taken).mean())
        assert rule.held / rule.runs >= 2 / 3 > 1 / 3 >= rule.otherwise


def test_no_rule_reads_as_one_agent_in_two_states():
    lessons = [planted_lesson(seed) for seed in range(8)]
    for lesson in lessons:
        speeds = [
            ("Fast", "Slow") if action.name == "shot" else (("Fast",), ("Slow",))[action.index % 2]
            for action in lesson.record.actions
        ]
        facts = [[Fact("own", "C-FW", "speed", speed) for speed in some] for some in speeds]
        lesson.notes["plays"] = pack_situations(range(len(facts)), facts)
    assert train(GAME, lessons, [PlaysTopic(level=10)]).plays[0].steps[-1].rules == []
