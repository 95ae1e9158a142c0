from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from playtell.games.tanks import Tanks
from playtell.games.tanks.layout import BLUE, NEW_PLANS, PLANS, RED, SIGHT_RANGE
from playtell.games.tanks.simulator.battle import Battle
from playtell.games.tanks.simulator.plans import FORMATIONS, LOOKOUTS, attack, favoured_attack
from playtell.games.tanks.simulator.recorder import play
from playtell.games.tanks.simulator.scenario import BUNDLED, Goal, Hill, Instruction, Scenario, Squad
from playtell.launch.commands.tanks import record
from playtell.models.errors import InputError
from playtell.models.frame import PRESENT, VX, VY
from playtell.offline.tanks.labelling import LabelSheet
from playtell.offline.training.labels import read_labels

BATTLES = 240


def moving_off(scenario, wait, **leg):
    """The same squads and routes, with another timing and formation."""
    blue, *red = scenario.squads
    squads = [replace(squad, steps=(Instruction(wait=wait), replace(squad.steps[1], **leg))) for squad in red]
    return replace(scenario, squads=(blue, *squads))


def opening(scenario, seed):
    """Red's number, when and how fast it moves off, and how its tanks close up or fan out."""
    tanks = np.array([frame.agents[RED] for frame in islice(Battle(scenario, seed).frames(), 31)])
    tanks = tanks[:, tanks[0, :, PRESENT] > 0]
    speeds, waits = np.hypot(tanks[-1, :, VX], tanks[-1, :, VY]), (tanks[..., VY] == 0).sum(axis=0)
    rank = np.linspace(-1, 1, len(speeds))
    shape = [np.polyfit(rank, tanks[-1, :, column], 2)[:2] for column in (VX, VY)]
    return [len(speeds), waits.min(), waits.max(), speeds.max(), speeds.min(), *np.concatenate(shape)]


def guessed(change):
    """How often the five battles that open most like one have its plan."""
    plans = np.arange(BATTLES) % len(PLANS)
    rows = np.array([opening(change(attack(seed, PLANS[plan])), seed) for seed, plan in enumerate(plans.tolist())])
    likest = np.linalg.norm((rows[:, None] - rows) / rows.std(axis=0), axis=2).argsort(axis=1)[:, 1:6]
    return (plans[likest] == plans[:, None]).mean()


def test_the_first_30_s_tell_no_more_of_the_plan_than_its_routes_do():
    random = np.random.default_rng(0)

    def by_chance(scenario, formation=None):
        leg = {"speed": random.uniform(6.5, 9), "spacing": random.uniform(40, 70)}
        return moving_off(scenario, random.uniform(5, 40), formation=formation or random.choice(FORMATIONS), **leg)

    routes_alone = guessed(by_chance)
    assert guessed(lambda scenario: scenario) < routes_alone + 0.04
    planted = guessed(lambda scenario: by_chance(scenario, FORMATIONS[PLANS.index(scenario.plan)]))
    assert planted > routes_alone + 0.15, "a give-away would be noticed"


def test_plans_with_one_route_of_march_are_the_same_battle_until_it_ends():
    for seed in [seed for seed in range(20) if len(attack(seed, "left_flank").squads) == 2][:3]:
        battles = (Battle(attack(seed, plan), seed) for plan in ("frontal", "left_flank", "right_flank"))
        frontal, left, right = (np.array([frame.agents for frame in islice(it.frames(), 200)]) for it in battles)
        assert np.array_equal(frontal, left) and np.array_equal(frontal, right)
        assert frontal[-1, RED, 0, 1] < 1500


@given(st.integers(0, 10**6))
def test_the_seed_alone_draws_the_force_the_timing_and_the_formation(seed):
    drawn = set()
    for scenario in (attack(seed, plan) for plan in (*PLANS, *NEW_PLANS)):
        for wait, leg, *_ in (squad.steps for squad in scenario.squads[1:]):
            drawn.add((scenario.force("red"), wait, replace(leg, to=None)))
    assert len(drawn) == 1


def test_an_opponent_keeps_its_favourites():
    first, again, other = (
        Counter(favoured_attack(opponent, seed).plan for seed in range(start, start + 300)).most_common(2)
        for opponent, start in ((1, 0), (1, 300), (2, 0))
    )
    assert [*dict(first)] == [*dict(again)] != [*dict(other)]
    assert [count for _, count in first] == pytest.approx([150, 90], abs=25)


def test_fog_hides_what_blue_cannot_see_and_changes_nothing_else():
    clear, foggy = (play(Battle(attack(3), 3, fog)).match for fog in (False, True))
    seen = foggy.agents[:, RED, :, PRESENT] > 0
    assert (foggy.modes, foggy.events) == (clear.modes, clear.events)
    assert np.array_equal(foggy.agents[:, BLUE], clear.agents[:, BLUE])
    assert np.array_equal(foggy.agents[:, RED], clear.agents[:, RED] * seen[..., None])
    eyes = np.concatenate([clear.agents[:, BLUE, :6, :2], np.tile(LOOKOUTS, (len(clear), 1, 1))], axis=1)
    nearest = np.linalg.norm(clear.agents[:, RED, :, None, :2] - eyes[:, None], axis=-1).min(axis=-1)
    assert nearest[seen].max() <= SIGHT_RANGE + 1
    assert not seen[0].any() and seen.any(axis=0).all()


@pytest.mark.parametrize(("hills", "seen"), [((), [1, 0]), ((Hill((0, 1500), 100, 12),), [0, 0])])
def test_a_lookout_sees_as_a_tank_does(hills, seen):
    squads = Squad("blue", (0, -2000)), Squad("red", (0, 2000)), Squad("red", (1300, 1000))
    battle = Battle(Scenario(squads, "plain", hills=hills, lookouts=((0, 1000),)), fog=True)
    assert battle.step().agents[RED, :, PRESENT].tolist() == seen


def test_the_side_with_fewer_kills_can_win():
    dash = Squad("red", (2000, 0), steps=(Instruction((2000, -1500)),))
    squads = Squad("blue", (0, 0), 4, dug_in=True), Squad("red", (0, 300)), dash
    *_, last = Battle(Scenario(squads, "plain", goal=Goal("red", -1400))).frames()
    display = Tanks().display()
    assert (last.score, display.point) == ((1, 0), "kill")
    assert display.verdict(display.standing(last, None), last.teams) == "Red won"


def test_record_keeps_the_labels_of_all_that_is_in_its_folder(tmp_path):
    (mine := tmp_path / "my way.toml").write_text((BUNDLED / "gorge.toml").read_text())
    (folder := tmp_path / "battles").mkdir()
    (sheet := folder / "labels.csv").write_text("log,team,plan,from,to\r\nold.battle,Red,rush,0,90\r\n", "utf-8-sig")
    for scenario, seeds in (("attack", "0-1"), (str(mine), "5"), ("attack", "1")):
        record(folder, scenario, seeds)
    assert [label[:3] for label in read_labels(sheet)] == [
        ("old.battle", "Red", "rush"),
        ("attack-0.battle", "Red", attack(0).plan),
        ("my way-5.battle", "Red", "my way"),
        ("attack-1.battle", "Red", attack(1).plan),
    ]
    assert read_labels(sheet)[0].end == 90


def test_record_leaves_another_programs_labels_alone(tmp_path):
    (sheet := tmp_path / "labels.csv").write_text("image,class\n1.png,cat\n")
    with pytest.raises(InputError, match=r"labels\.csv: does not begin"):
        LabelSheet(tmp_path)
    assert sheet.read_text() == "image,class\n1.png,cat\n"
