import math
from dataclasses import replace

import numpy as np
import pytest

from playtell.games.tracks import Tracks
from playtell.models.frame import VX, VY
from playtell.models.game import as_played
from tests.support.tracks import NORTH, SOUTH, as_table, marched

ROAD = 0.4 + 2 * math.hypot(0.3, 0.3)


def match_of(rows):
    return Tracks().parse(as_table(rows).encode(), "game")


def detected(rows):
    game = Tracks().surveyed([match := match_of(rows)])
    return game, list(game.detector().scenes(match))


def legs(scenes):
    return [action for scene in scenes for action in scene.settled]


@pytest.mark.parametrize(
    ("size", "frames", "noise", "hidden"), [(1, 600, 0.01, 0.4), (5000, 100, 0, 0), (0.01, 300, 0.003, 0.2)]
)
def test_scale_pace_and_noise_are_found_at_any_size_and_rate(size, frames, noise, hidden):
    game, scenes = detected(marched(size=size, frames=frames, noise=noise, hidden=hidden))
    assert 100 * game.unit == pytest.approx(size, rel=0.1)
    assert game.pace == pytest.approx(ROAD * size / frames, rel=0.15)
    assert game.measures()["measures"]["noise"] == pytest.approx(noise * size, abs=0.001 * size)
    assert math.dist(game.rounded((size / 3, 0)), (size / 3, 0)) < size / 1000
    red = np.concatenate([scene.frame.agents[1] for scene in scenes[int(0.45 * frames) : int(0.6 * frames)]])
    errors = red[red[:, -1] > 0, VX : VY + 1] / (ROAD * size / frames) - (1, 0)
    assert np.median(np.hypot(*errors.T)) < 0.4


def test_positions_rounded_to_more_than_a_frames_march_still_give_steady_velocities():
    _, scenes = detected([(*row[:3], round(row[3]), round(row[4])) for row in marched(frames=600)])
    red = np.concatenate([scene.frame.agents[1] for scene in scenes[270:360]])
    errors = red[:, VX : VY + 1] / (ROAD * 100 / 600) - (1, 0)
    assert np.median(np.hypot(*errors.T)) < 0.3


def test_the_clock_is_ticks_or_seconds():
    ticks, _ = detected([(8 * tick, *rest) for tick, *rest in marched()])
    seconds, _ = detected([(round(tick * 0.05, 2), *rest) for tick, *rest in marched()])
    assert (ticks.step, ticks.describe_time(80)) == (8, "80 ticks")
    assert (seconds.step, seconds.tick, seconds.describe_time(4)) == (0.05, 0.05, "4 s")


def test_starts_that_change_give_one_own_view_and_fixed_ones_the_files():
    turned = [match_of(marched(seed, turn=seed)) for seed in range(6)]
    game = Tracks().surveyed(turned)
    for match in turned:
        played, middle = as_played(game, match.frames()), tuple(match.agents[100, 1, :8, :2].mean(axis=0).tolist())
        assert math.dist(played.orient(1, middle), (50, -30)) < 6
        assert played.restore(1, played.orient(1, middle)) == pytest.approx(middle)
    fixed = [match_of(marched(seed, turn=2)) for seed in range(6)]
    assert as_played(Tracks().surveyed(fixed), fixed[0].frames()).orient(1, (3, 4)) == (3, 4)


@pytest.mark.parametrize("mirrored", [True, False])
def test_labels_tell_a_mirrored_field_from_a_turned_one(mirrored):
    plans, matches = {}, []
    for seed in range(8):
        swapped, north = seed >= 4, seed % 2
        road = NORTH if north != (swapped and mirrored) else SOUTH
        matches.append(replace(match_of(marched(seed, [road], turn=math.pi * swapped)), name=str(seed)))
        plans[str(seed), "Red"] = "north" if north else "south"
    game = Tracks().surveyed(matches, lambda *key: plans.get(key, ""))
    for match in matches:
        played, middle = as_played(game, match.frames()), tuple(match.agents[100, 1, :8, :2].mean(axis=0).tolist())
        assert math.dist(played.orient(1, middle), (50, -30 if plans[match.name, "Red"] == "north" else 30)) < 6
        assert played.restore(1, played.orient(1, middle)) == pytest.approx(middle)


def test_opponents_who_stand_anywhere_do_not_turn_a_team_that_keeps_to_the_map():
    games = [[(*row[:4], row[4] + 15 * (seed - 3) * (row[1] == "Blue")) for row in marched(seed)] for seed in range(7)]
    assert not Tracks().surveyed(map(match_of, games)).measures()["measures"]["changing"]


@pytest.mark.parametrize("units", [2, 200])
def test_each_squad_is_one_chain_along_its_road_however_many_march(units):
    _, scenes = detected(marched(roads=(NORTH, SOUTH), units=units))
    chains = {
        chain: [leg for leg in legs(scenes) if leg.chain == chain] for chain in {leg.chain for leg in legs(scenes)}
    }
    assert len(chains) == 2
    assert sorted(round(chain[2].destination[1], -1) for chain in chains.values()) == [70, 130]
    for chain in chains.values():
        assert [leg.origin for leg in chain[1:]] == [leg.destination for leg in chain[:-1]]
        assert [leg.name for leg in chain[:4]] == ["advance"] * 4
    assert (set(scenes[-1].roles[0]), set(scenes[-1].roles[1][:units])) == ({"Idle"}, {"Active"})


def test_a_squad_that_stops_waits_and_one_that_turns_back_withdraws():
    out = marched(roads=[[(0, 0), (0.6, 0)]], frames=60)
    waiting = [(tick, *row[1:]) for tick in range(60, 130) for row in out[-11:]]
    back = [(189 - tick, *rest) for tick, *rest in out]
    names = [leg.name for leg in legs(detected(out + waiting + back)[1])]
    assert list(dict.fromkeys(names)) == ["advance", "wait", "withdraw"]
