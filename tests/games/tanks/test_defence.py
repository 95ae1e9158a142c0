import json
from dataclasses import replace
from statistics import fmean

import pytest

from playtell.games.tanks import Tanks
from playtell.games.tanks.defence import PREDICTING, Defender
from playtell.games.tanks.foresight import Foresight, Prior
from playtell.games.tanks.layout import PLANS
from playtell.games.tanks.simulator.battle import Battle
from playtell.games.tanks.simulator.plans import attack
from playtell.games.tanks.simulator.scenario import load_scenario
from playtell.launch.commands.tanks import record
from playtell.live.recognizer import Recognizer
from playtell.offline.tanks.commanders import Informed
from playtell.offline.tanks.duels import fight
from playtell.offline.tanks.elements import score_elements
from playtell.offline.training.plans.topic import PlansTopic
from playtell.offline.training.trainer import learn
from tests.support.commands import playtell

SCENARIO = """
map = "{map}"
jitter = 60
seconds = {seconds}
squad = [
    {{ side = "blue", at = [0, -1800] }},
    {{ side = "red", at = [0, 2200], tanks = 12, steps = [{{ to = [{0}, 900] }}, {{ to = [{1}, -700] }}] }},
]
"""


def strategy(plans, **tendencies):
    return {"type": "strategy", "side": "r", "plans": plans, "tendencies": tendencies}


def scenario_file(folder, name, *xs, map="passes", seconds=420):
    (path := folder / f"{name}.toml").write_text(SCENARIO.format(*xs, map=map, seconds=seconds))
    return path


def strategies(path, *playbooks):
    recognizer = Recognizer(Tanks(), playbooks, sides="r")
    messages = (message for frame in Battle(load_scenario(path), 99).frames() for message in recognizer.update(frame))
    return [message for message in messages if message["type"] == "strategy"]


def posts(defender):
    """How many tanks it sends west, to the centre and east."""
    xs = [move.to[0] for move in defender.moves(Battle(attack(0)).frame)]
    return [sum(x < -800 for x in xs), sum(abs(x) <= 800 for x in xs), sum(x > 800 for x in xs)]


def test_a_feint_strikes_where_the_routes_or_else_the_thrust_say():
    foresight = Foresight(Prior())
    foresight.hear(strategy(plans := {"feint": 0.7, "frontal": 0.1, "ambush": 0.1, "unknown": 0.1}, thrust="left"))
    assert foresight.blows() == {(1, 0, 0): 0.7, (0, 1, 0): 0.2}
    groups = [{"members": [1, 2, 3], "route": [[0, 0, 0], [9, 1600, -900]]}, {"members": [4], "route": [[0, -900, 0]]}]
    foresight.hear({"type": "routes", "side": "r", "plans": plans, "groups": groups})
    foresight.hear({"type": "routes", "side": "l", "plans": {}, "groups": []})
    assert foresight.blows() == {(0.25, 0, 0.75): 0.7, (0, 1, 0): 0.2}


@pytest.mark.parametrize(
    ("plans", "expected"),
    [({"right_flank": 0.95, "unknown": 0.05}, [0, 0, 6]), ({"pincer": 1.0}, [3, 0, 3]), ({"ambush": 1.0}, [0, 6, 0])],
)
def test_the_defender_goes_where_a_likely_plan_strikes(plans, expected):
    (defender := Defender(PREDICTING)).hear(strategy(plans))
    assert posts(defender) == expected


@pytest.mark.parametrize(("score", "moved"), [((0, 0), 6), ((1, 0), 0)])
def test_a_new_prediction_draws_nobody_out_of_a_fight(score, moved):
    defender, frame = Defender(PREDICTING), Battle(attack(0)).frame
    defender.hear(strategy({"left_flank": 1.0}))
    defender.moves(replace(frame, score=score))
    defender.hear(strategy({"right_flank": 1.0}))
    assert len(defender.moves(replace(frame, time=4, score=score))) == moved


