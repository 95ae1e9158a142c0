"""Where a player stands, worked by hand. The tests of the wire hold the C++ header to the same answers."""

import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.rcssserver.advice import Advice, Glimpse, Listener, Situation, Stand, Tactic, legal_place

HOMES = {2: (-20, -5), 3: (-20, 5), 4: (-18, -18), 5: (-18, 18), 6: (-10, 0), 7: (-5, -10), 8: (-5, 10), 11: (10, 0)}
PLAIN = "backs=4 depth=0 compact=1 gap=2 push=0 lurk=0"
THEIR_BALL = Glimpse(100, 2, Situation.OPEN_PLAY, (0, 0), HOMES, theirs=[(6, (0, 0))], our_steps=5)
KICK_IN = replace(THEIR_BALL, situation=Situation.THEIR_RESTART, ball=(-10, 34), theirs=[(6, (-10, 34)), (9, (-8, 28))])


def player(numbers=""):
    return Listener(print, Tactic("", Tactic.parse(PLAIN).numbers | Tactic.parse(numbers).numbers))


def stands(listener, seen, **changes):
    return {me: listener.stand(replace(seen, me=me, **changes)) for me in HOMES}


def test_the_numbers_shape_the_side():
    found = stands(player("depth=-4 width=0.5 compact=0.6 backs=5 close=0"), THEIR_BALL)
    assert [found[me].place for me in (4, 6, 8, 11)] == [(-24, -9), (-24, 0), (-15, 5), (10, 0)]


def test_a_shift_moves_those_who_defend_to_one_wing_but_not_off_the_pitch():
    found = stands(player("shift=-20 width=1 close=0"), THEIR_BALL)
    assert [found[me].place for me in (4, 5, 8, 11)] == [(-20, -34), (-20, -2), (-5, -10), (10, 0)]
    assert player("shift=-20").stand(replace(THEIR_BALL, our_steps=0, their_steps=4)).place == HOMES[2]


def test_forwards_who_are_up_come_in_from_the_wing_and_stop_short_of_the_goalie():
    winger = replace(THEIR_BALL, me=9, homes=HOMES | {9: (5, -24)})
    assert player("lurk=12 wings=0.25").stand(winger) == Stand((17, -6))
    assert player("lurk=60 wings=0.25").stand(winger).place == (46, -6)
    assert player("lurk=12 wings=0.25 forwards=2 close=0").stand(winger).place == pytest.approx((-5, -14.4))
    ours = replace(winger, our_steps=0, their_steps=4)
    assert player("lurk=12 wings=0.25 push=3").stand(ours).place == (8, -6)
    assert player("wings=0.25").stand(replace(ours, me=8)).place == HOMES[8]


def test_the_line_keeps_the_edge_of_the_box_until_the_ball_is_there():
    deep = player("depth=-30 close=0")
    assert [deep.stand(replace(THEIR_BALL, ball=(x, 0))).place[0] for x in (0, -40, -52)] == [-36, -43, -49]


def test_the_first_who_can_blocks_the_way_to_goal():
    found = stands(player(), THEIR_BALL)
    assert found[6] == Stand((pytest.approx(-4.2), 0), hurry=True)  # 5.8 m to run in the dribble's 6 cycles
    assert all(stand.place[0] == (-20 if me < 6 else HOMES[me][0]) for me, stand in found.items() if me != 6)
    assert not stands(player(), THEIR_BALL, stamina=0.3)[6].hurry
    assert stands(player("press=-1"), THEIR_BALL)[6].place == HOMES[6]


def test_one_back_marks_a_man_along_the_line_and_goal_side_in_the_box():
    found = stands(player(), THEIR_BALL, theirs=[(6, (0, 0)), (9, (-15, 22))])
    assert {me: stand.man for me, stand in found.items() if stand.man} == {5: 9}
    assert found[5].place == (-20, pytest.approx(20.4, abs=0.1))
    in_box = stands(player("close=0"), THEIR_BALL, ball=(-45, 30), theirs=[(6, (-45, 30)), (9, (-42, 1))])
    assert in_box[3].place == pytest.approx((-43.2, 1.6), abs=0.1)


def test_a_marker_fronts_his_man_only_when_the_ball_is_near_our_box():
    def marker(numbers, ball, man):
        found = stands(player(f"close=0 {numbers}"), THEIR_BALL, ball=ball, theirs=[(6, ball), (9, man)])
        return next(stand.place for stand in found.values() if stand.man == 9)

    assert marker("front=2.5", (-45.2, 30), (-44, 0)) == pytest.approx((-45.2, 3.2))
    assert marker("front=2.5", (0, 0), (-15, 22)) == marker("", (0, 0), (-15, 22))


