import uuid

from playtell.games.tracks import Tracks
from playtell.live.recognizer import Recognizer
from playtell.live.stages.strategy import Steady
from tests.support.commands import of_type
from tests.support.plans import PLANS, march, said, standing


def followed(values, hold=3):
    steady, held = Steady(), ""
    for time, value in enumerate(values):
        steady.follow(value, time, hold)
        held += steady.value or "-"
    return held, steady.since


def test_a_steady_value_ignores_a_flicker_and_dates_a_change_from_its_start():
    assert followed("aaabaabbbb") == ("--aaaaaabb", 6)


def test_a_steady_value_gives_way_when_nothing_lasts():
    assert followed("aaabcbcbc") == ("--aaaaaac", 8)


def test_few_messages_are_sent_and_what_stands_is_near_the_latest_belief():
    places = march(110, PLANS["weave"])
    strategies, routes = said(places, "strategy"), said(places, "routes")
    assert len(strategies) < len(routes) / 4
    for latest in routes:
        stands = standing(strategies, latest["time"])["plans"]
        assert max(abs(stands[plan] - p) for plan, p in latest["plans"].items()) < 0.2


def untrained(ids, start):
    recognizer, messages = Recognizer(Tracks(), sides="r"), []
    for tick in range(90):
        rows = [("Red", name, tick / 3, place) for place, name in enumerate(ids)] + [("Blue", "guard", 100, 0)]
        messages += recognizer.update_rows(start + tick, rows)
    return messages


def test_groups_are_named_by_their_ids_unless_those_are_long():
    assert (
        of_type(untrained(["gps-0", "gps-1"], 0), "strategy")[-1]["text"] == "gps-0 and gps-1 keeping together since 0."
    )
    long = untrained([str(uuid.UUID(int=number)) for number in range(3)], 1_790_000_000_123)
    assert of_type(long, "strategy")[-1]["text"] == "A group of 3 keeping together since 1790000000123."


def test_without_plans_a_route_goes_straight_on_and_slows():
    message = of_type(untrained(["scout"], 0), "routes")[-1]
    ((start, first, *_, last),) = (group["route"] for group in message["groups"])
    assert message["plans"] == {} and start[0] == message["time"] and last[2] == 0
    assert 1 / 3 > (first[1] - start[1]) / (first[0] - start[0]) > (last[1] - start[1]) / (last[0] - start[0]) > 0.1
