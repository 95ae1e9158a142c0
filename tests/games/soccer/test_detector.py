from dataclasses import replace

import numpy as np
import pytest

from playtell.games.soccer import Soccer, pitch
from playtell.models.frame import PRESENT, Frame
from playtell.models.message import SIDES
from tests.support.data import DATA, soccer_match, truth_rows

GAME = Soccer()


def staged(players, ball, kicks, cycles=40, bounces=None, whistle=None):
    """Players stand still, by side and number, and the ball rolls. `kicks` has who kicks and how, by cycle."""
    agents = np.zeros((2, pitch.PLAYERS, pitch.COLUMNS), np.float32)
    for (side, number), place in players.items():
        agents[side, number - 1, :2], agents[side, number - 1, PRESENT] = place, 1
    detector, actions, mode = GAME.detector(), [], "play_on"
    place, velocity = np.array(ball, float), np.zeros(2)
    for time in range(1, cycles):
        now = agents.copy()
        if time in kicks:
            *kickers, velocity = kicks[time]
            for side, number in kickers:
                now[side, number - 1, pitch.KICK] = 1
        velocity = np.array((bounces or {}).get(time, velocity), float)
        place, velocity = place + velocity, velocity * pitch.BALL_DECAY
        mode = whistle[1] if whistle and time >= whistle[0] else mode
        frame = Frame(time, mode, ("A", "B"), (0, 0), now, np.array([[*place, *velocity]], np.float32))
        actions += [(a.side, a.agent, a.name, a.target) for a in detector.update(frame).settled if not a.beside]
    return actions


def rolled(speed, cycles):
    return speed * (1 - pitch.BALL_DECAY**cycles) / (1 - pitch.BALL_DECAY)


PASSER, MATE, RIVAL = (0, 7), (0, 9), (1, 4)
ARRIVAL = (rolled(2, 8), 0)
KICK = {3: (PASSER, (2, 0))}


def test_a_pass_is_settled_by_the_next_touch():
    players = {PASSER: (-0.5, 0), MATE: (ARRIVAL[0] + 0.5, 0)}
    assert staged(players, (0, 0), KICK | {11: (MATE, (0, 0.1))}) == [(0, 7, "pass_to_player", 9)]


def test_an_opponent_who_touches_it_first_intercepts():
    players = {PASSER: (-0.5, 0), RIVAL: (ARRIVAL[0] + 0.5, 0)}
    actions = staged(players, (0, 0), KICK | {11: (RIVAL, (0, 0.1))})
    assert actions == [(0, 7, "miss_intercepted", None), (1, 4, "intercept", None)]


def test_a_contested_ball_starts_no_pass():
    players = {PASSER: (-0.5, 0), RIVAL: (0, 0.6), MATE: (ARRIVAL[0] + 0.5, 0)}
    assert staged(players, (0, 0), {3: (PASSER, RIVAL, (2, 0)), 11: (MATE, (0, 0.1))}) == []


def test_a_ball_that_is_contested_where_it_arrives_is_not_intercepted():
    players = {PASSER: (-0.5, 0), MATE: (ARRIVAL[0] + 0.5, 0), RIVAL: (ARRIVAL[0], 0.6)}
    assert staged(players, (0, 0), KICK | {11: (MATE, RIVAL, (0, 0.1))}) == []


@pytest.mark.parametrize(
    ("other", "mode", "action"),
    [
        (MATE, "goal_l", (0, 7, "successful_shot", None)),
        (RIVAL, "goal_l", (0, 7, "successful_shot", None)),
        (RIVAL, "goal_r", (1, 4, "successful_shot", None)),
        (MATE, "goal_r", (0, 7, "own_goal", None)),
    ],
)
def test_a_goal_after_a_shared_touch_goes_to_the_nearest_of_the_scoring_side(other, mode, action):
    way = 1 if mode == "goal_l" else -1
    players = {PASSER: (44.5 * way, 0), other: (45 * way, 0.7)}
    assert staged(players, (45 * way, 0), {3: (PASSER, other, (2.5 * way, 0))}, whistle=(6, mode)) == [action]


@pytest.mark.parametrize(("name", "time"), [("goal-two-teammates", 3123), ("goal-contested", 5089)])
def test_a_real_goal_after_a_shared_touch_ends_the_attack(name, time):
    actions = GAME.detector().actions(soccer_match(DATA / "cases" / f"{name}.rcg.gz"))
    before, goal = [action for action in actions if not action.beside and action.start < time][-2:]
    assert (goal.name, goal.end, goal.side, goal.chain) == ("successful_shot", time - 1, before.side, before.chain)


def test_a_real_contested_reception():
    actions = GAME.detector().actions(soccer_match(DATA / "cases" / "contested-reception.rcg.gz"))
    assert actions and not [action for action in actions if action.start == 237 and action.name == "miss_intercepted"]


def test_a_whistle_ends_the_pass():
    players = {PASSER: (-0.5, 0), MATE: (ARRIVAL[0] + 0.5, 0)}
    assert staged(players, (0, 0), KICK | {11: (MATE, (0, 0.1))}, whistle=(8, "offside_l")) == []


def test_a_rebound_off_the_post_is_a_shot_and_no_pass():
    start = 52.4 - rolled(2.5, 5)
    players = {PASSER: (start - 0.5, 7.03), MATE: (52.4 - rolled(1.8, 4) - 0.5, 7.03)}
    actions = staged(players, (start, 7.03), {3: (PASSER, (2.5, 0)), 12: (MATE, (0, 0.1))}, bounces={8: (-1.8, 0)})
    assert actions == [(0, 7, "unsuccessful_shot", None)]


@pytest.mark.parametrize(("way", "mode", "name"), [(1, "goal_l", "successful_shot"), (-1, "goal_r", "own_goal")])
def test_goals_and_own_goals(way, mode, name):
    actions = staged({PASSER: (44.5 * way, 0)}, (45 * way, 0), {3: (PASSER, (2.5 * way, 0))}, whistle=(6, mode))
    assert actions == [(0, 7, name, None)]


@pytest.mark.parametrize(("kind", "least"), [("pass", 0.99), ("shot", 0.9)])
def test_a_real_match_agrees_with_the_servers_own_counters(kind, least):
    found = {
        (SIDES[action.side], str(action.agent), str(action.target or ""), str(action.start))
        for action in GAME.detector().actions(soccer_match())
        if GAME.call_kind(action.name) == kind
    }
    real = {(row["side"], row["player"], row["receiver"], row["time"]) for row in truth_rows(kind)}
    assert 2 * len(found & real) / (len(found) + len(real)) >= least


def test_frame_by_frame_equals_in_bulk():
    streamed = [action for scene in GAME.detector().scenes(soccer_match()) for action in scene.settled]
    assert streamed == GAME.detector().actions(soccer_match())
    assert {action.name for action in streamed} >= {"attack_support", "long_dribble", "pass_to_space", "intercept"}


def test_roles_follow_the_player_and_not_the_number():
    match = soccer_match()
    *_, last = GAME.detector().scenes(match)
    *_, renumbered = GAME.detector().scenes(replace(match, agents=np.ascontiguousarray(match.agents[:, :, ::-1])))
    assert [roles[::-1] for roles in renumbered.roles] == list(last.roles)
    for roles in last.roles:
        assert (roles[0], roles[3], roles[4], roles[10]) == ("GK", "L-FB", "R-FB", "C-FW")