def test_the_backs_shuffle_across_to_a_winger_whom_only_the_side_back_can_reach():
    def marks(*men):
        found = stands(player("close=0"), THEIR_BALL, theirs=[(6, (0, 0)), *men])
        return {me: stand.man for me, stand in found.items() if stand.man}

    inside, centre, winger = (11, (-19, 16)), (10, (-19, 4)), (9, (-19, 31))
    assert marks(inside, centre) == {5: 11, 3: 10}
    assert marks(inside, centre, winger) == {5: 9, 3: 11, 2: 10}


def test_a_forward_who_does_not_stay_up_drops_into_midfield_and_marks():
    theirs = [(6, (0, 0)), (4, (9, 4))]
    assert stands(player("close=0"), THEIR_BALL, theirs=theirs)[11] == Stand(HOMES[11])
    assert stands(player("close=0 forwards=0"), THEIR_BALL)[11].place == (-2, 0)
    assert stands(player("close=0 forwards=0"), THEIR_BALL, theirs=theirs)[11].man == 4


def test_with_the_ball_and_at_our_restarts_the_formation_is_left_alone():
    assert {me: s.place for me, s in stands(player(), THEIR_BALL, our_steps=0, their_steps=4).items()} == HOMES
    assert {me: s.place for me, s in stands(player("push=5"), THEIR_BALL, situation=Situation.OTHER).items()} == HOMES
    pushed = stands(player("push=5"), THEIR_BALL, our_steps=0, their_steps=4)
    assert (pushed[5], pushed[7]) == (Stand(HOMES[5]), Stand((0, -10), hurry=True))


def test_set_play_advice_outranks_standing_advice_which_outranks_the_nearest():
    listener, between = player(), [(6, (-10, 34)), (9, (-18, 1))]

    def marker():
        return [me for me, stand in stands(listener, KICK_IN, theirs=between).items() if stand.man == 9]

    assert marker() == [3]
    listener.keep(Advice(500, marks=[(2, 9)]), 100)
    assert marker() == [2]
    listener.keep(Advice(100, marks=[(11, 9)], taker=6), 100)
    assert marker() == [11]
    listener.keep(Advice(100, places=[(11, -3, 4)], taker=6), 100)
    assert (marker(), listener.stand(replace(KICK_IN, me=11)).place) == ([2], (-3, 4))


@pytest.mark.parametrize(
    ("situations", "holds"),
    [("rr", True), ("roo", True), ("rooo", False), ("ror", False), ("o", False), ("r" * 12, False)],
)
def test_set_play_advice_ends_soon_after_its_own_kick(situations, holds):
    """Each letter is ten cycles of their restart or of open play."""
    listener = player()
    listener.keep(Advice(100, marks=[(11, 9)], taker=6), 0)
    for step, letter in enumerate(situations):
        situation = Situation.THEIR_RESTART if letter == "r" else Situation.OPEN_PLAY
        stand = listener.stand(replace(KICK_IN, me=11, cycle=10 * step, situation=situation))
    assert (stand.man == 9) == holds


def test_a_tactic_holds_until_the_next_and_displaces_no_advice():
    listener, standing = Listener(print, Tactic("mine")), Advice(50, marks=[(2, 9)])
    listener.keep(standing, 0)
    listener.keep(Advice(tactic=Tactic("low")), 10)
    assert (listener.tactic.name, listener.standing(20)) == ("low", standing)
    listener.keep(standing, 5000)
    assert listener.tactic.name == "low"
    listener.keep(Advice(tactic=Tactic()), 5001)
    assert listener.tactic.name == "mine"


@pytest.mark.parametrize(("pinned", "name"), [("high gap=1", "high"), ("", "mine")])
def test_a_coach_cannot_change_the_tactic_that_is_being_sparred(monkeypatch, pinned, name):
    monkeypatch.setenv("PLAYTELL_TACTIC", pinned)
    listener = Listener(print, Tactic("mine"))
    listener.keep(Advice(tactic=Tactic("low")), 10)
    assert listener.tactic.name == name


@given(st.floats(-52.5, 52.5), st.floats(-34, 34), st.floats(-15, 15), st.floats(-15, 15), st.booleans())
def test_a_place_at_their_restart_is_legal(x, y, dx, dy, goal_kick):
    ball = (47, math.copysign(9.16, y)) if goal_kick else (x, y)
    px, py = legal_place((ball[0] + dx, ball[1] + dy), ball, goal_kick)
    assert math.dist((px, py), ball) > 9.15
    assert abs(px) <= 52.5
    assert abs(py) <= 34
    assert not (goal_kick and px > 36 and abs(py) < 20.16)
