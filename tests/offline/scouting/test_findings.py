"""The first page's answers, on attacks written out by hand."""

from playtell.models.action import Action
from playtell.models.display import Standing
from playtell.models.playbook import MatchRecord, Playbook
from playtell.models.runtime.registry import load_game
from playtell.offline.scouting.dossier import Dossier, MatchNotes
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
        (
            "Cut the pass from #10 to #11",
            "It was the last pass in 4 of their 4 attacks that led to a goal. #11 finished 4.",
        ),
        (
            "Go for the loose ball in their own box",
            "3 of the 3 attacks on them that led to a shot began there, in open play, and never left.",
        ),
        (
            "Press them on their defensive left",
            "They lost 4 of the 4 attacks that came there: 100%, against 0% in other areas. #4 lost 4 of them.",
        ),
    ]
    assert list(found.scoring.sources) == ["on their attacking right"]


def test_two_cases_suggest_nothing():
    assert scout([CROSS, STRAY] * 2, [REBOUND] * 2).countermeasures == []
