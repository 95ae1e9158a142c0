"""The one definition of "came true"."""

import pytest

from playtell.games.soccer import Soccer
from playtell.models.action import Action, Scene
from playtell.models.prediction.call import Call, Leg

GAME = Soccer()
PASS = Action(0, 7, "C-MF", "pass_to_player", 10, 15, (0, 0), (20, 0), 9, chain=1, index=10)
SHOT = Action(0, 9, "C-FW", "unsuccessful_shot", 20, 25, (30, 0), (52, 3), None, chain=1, index=20)


def call_of(*actions, since=5, route=()):
    return Call(GAME, 0, 1, since, [], list(map(Leg.of, actions)), route)


def scene(settled=(), underway=(), chains=(1,)):
    return Scene(0, None, True, ((), ()), settled, underway, dict.fromkeys(chains, 0))


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({}, True),
        ({"name": "pass_to_space", "origin": (6, 8), "destination": (20, -10)}, True),
        ({"agent": 6}, False),
        ({"target": 8}, False),
        ({"origin": (6, 8.1)}, False),
        ({"destination": (30.1, 0)}, False),
        ({"name": "unsuccessful_shot"}, False),
        ({"name": "miss_intercepted"}, False),
    ],
)
def test_a_pass_must_be_between_the_players_and_the_places_that_were_named(change, kept):
    assert Leg.of(PASS).is_kept_by(GAME, PASS._replace(**change)) == kept


def test_an_agent_who_was_left_open_may_be_anyone():
    assert Leg.of(PASS._replace(agent=None)).is_kept_by(GAME, PASS._replace(agent=2))


def test_a_shot_is_judged_by_where_it_starts_whether_or_not_it_scores():
    assert Leg.of(SHOT).is_kept_by(GAME, SHOT._replace(name="successful_shot", destination=(40, 30)))
    assert not Leg.of(SHOT).is_kept_by(GAME, SHOT._replace(origin=(41, 0)))


def test_a_call_of_two_steps_is_true_only_when_both_have_settled():
    call, dribble = call_of(PASS, SHOT), SHOT._replace(name="speed_dribble", index=16)
    course = [scene(underway=[PASS]), scene([PASS]), scene([dribble]), scene(underway=[SHOT]), scene([SHOT], chains=())]
    states = [(call.follow(now), call.state, len(call.remaining)) for now in course]
    assert states == [
        (True, "advanced", 1),
        (False, "advanced", 1),
        (False, "advanced", 1),
        (True, "advanced", 0),
        (True, "completed", 0),
    ]


def test_another_pass_first_makes_it_false():
    call, other = call_of(PASS), PASS._replace(target=4, index=8)
    call.follow(scene([other, PASS]))
    assert (call.state, call.instead.target) == ("abandoned", 4)


def test_what_had_begun_before_the_call_cannot_keep_it():
    call = call_of(PASS, since=11)
    assert not call.follow(scene([PASS]))
    assert call.follow(scene(chains=())) and call.state == "abandoned"


def test_a_call_of_a_whole_path_ends_when_the_side_leaves_it():
    call, run = call_of(SHOT, route=[(0, 0), (30, 0)]), PASS._replace(name="speed_dribble")
    assert not call.follow(scene([run._replace(destination=(15, 9))], [run._replace(destination=(15, 30))]))
    assert call.follow(scene([run._replace(destination=(15, 11))])) and call.state == "abandoned"
