"""The first page's answers, on attacks written out by hand."""

from playtell.models.action import Action
from playtell.models.display import Standing
from playtell.models.learned.plan import Plan, PlanExample
from playtell.models.playbook import MatchRecord, Playbook
from playtell.models.runtime.registry import load_game
from playtell.offline.scouting.counters import countermeasures
from playtell.offline.scouting.dossier import Dossier, MatchNotes
from playtell.offline.scouting.entries import plan_entry
from playtell.offline.scouting.evidence import Evidence
from playtell.offline.scouting.scout import Scout

SOCCER = load_game("soccer")
CROSS = [(10, "pass_to_player", (40, 28), 11), (11, "successful_shot", (45, 0), None)]
STRAY = [(4, "miss_intercepted", (-30, -25), None)]
ROBBED = [(6, "pass_to_player", (0, 0), 4), (4, "control_dribble", (-30, -25), None)]
KEPT = [(6, "control_dribble", (0, 0), None)]
REBOUND = [(9, "intercept", (-45, 2), None), (9, "unsuccessful_shot", (-45, 2), None)]


def actions(chains):
    made = []
    for chain, steps in enumerate(chains):
        for (agent, name, origin, target), then in zip(steps, [*steps[1:], steps[-1]], strict=True):
            time = 10 * len(made)
            made.append(Action(0, agent, "C-MF", name, time, time + 5, origin, then[2], target, chain, time))
    return made


def scout(own, others=(), turnovers=()):
    playbook = Playbook("soccer", ["Us"], [MatchRecord("log", 0, "Them", (0, 0), actions(own))])
    return Scout(SOCCER, playbook, Dossier([MatchNotes(Standing(), 20, actions(others), [], list(turnovers))], []))


def test_three_things_to_do_each_with_its_counts():
    found = scout([ROBBED] * 2 + [STRAY] * 2 + [CROSS] * 4 + [KEPT] * 8, [REBOUND] * 3, turnovers=[0, 1])
    assert [(measure.action, measure.evidence) for measure in found.countermeasures] == [
        ("Cut the pass from #10 to #11", "It was the last pass in 4 of their 4 attacks that led to a goal."),
        (
            "Go for the loose ball in their own box",
            "3 of the 3 attacks on them that led to a shot began there, in open play, and never left.",
        ),
        (
            "Press them on their defensive left",
            "They lost 4 of the 4 attacks that came there: 100%, against 0% in other areas. #4 lost 4 of the 4.",
        ),
    ]
    assert list(found.scoring.sources) == ["on their attacking right"]


def test_two_cases_suggest_nothing():
    assert scout([CROSS, STRAY] * 2, [REBOUND] * 2).countermeasures == []


def test_it_says_when_one_opponent_supplied_the_cases():
    records = [
        MatchRecord("a", 0, "Weak", (0, 0), actions([CROSS] * 4)),
        MatchRecord("b", 0, "Strong", (0, 0), actions([CROSS])),
    ]
    (measure,) = Scout(SOCCER, Playbook("soccer", ["Us"], records), None).countermeasures
    assert measure.evidence.endswith("in 5 of their 5 attacks that led to a goal. 4 of the 5 were against Weak.")


def test_a_kind_of_attack_has_the_outcomes_of_the_attacks_that_it_was():
    """The three attacks run from 0 to 15, 20 to 25, and 30 to 45."""
    found = scout([CROSS, STRAY, CROSS])
    plan = Plan("wide", "", [PlanExample(0, 0.0, 8.0), PlanExample(0, 14.0, 22.0)], [])
    seen = plan_entry(SOCCER, found.playbook, plan, found.attacks).seen
    assert (seen.reached, seen.moments) == ({"goal": 1, "shot": 1}, [(0, 0, 15, "goal"), (0, 14, 22, "")])


def test_the_plan_that_wins_them_most_comes_first():
    tanks, winners = load_game("tanks"), [0, 0, 0, 1, 1, 1, 0]
    playbook = Playbook("tanks", ["Red"], [MatchRecord(str(n), 0, "Blue", (0, 0), []) for n in range(7)])
    facts = Evidence(
        tanks, playbook, Dossier([MatchNotes(Standing(over=True, winner=w), 0, [], [], []) for w in winners], [])
    )
    plans = [
        Plan(name, "round the flank", [PlanExample(n, 0, 9) for n in own], [])
        for name, own in (("usual", range(3, 7)), ("left_hook", range(3)))
    ]
    facts.plans = [plan_entry(tanks, playbook, plan, ()) for plan in plans]
    (measure,) = countermeasures(facts)
    assert measure.action == "Prepare first for \u201cleft hook\u201d"
    assert measure.evidence.startswith("They won 3 of 3 matches with it, and 1 of the other 4.")
