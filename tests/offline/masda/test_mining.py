import math

import numpy as np
import pytest

from playtell.models.playbook import Playbook
from playtell.offline.masda import Selection, mine
from tests.support.plays import CORNER, CUT_BACK, GAME, SWITCH, Planted, blur, planted_record, record, wander

ANY = Selection(chance=math.inf)


def follows(play, planted):
    *steps, end = planted
    return (
        [(step.usual_role, step.usual_action) for step in play.steps] == [step[:2] for step in steps]
        and all(math.dist(step.origin, true[2]) < 3 for step, true in zip(play.steps, steps, strict=True))
        and math.dist(play.steps[-1].destination, end) < 3
    )


@pytest.mark.parametrize("level", [6, 10, 15])
def test_planted_plays_are_recovered_from_noise(level):
    plays = mine(GAME, [planted_record(seed, corners=1) for seed in range(8)], level)
    assert all(follows(*pair) for pair in zip(plays, (CUT_BACK, SWITCH, CORNER), strict=False))
    assert [play.setting for play in plays[:3]] == ["", "", "corner"]
    assert [play.strong for play in plays[:3]] == pytest.approx([40, 24, 8], abs=2)
    assert len(plays) <= 5


def test_paths_that_are_frequent_by_chance_are_dropped():
    noise = [planted_record(seed, plays=(), noise=400) for seed in range(5)]
    assert len(mine(GAME, noise, 15, ANY)) > 50
    assert len(mine(GAME, noise, 15)) <= 2


def test_passing_to_and_fro_is_no_play():
    there, back = ("C-FW", "short", (0, 0)), ("C-FW", "short", (8, 0))
    chains = [[there, back, there, (8, 0)], [back, there, back, (0, 0)]]
    assert len(mine(GAME, [record(chains[:1] * 6)], 15, ANY)) == 1
    assert mine(GAME, [record(chains * 3)], 15, ANY) == []


def test_a_play_counts_its_prefixes_occurrences_and_outcomes():
    far = ("GK", "long", (-40, 0))
    chains = [CUT_BACK] * 3 + [[*CUT_BACK[:2], far, (0, 0)], [CUT_BACK[0], (0, 0)]]
    (play,) = mine(GAME, [record([]), record(chains)], 10, ANY)
    assert (play.id, play.begun, play.strong, play.weak) == ("P1", [5, 4, 3], 3, 3)
    assert play.occurrences == [(1, 0, 3, "goal"), (1, 3, 6, "goal"), (1, 6, 9, "goal")]


def test_a_set_play_is_counted_apart_from_the_same_path_in_open_play():
    plays = mine(GAME, [record([CORNER] * 5, settings={0: "corner", 1: "corner"})], 10, ANY)
    assert [(play.setting, play.begun) for play in plays] == [("", [3, 3, 3]), ("corner", [2, 2, 2])]


def test_near_duplicates_are_merged():
    def through(y):
        return [CUT_BACK[0], ("R-FW", "short", (47, y)), *CUT_BACK[2:]]

    pulls_apart = [[("R-FW", "short", (47, y)), (0, 0)] for y in (14, 30)] * 20
    chains = [through(18)] * 3 + [through(26)] * 2 + pulls_apart
    (play,) = mine(GAME, [record(chains)], 10, ANY)
    assert (play.strong, play.weak, play.steps[1].origin) == (5, 5, (47, pytest.approx(21.2)))


def test_paths_that_end_in_different_places_are_different_plays():
    plays = mine(GAME, [record([SWITCH] * 3 + [[*SWITCH[:3], (5, -28)]] * 2)], 10, ANY)
    assert [(play.strong, play.steps[-1].destination) for play in plays] == [(3, (5, 28)), (2, (5, -28))]


def test_a_long_play_is_not_listed_again_in_parts():
    random, long = np.random.default_rng(0), [*SWITCH[:3], *CUT_BACK]
    chains = [blur(random, long) for _ in range(12)] + [wander(random, 5) for _ in range(200)]
    (play,) = mine(GAME, [record(chains)], 10)
    assert follows(play, long)


def test_plays_can_be_chosen_by_outcome_and_must_end_decisively():
    records = [planted_record(seed) for seed in range(4)]
    (scoring,) = mine(GAME, records, 10, Selection(outcome="goal"))
    (passing,) = mine(type("Passing", (Planted,), {"decisive": ("pass",)})(), records, 10)
    assert follows(scoring, CUT_BACK)
    assert follows(passing, SWITCH)


@pytest.mark.parametrize("chains", [[], [SWITCH[2:]] * 9, [SWITCH]])
def test_too_little_play_gives_no_plays(chains):
    assert mine(GAME, [record(chains)], 10) == []


def test_the_one_route_that_a_side_always_takes_is_a_play():
    route = [*(("C-FW", "short", (x, 0)) for x in (-40, -20, 0, 20)), (40, 0)]
    (play,) = mine(GAME, [record([route], f"game {game}") for game in range(10)], 10)
    assert follows(play, route) and play.strong == 10


def test_a_play_that_is_mostly_anothers_runs_is_dropped():
    onward = [*SWITCH[:3], ("R-FW", "short", SWITCH[3]), (30, 28)]
    (play,) = mine(GAME, [record([SWITCH] * 6 + [onward] * 7 + [onward[1:]] * 3)], 10, ANY)
    assert follows(play, SWITCH) and play.strong == 13


def test_roads_from_one_start_are_plays_even_in_a_few_games():
    roads = [[*(("C-FW", "short", (x, y * (x + 40))) for x in (-40, -20, 0, 20)), (40, 80 * y)] for y in (-2, 0, 2)]
    plays = mine(GAME, [record([road], f"game {game}") for game, road in enumerate(roads * 4)], 10)
    assert [any(follows(play, road) for play in plays) for road in roads] == [True] * 3


def test_plays_are_stored_with_a_clock_of_fractions():
    match = record([SWITCH] * 6)
    match.actions = [action._replace(start=action.start + 0.05, end=action.end + 0.05) for action in match.actions]
    playbook = Playbook(GAME.name, ["Planted"], [match], plays=mine(GAME, [match], 10))
    assert Playbook.from_bytes(playbook.to_bytes()).plays[0].occurrences[0].start == 0.05
