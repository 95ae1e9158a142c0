import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.games.soccer import pitch
from playtell.live.rcssserver.speaking.budget import PAR, URGENT
from playtell.live.rcssserver.speaking.set_plays import SetPlays
from playtell.live.rcssserver.speaking.standing import StandingAdvice
from playtell.models.frame import PRESENT, Frame

OURS = {1: (-50, 0), 2: (-30, -5), 3: (-30, 5), 4: (-30, -15), 5: (-30, 15), 6: (-18, 0), 7: (-10, -12), 9: (0, 20)}
THEIRS = {4: (-20, -34), 7: (-22, -28), 9: (-23, -4), 11: (-29, 12)}


def frame(mode, side=0, ball=(-20, -34), speed=0.0, theirs=THEIRS):
    """The places are given as the side that is coached sees them."""
    agents = np.zeros((2, pitch.PLAYERS, pitch.COLUMNS), np.float32)
    for team, places in ((side, OURS), (1 - side, theirs)):
        for number, place in places.items():
            agents[team, number - 1, [0, 1, PRESENT]] = *pitch.orient(side, place), 1
    agents[side, 0, pitch.GOALIE] = 1
    ball = np.array([[*pitch.orient(side, ball), speed, 0]], np.float32)
    return Frame(100, mode if mode == "play_on" else f"{mode}_{'rl'[side]}", ("", ""), (0, 0), agents, ball)


def advise(plays, now, receivers, side=0):
    plays.follow(now)
    return plays.advise(now, {"agent": 4, "receivers": receivers}, StandingAdvice(side).backs(now))


@pytest.mark.parametrize("side", [0, 1])
def test_markers_stand_goal_side_and_a_back_marks_only_in_the_line(side):
    advice, _ = advise(SetPlays(side), frame("kick_in", side), {"9": 0.5, "11": 0.3, "7": 0.2, "4": 0.9}, side)
    assert (advice.taker, advice.receivers) == (4, [(9, 50), (11, 30), (7, 20)])
    assert advice.marks == [(6, 9), (5, 11), (7, 7)]
    assert advice.places[:2] == [(6, -24, -4), (5, -30, 11)]


@given(
    st.sampled_from(["kick_in", "free_kick", "corner_kick", "goal_kick", "kick_off"]),
    st.tuples(st.floats(-52, 52), st.floats(-34, 34)),
    st.tuples(st.floats(-12, 12), st.floats(-12, 12)),
)
def test_every_place_is_legal(kind, ball, offset):
    ball = {"kick_off": (0, 0), "goal_kick": (47, 9.16)}.get(kind, ball)
    theirs = THEIRS | {7: (ball[0] + offset[0], ball[1] + offset[1])}
    advice, _ = advise(SetPlays(0), frame(kind, ball=ball, theirs=theirs), {"7": 1.0})
    ((_, x, y),) = advice.places
    assert math.dist((x, y), ball) > 9.15
    assert abs(x) <= 52.5 and abs(y) <= 34
    assert kind != "kick_off" or x <= 0
    assert kind != "goal_kick" or x < 36 or abs(y) > 20.16


def test_a_revision_is_worth_saying_only_when_the_learned_wait_is_nearly_up():
    plays = SetPlays(0)
    for _ in range(4):
        for _ in range(94):
            plays.follow(frame("kick_in"))
        plays.follow(frame("play_on", speed=2.0))
    assert plays.waits.seen == [("kick_in", 94)] * 4
    first, worth = advise(plays, frame("kick_in"), {"7": 0.6, "9": 0.4})
    assert worth == URGENT
    plays.said(first)
    assert advise(plays, frame("kick_in"), {"7": 0.9, "9": 0.1})[1] == 0
    worths = {age: advise(plays, frame("kick_in"), {"7": 0.4, "9": 0.6})[1] for age in range(3, 95)}
    assert [age for age, worth in worths.items() if worth > PAR] == list(range(82, 95))


def test_a_forecast_that_flickers_for_one_cycle_changes_no_mark():
    plays = SetPlays(0)
    plays.said(advise(plays, frame("kick_in"), {"7": 0.8, "9": 0.2})[0])
    named = [advise(plays, frame("kick_in"), {"7": p, "9": 1 - p})[0].receivers[0] for p in (0.3, 0.75, 0.3, 0.3)]
    assert [number for number, _ in named] == [7, 7, 9, 9]
    assert named[0] == (7, 55)


def test_our_own_restarts_and_a_rolling_ball_get_no_forecast():
    assert advise(SetPlays(1), frame("kick_in", side=0), {"7": 1.0}) is None
    assert advise(SetPlays(0), frame("goal_kick", speed=1.0), {"7": 1.0}) is None
