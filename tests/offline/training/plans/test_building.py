import numpy as np
import pytest

from playtell.models.errors import InputError
from playtell.models.learned.plan import Repertoire
from playtell.offline.training.labels import Label
from playtell.offline.training.plans.listing import cautions, listing
from tests.support.plans import (
    LABELS,
    LEFT,
    PLANS,
    RIGHT,
    learned,
    lessons,
    lessons_of,
    march,
    playbook,
    said,
    standing,
)

NAMES = {
    "hook": "one group, round the left flank",
    "pincer": "two groups, round both flanks",
    "rush": "one group, through the centre",
    "weave": "one group, right and then left",
}


def matches_by_plan(book):
    return {plan.name: [example.match for example in plan.examples] for plan in Repertoire.of(book).plans}


def told(book, places, share=0.6):
    return next(iter(standing(said(places, "strategy", book), share * len(places))["plans"]))


def test_plans_and_their_number_are_discovered_and_named():
    book = learned(())
    assert matches_by_plan(book) == {name: [*range(first, 20, 4)] for first, name in enumerate(NAMES.values())}
    assert told(book, march(100, PLANS["pincer"])) == NAMES["pincer"]


@pytest.mark.parametrize("chosen", [[0], [0, 4], [0, 4, 8, 12, 16], [0, 4, 8, 12, 16, 2, 6], [0, 4, 1, 5, 2, 6]])
def test_few_or_uneven_examples_give_the_right_number(chosen):
    found = matches_by_plan(learned((), [lessons()[index] for index in chosen]))
    assert found.keys() == {NAMES[LABELS[index].plan] for index in chosen}


def test_a_plan_is_a_sequence_of_manoeuvres_with_a_path_for_each_group():
    plans = {plan.name: plan for plan in Repertoire.of(playbook()).plans}
    assert {name: plan.description for name, plan in plans.items()} == NAMES
    (pincer,) = plans["pincer"].variants
    actions = [manoeuvre.action for manoeuvre in pincer.manoeuvres]
    assert (actions[0], set(actions[1:-1]), actions[-1]) == ("split", {"advance"}, "strike")
    assert sorted(path.points[len(path.points) // 2, 2] for path in pincer.paths) == pytest.approx([-25, 25], abs=4)
    assert listing(playbook())[:2] == ["4 plans, from labels:", f"  1. hook: {NAMES['hook']} (5 examples)"]


def test_one_label_may_be_run_in_two_ways():
    book = learned([it._replace(plan="flank") if it.plan in ("hook", "weave") else it for it in LABELS])
    assert [variant.count for variant in Repertoire.of(book).plans[0].variants] == [5, 5]
    assert told(book, march(100, PLANS["hook"])) == told(book, march(100, PLANS["weave"])) == "flank"


def test_one_example_of_each_plan_is_enough_and_is_cautioned():
    book = learned(LABELS[:4])
    assert [told(book, march(100, roads)) for roads in PLANS.values()] == [*PLANS]
    assert "only one example of hook, pincer, rush and weave" in cautions(book)[0] and not cautions(playbook())


def test_spans_of_long_logs_are_learned_apart():
    games, labels = [], []
    for number in range(4):
        first, second = march(number, [LEFT]), march(50 + number, [RIGHT])
        games.append(np.concatenate([first, second]))
        log = f"game-{number}.csv"
        labels += [Label(log, "Red", "left", end=len(first) - 1), Label(log, "Red", "right", start=len(first))]
    book = learned(labels, lessons_of(games))
    assert [told(book, march(100, [road])) for road in (LEFT, RIGHT)] == ["left", "right"]


def test_a_span_outside_its_log_is_refused_by_its_row():
    with pytest.raises(InputError, match=r"row 9: its span shows too little of Red, who are seen from 0 to"):
        learned([*LABELS[1:], Label("game-0.csv", "Red", "hook", 5000, 6000, "row 9")])


def test_a_side_that_never_moves_is_holding():
    still = [march(seed, PLANS["rush"])[[0] * 80] for seed in range(3)]
    book = learned((), lessons_of(still))
    assert told(book, still[0]) == "holding near home"


def test_units_that_spawn_in_waves_are_one_plan_with_true_routes():
    def waves(seed):
        places = np.full((220, 20), np.nan, complex)
        for wave in range(5):
            way = march(10 * seed + wave, [LEFT], units=4)[: 220 - 40 * wave]
            places[40 * wave : 40 * wave + len(way), 4 * wave : 4 * wave + 4] = way
        return places

    book, places = learned((), lessons_of([waves(seed) for seed in range(4)])), waves(9)
    assert [*matches_by_plan(book)] == [NAMES["hook"]]
    message, errors = standing(said(places, "routes", book), 140), []
    for group in message["groups"]:
        times, x, y = np.array(group["route"]).T
        there = places[message["time"] + 20, [int(member[1:]) for member in group["members"]]].mean()
        errors.append(abs(np.interp(message["time"] + 20, times, x + 1j * y) - there))
    assert np.nanmax(errors) < 7


def test_training_gives_the_same_bytes_each_time():
    assert learned().to_bytes() == playbook().to_bytes()


def test_a_pincer_with_one_arm_or_the_other_a_little_ahead_is_one_plan():
    def lagging(seed):
        places = march(seed, PLANS["pincer"])
        places[:, seed % 2 :: 2] = places[(np.arange(len(places)) - 4).clip(0), seed % 2 :: 2]
        return places

    games = [lagging(seed) for seed in range(8)] + [march(seed, PLANS["rush"]) for seed in range(8, 12)]
    assert [*matches_by_plan(learned((), lessons_of(games)))] == [NAMES["pincer"], NAMES["rush"]]
