import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.games.soccer import Soccer
from playtell.games.soccer.forecast import lanes, races, records
from playtell.games.soccer.pitch import COLUMNS, PLAYERS
from playtell.models.action import Scene
from playtell.models.frame import PRESENT, Frame
from playtell.models.learned.forecast_model import load_general
from tests.support.data import soccer_match

FORECASTING = Soccer().forecasting()


def view_of(own, opponents, ball, side=0):
    """Players are (x, y), standing still."""
    agents = np.zeros((2, PLAYERS, COLUMNS), np.float32)
    for team, places in ((side, own), (1 - side, opponents)):
        agents[team, : len(places), :2], agents[team, : len(places), PRESENT] = places, 1
    frame = Frame(1, "play_on", ("", ""), (0, 0), agents, np.array([ball], np.float32))
    watcher = FORECASTING.watcher()
    watcher.observe(Scene(0, frame, True, ((), ()), (), (), {0: side}))
    view = watcher.view(side)
    return watcher, view.state.view(records.STATE_FEATURES)[0], view.agents.view(records.PLAYER_FEATURES)[:, 0]


def test_a_blocked_pass_has_no_margin_and_a_free_one_has():
    _, state, players = view_of([(0, 5), (15, 5), (0, 20)], [(8, 5), (40, 0), (50, 0)], (0.5, 5, 0, 0))
    assert players["is_taker"].tolist()[:3] == [1, 0, 0]
    assert players["direct_margin"][1] < -1 < 1 < players["direct_margin"][2]
    assert (players["distance"][1], state["line"], state["at_ball"]) == (14.5, 40, 1)


def test_the_taker_is_whoever_the_ball_rolls_to():
    watcher, state, players = view_of([(2, -3), (-25, 0)], [(30, 0)], (0, 0, -2.5, 0), side=1)
    assert players["is_taker"].tolist()[:2] == [0, 1]
    assert 15 < state["spot_x"] < 25
    assert not watcher.about_to_act(1)


def test_every_feature_has_a_meaning_and_varies_in_a_match():
    watcher, views = FORECASTING.watcher(), []
    for scene in Soccer().detector().scenes(soccer_match()):
        watcher.observe(scene)
        if scene.index % 5 == 0:
            views.append(watcher.view(scene.index % 2))
    for table, rows in (("state", [view.state for view in views]), ("player", [view.agents for view in views])):
        spreads = dict(zip(records.FEATURES[table], np.vstack(rows).std(axis=0), strict=True))
        assert [name for name, spread in spreads.items() if not spread > 0 or not records.FEATURES[table][name]] == []


@given(st.floats(5, 35), st.floats(-5, 40), st.floats(-15, 15), st.floats(-math.pi, math.pi))
def test_a_lanes_margin_is_near_that_of_a_race_run_cycle_by_cycle(length, x, y, body):
    steps, table, opponents = max(3, int(length / 1.8)), lanes.new_lanes(), np.zeros(PLAYERS, records.PLAYER)
    opponents[["present", "soon_x", "soon_y", "body_x", "body_y"]][0] = 1, x, y, math.cos(body), math.sin(body)
    lanes.weigh_lanes(table, lanes.add_lane(table, 0, 0.0, 0.0, length, 0.0, steps, 0), opponents)

    def margin(turn):
        gaps = np.hypot(length * races.ROLLED[1 : steps + 1] / races.ROLLED[steps] - x, y)
        runs = np.maximum(0, np.arange(1, steps + 1) - races.START - turn)
        return np.clip((gaps - races.REACH - runs).min(), -races.WIDE, races.WIDE)

    # Between two cycles the ball moves up to 3 m, which the lanes take as open to the opponent too.
    assert margin(0) - 1.5 < table[lanes.MARGIN, 0] < margin(races.TURN) + 0.3


@pytest.mark.parametrize("wild", [np.nan, np.inf, 1e30, -1e30])
def test_wild_places_give_the_network_nothing_wild(wild):
    watcher, state, _ = view_of([(wild, 0), (10, wild), (5, 5)], [(wild, wild)], (wild, 0, wild, 0))
    assert abs(state["spot_x"]) <= 52.5
    assert np.abs(load_general(FORECASTING.general).agent_scales.standardise(watcher.view(0).agents)).max() <= 5