def test_the_prior_learns_a_favourite_between_battles():
    prior, undecided = Prior(), strategy({"frontal": 0.4, "left_flank": 0.3, "right_flank": 0.3})
    (first := Defender(PREDICTING, prior)).hear(undecided)
    assert posts(first)[0] < 3
    for _ in range(5):
        (defender := Defender(PREDICTING, prior)).hear(strategy({"left_flank": 0.9, "frontal": 0.1}))
        defender.finish()
    assert prior.met == pytest.approx({"left_flank": 4.5, "frontal": 0.5})
    (last := Defender(PREDICTING, prior)).hear(undecided)
    assert posts(last) == [6, 0, 0]


def test_the_same_defender_loses_to_feints_when_it_hears_nothing():
    wins = []
    for seed in range(900, 905):
        scenario, informed = attack(seed, "feint"), Informed(Defender(PREDICTING))
        heard = fight(Battle(scenario, seed), informed)
        wins.append(heard.won - fight(Battle(scenario, seed), Defender(PREDICTING).moves).won)
        early = [message for message in informed.strategies if message["time"] <= 240][-1]
        assert early["tendencies"]["thrust"] == scenario.thrust, "before the main force turns"
    assert sum(wins) >= 3


def test_a_small_trial_calls_the_plans_and_stops_pincers():
    figures = json.loads(playtell("tanks", "trial", "--seeds=850-867", "--segmented=0", "--jobs=1", "--json").stdout)
    assert figures["plans"].keys() == set(PLANS)
    assert figures["plan_accuracy_before_first_shot"]["60"] >= 0.9
    early = {plan: row["plan_accuracy_before_first_shot"]["120"] for plan, row in figures["plans"].items()}
    del early["frontal"]  # It has not yet parted from the flank attacks.
    assert fmean(early.values()) >= 0.9
    assert figures["plan_calibration"] <= 0.1
    # The whole gain is lost in the noise of so few battles. It comes from pincers, and from feints as above.
    assert figures["plans"]["pincer"]["win_rate_predicting"] >= figures["plans"]["pincer"]["win_rate_reactive"] + 0.5
    assert figures["win_rate_told"] >= figures["win_rate_reactive"] + 0.2


@pytest.mark.parametrize(("name", "count"), [("parallel", 3), ("spread out", 3), ("gorge", 2)])
def test_the_papers_elements_are_found_however_far_apart(name, count):
    scores = [score_elements((name, seed)) for seed in range(5 if name == "spread out" else 1)]
    assert {score.count for score in scores} == {count}
    assert fmean(score.ari["paper"] for score in scores) > 0.8


def test_an_attack_that_was_never_seen_is_unknown(tmp_path):
    late = [it for it in strategies(scenario_file(tmp_path, "across", -1700, 1700)) if 120 < it["time"] < 380]
    assert {next(iter(message["plans"])) for message in late} == {"unknown"}
    assert not any("thrust" in message["tendencies"] for message in late)


def test_a_users_own_scenarios_are_learned_on_any_map(tmp_path):
    routes = {"across": (-1200, 1500), "west": (-1200, -1500)}  # One opening, and one is half as long again.
    files = {name: scenario_file(tmp_path, name, *xs, map="landscape", seconds=520) for name, xs in routes.items()}
    for path in files.values():
        record(tmp_path / "battles", str(path), "0-3")
    labels, topics = tmp_path / "battles/labels.csv", [PlansTopic()]
    playbook = learn(tmp_path / "battles", "Red", labels, topics=topics, jobs=1, cache=False)
    said = strategies(files["across"], playbook)
    early, late = ([message for message in said if message["time"] <= time][-1] for time in (180, 260))
    assert 0.2 < early["plans"]["across"] < 0.8, "the two have not parted"
    assert late["plans"]["across"] > 0.9
    assert late["tendencies"]["thrust"] == "right"
