import numpy as np
import pytest

from tests.support.plans import LEFT, PACE, PLANS, SIZE, STRANGER, march, said, standing


def plans_at(places, *shares):
    """What stands at these shares of the game."""
    messages = said(places, "strategy")
    return [standing(messages, share * len(places))["plans"] for share in shares]


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("pace", [0.4 * PACE, PACE, 2 * PACE])
def test_plans_are_even_until_they_part_and_then_told_at_any_pace(plan, pace):
    early, *late = plans_at(march(100, PLANS[plan], pace), 0.05, 0.5, 0.8)
    assert early.keys() == {*PLANS, "unknown"} and sum(early.values()) == pytest.approx(1, abs=0.001)
    assert all(0.1 < early[name] < 0.45 for name in PLANS)
    assert all(plans[plan] > 0.9 for plans in late)


def test_a_long_pause_does_not_lose_the_plan():
    places = march(101, PLANS["hook"])
    paused = np.concatenate([places[:50], places[[50] * 40], places[50:]])
    assert all(plans["hook"] > 0.9 for plans in plans_at(paused, 0.4, 0.55, 0.8))


def test_what_came_before_tells_plans_apart_where_they_meet():
    for plan in ("hook", "weave"):
        (last,) = plans_at(march(102, PLANS[plan]), 0.97)
        assert last[plan] > 0.9


def test_a_plan_never_seen_is_unknown():
    messages = said(places := march(103, STRANGER), "strategy")
    for share in (0.3, 0.5, 0.7):
        message = standing(messages, share * len(places))
        assert message["plans"]["unknown"] > 0.9 and message["next"] is None
        assert message["text"].startswith("A plan not seen before (")


def test_a_change_of_plan_is_followed():
    places = march(104, [[*LEFT[:2], 0.6 - 0.25j, 0.2, 1]])
    before, after = plans_at(places, 0.3, 0.8)
    assert before["hook"] > 0.9 and after["rush"] > 0.9


def test_fog_noise_and_a_death_that_training_never_showed_seldom_hide_the_plan():
    random, places = np.random.default_rng(0), march(105, PLANS["pincer"])
    places += random.normal(0, 0.5, (*places.shape, 2)) @ (1, 1j)
    places[(random.random((len(places) // 8 + 1, 8)) < 0.3).repeat(8, axis=0)[: len(places)]] = np.nan
    places[40:, 0] = np.nan
    told = [max(plans, key=plans.get) for plans in plans_at(places, *np.linspace(0.3, 1, 50))]
    assert told.count("pincer") > 35 and set(told) <= {"pincer", "unknown"}


def test_the_next_step_says_where_and_when():
    places = march(106, PLANS["hook"])
    message = standing(said(places, "strategy"), 0.55 * len(places))
    step, centres = message["next"], places.mean(axis=1)
    gaps = np.abs(centres - complex(*step["at"]))
    assert (step["what"], step["where"]) == ("the force arrives", "on the left flank")
    assert abs(complex(*step["at"]) - SIZE * LEFT[2]) < 6 and abs(step["time"] - gaps.argmin()) < 6
    wait = step["time"] - message["time"]
    assert message["text"] == f"Hook (99%). Next, the force arrives on the left flank, in about {wait} ticks."


def test_routes_turn_the_corner_with_each_group():
    places, ahead = march(107, PLANS["pincer"]), 25
    message = standing(said(places, "routes"), 0.68 * len(places))
    now = message["time"]
    assert sorted(group["members"] for group in message["groups"]) == [
        [f"r{n}" for n in range(i, 8, 2)] for i in (0, 1)
    ]
    for group in message["groups"]:
        track = places[:, [int(member[1:]) for member in group["members"]]].mean(axis=1)
        times, x, y = np.array(group["route"]).T
        assert times[0] == now and (np.diff(times) > 0).all() and abs(complex(x[0], y[0]) - track[now]) < 0.02
        kept = track[now] + ahead * (track[now] - track[now - 1])
        assert abs(np.interp(now + ahead, times, x + 1j * y) - track[now + ahead]) < abs(kept - track[now + ahead]) / 3


def test_a_unit_out_of_sight_has_no_route_and_a_lone_one_has_its_own():
    places = march(108, [*PLANS["rush"] * 7, STRANGER[0]])
    places[30:, 0] = np.nan
    members = [group["members"] for group in standing(said(places, "routes"), 50)["groups"]]
    assert sorted(members) == [[f"r{unit}" for unit in range(1, 7)], ["r7"]]
