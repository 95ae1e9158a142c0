"""Calls in a real match that neither the playbooks nor the general model have seen."""

import re
from collections import defaultdict
from functools import cache

import pytest

from playtell.games.soccer import Soccer
from playtell.live.recognizer import Recognizer
from playtell.live.stages.forecast import ForecastStage
from playtell.live.stages.plays import PlayStage
from playtell.live.stages.plays.choice import THRESHOLD
from playtell.live.stages.plays.foreseen import likeliest
from playtell.models.message import SIDES
from playtell.models.prediction.forecast import Prospect
from playtell.offline.evaluation.judging import finish, foretold
from playtell.offline.lesson import take_lesson
from playtell.offline.training.trainer import TOPICS, train
from tests.support.commands import of_type
from tests.support.data import SYNCH, demo_playbooks, soccer_match
from tests.support.soccer import select

GAME = Soccer()


def calls(match, playbooks=None, **options):
    """The messages of each call."""
    playbooks = demo_playbooks() if playbooks is None else playbooks
    recognizer, runs = Recognizer(GAME, playbooks, stages=[ForecastStage, PlayStage], **options), defaultdict(list)
    for message in of_type([m for f in match.frames() for m in recognizer.update(f)] + recognizer.close(), "play"):
        runs[message["run"]].append(message)
    return list(runs.values())


@cache
def decided():
    return [run for run in calls(soccer_match()) if run[-1]["state"] != "undecided"]


def test_every_call_lives_its_life_cycle_and_a_side_has_one_at_a_time():
    free = dict.fromkeys(SIDES, 0)
    for first, *middle, last in decided():
        assert first["state"] == "announced" and last["state"] in ("completed", "abandoned")
        assert all(message["state"] == "advanced" for message in middle)
        assert first["frame"] >= free[first["side"]]
        assert first["probability"] >= round(THRESHOLD ** len(foretold(GAME, first)), 3)
        free[first["side"]] = last["frame"]


def test_calls_come_true_about_as_often_as_they_say():
    reference = GAME.reference(soccer_match())
    true = [finish(GAME, run[0], reference) is not None for run in decided()]
    said = sum(run[0]["probability"] for run in decided()) / len(true)
    assert len(true) >= 2 * 15
    assert sum(true) / len(true) >= 0.65
    assert sum(true) / len(true) == pytest.approx(said, abs=2 * (said * (1 - said) / len(true)) ** 0.5)


def test_calls_of_two_steps_come_true():
    """The default threshold gives too few in one match to tell."""
    reference, made = GAME.reference(soccer_match()), [run[0] for run in calls(soccer_match(), threshold=0.5)]
    true = [finish(GAME, call, reference) is not None for call in made if len(foretold(GAME, call)) == 2]
    assert len(true) >= 5 and sum(true) / len(true) >= 0.35


def test_each_verdict_is_that_of_the_servers_own_record():
    reference = GAME.reference(soccer_match())
    assert [run[-1]["state"] == "completed" for run in decided()] == [
        finish(GAME, run[0], reference) is not None for run in decided()
    ]


def test_the_sentence_names_the_players_who_are_judged_and_cites_no_single_run():
    for first, *_ in decided():
        expected, legs = first["text"].partition("; expect ")[2], foretold(GAME, first)
        assert re.findall(r"to (\d+)", expected) == [str(leg.target) for leg in legs if leg.target]
        assert set(re.findall(r"(?:from|by) (\d+)", expected)) <= {str(leg.agent) for leg in legs}
        assert all(int(count) >= 2 for count in re.findall(r"seen (\d+)", expected))
    assert any("seen" in first["text"] for first, *_ in decided())


def test_a_miss_by_place_alone_does_not_read_as_another_pass():
    for first, *_, last in decided():
        (leg, *more), named = foretold(GAME, first), re.search(r"^Instead: .* from (\d+) to (\d+)$", last["text"])
        assert more or not named or (leg.agent or int(named[1]), leg.target) != tuple(map(int, named.groups()))


def test_the_rule_that_is_shown_holds_at_that_moment():
    scenes, shown = list(GAME.detector().scenes(soccer_match())), [run[0] for run in decided() if run[0]["rule"]]
    assert shown
    for call in shown:
        facts = GAME.facts(scenes[call["frame"] - 1], SIDES.index(call["side"]))
        true = {GAME.describe_fact(wide) for fact in facts for wide in GAME.taxonomies.generalise(fact)}
        rest = call["rule"]
        for words in sorted(true, key=len, reverse=True):
            rest = rest.replace(words, "")
        assert not rest.replace("and", "").strip(", ")


def test_rules_never_move_a_probability():
    match = select(soccer_match(), slice(1500))
    with_rules, without = ([run[0] | {"rule": 0} for run in calls(match, model=model)] for model in ("both", "visual"))
    assert with_rules == without != []


def test_the_threshold_trades_calls_for_certainty():
    match = select(soccer_match(), slice(1500))
    low, high = (calls(match, threshold=threshold) for threshold in (0.4, 0.85))
    assert len(low) > 2 * len(high)
    assert min(run[0]["probability"] for run in low) < 0.4 + 0.1
    assert all(run[0]["probability"] >= 0.85**2 for run in high)


def test_a_call_that_is_open_when_the_stream_ends_is_undecided():
    first = next(run[0] for run in decided() if run[1]["frame"] > run[0]["frame"] + 1)
    (*_, last) = next(run for run in calls(select(soccer_match(), slice(first["frame"] + 1))) if run[0] == first)
    assert (last["state"], last["probability"]) == ("undecided", first["probability"])


def test_one_match_of_training_is_enough_for_calls_that_cite_it():
    playbook = train(GAME, [take_lesson(GAME, "one", list(GAME.detector().scenes(soccer_match())), 0, TOPICS)])
    runs = calls(soccer_match(SYNCH / "match.rcg.xz"), [playbook], sides="r")
    assert any(run[-1]["state"] == "completed" for run in runs)


def test_the_agent_is_left_open_until_it_shows():
    def by(agent, probability, target=9):
        return Prospect("pass", agent, target, probability, (0, 0), 1, (9, 9), 1)

    assert likeliest([by(7, 0.75), by(6, 0.05)]) == (by(7, 0.75), True)
    assert likeliest([by(7, 0.4, target=4), by(7, 0.25), by(6, 0.25)]) == (by(7, 0.5), False)
