import math
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.games.tanks import Tanks
from playtell.games.tanks.battle_log import BattleLog
from playtell.games.tanks.layout import BRIDGES_X, FIRE, HEALTH, HIDE, HURT, PLANS, SEE
from playtell.games.tanks.orders import Move, OrderSender
from playtell.games.tanks.simulator.battle import Battle
from playtell.games.tanks.simulator.plans import attack
from playtell.games.tanks.simulator.recorder import play
from playtell.games.tanks.simulator.scenario import BUNDLED, Hill, Instruction, Scenario, Squad, load_scenario
from playtell.live.feed import Feed
from playtell.models.errors import InputError
from tests.support.commands import PATIENCE, running
from tests.support.data import DATA
from tests.support.sockets import free_address, wait_until


def pair(blue, red, *steps, **settings):
    return Scenario((Squad("blue", blue, steps=steps), Squad("red", red)), **{"map": "plain"} | settings)


def events(match):
    return [event for told in match.events.values() for event in told]


def test_a_seed_gives_one_battle_and_its_recording_keeps_it():
    first, second, other = (play(Battle(load_scenario("gorge"), seed)) for seed in (1, 1, 2))
    assert first.to_bytes() == second.to_bytes() != other.to_bytes()
    again = BattleLog.from_bytes(first.to_bytes(), "copy").match
    assert np.array_equal(again.agents, first.match.agents)
    assert events(again) == events(first.match)
    assert {event.name for event in events(again)} == {SEE, HIDE, FIRE, HURT}


def test_format_1_opens():
    match = Tanks().read(DATA / "format-1.battle")
    assert (match.teams, match.modes[-1], match.score) == (("Blue", "Red"), "blue_wins", (4, 2))


def test_tanks_in_range_fight_to_the_end_unless_a_hill_hides_them():
    fought = play(Battle(pair((0, 0), (400, 0)))).match
    assert fought.agents[-1, :, 0, HEALTH].min() == 0 < sum(fought.score)
    assert events(play(Battle(pair((0, 0), (400, 0), hills=(Hill((200, 0), 100, 12),), seconds=50))).match) == []


def test_a_tank_fires_at_the_nearest_enemy():
    scenario = Scenario((Squad("blue", (0, 0)), Squad("red", (800, 0)), Squad("red", (0, 500))), "plain", seconds=2)
    assert [e.other for e in events(play(Battle(scenario)).match) if (e.name, e.side) == (FIRE, 0)] == [2]


def test_a_slope_slows_a_tank():
    def covered(*hills):
        scenario = pair((-900, 0), (2400, 2400), Instruction((0, 0)), hills=hills, seconds=60)
        return play(Battle(scenario)).match.agents[-1, 0, 0, 0] + 900

    assert 550 < covered() <= 600
    assert covered(Hill((0, 0), 800, 200)) < 0.85 * covered()


def test_the_gorge_is_crossed_by_a_bridge():
    track = play(Battle(pair((300, -500), (-2400, 2400), Instruction((300, 700)), map="gorge"))).match.agents[
        :, 0, 0, :2
    ]
    assert abs(track[np.abs(track[:, 1]).argmin(), 0] - BRIDGES_X[1]) < 160
    assert math.dist(track[-1], (300, 700)) < 20


def test_no_first_frame_gives_the_plan_away():
    first, *others = (Battle(attack(5, plan), 5).frame for plan in PLANS)
    for frame in others:
        assert frame.context == first.context
        assert np.allclose(*(np.sort(each.agents[1, :, :2], axis=0) for each in (frame, first)), atol=100)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("tanks = 4", "tanks = 400", "<= 256"),
        ("jitter", "jiter", "unknown field `jiter`"),
        ('attack = "pair"', 'attack = "nobody"', "no enemy squad has that name"),
        ("map = ", "map ", "not valid TOML"),
    ],
)
def test_a_bad_scenario_is_explained(tmp_path, old, new, cause):
    (path := tmp_path / "mine.toml").write_text((BUNDLED / "parallel.toml").read_text().replace(old, new))
    with pytest.raises(InputError, match=rf"mine\.toml: .*{cause}"):
        load_scenario(path)


def test_a_scenario_saved_on_windows_is_the_same(tmp_path):
    (path := tmp_path / "mine.toml").write_text((BUNDLED / "gorge.toml").read_text(), "utf-8-sig", newline="\r\n")
    assert load_scenario(path) == load_scenario("gorge")


@given(st.integers(0, 900), st.sampled_from(["", "-", "9", "nan", "1e99", "[", '"', "\0"]))
def test_a_damaged_scenario_plays_or_is_refused(tmp_path_factory, at, junk):
    text = (BUNDLED / "gorge.toml").read_text()
    (path := tmp_path_factory.mktemp("scenario") / "a.toml").write_text(text[:at] + junk + text[at + 1 :])
    try:
        battle = Battle(load_scenario(path))
    except InputError:
        return
    assert np.isfinite(battle.step().agents).all()


def test_the_simulator_takes_orders_over_zeromq():
    frames, orders = free_address(), free_address()
    with (
        running("tanks", "play", "--paused", "--listeners=1", "--speed=200", "--frames", frames, "--orders", orders),
        closing(Feed(Tanks(), frames)) as feed,
        OrderSender(orders) as sender,
    ):
        assert wait_until(lambda: feed.poll(1), PATIENCE).time == 0
        assert feed.poll(0.3) is None
        sender.move(Move(0, 1, (600, -2000)))
        sender.resume()
        frame = wait_until(lambda: (frame := feed.poll(1)) and frame.time == 100 and frame)
        assert math.dist(frame.agents[0, 0, :2], (600, -2000)) < 20
        sender.pause()
        wait_until(lambda: feed.poll(0.3) is None)
        assert not feed.finished
