import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.spectral.tracking import Tracker
from playtell.live.stages.board import Board
from playtell.live.stages.groups import SegmentStage
from playtell.models.frame import Event
from tests.support.planted import Planted, scenes_of, squad


def follow(scenes, **settings):
    """The message of each frame that has one."""
    stage = SegmentStage(Board(Planted(**settings)))
    return {scene.index: message for scene in scenes for message in stage.update(scene)}


def members(message):
    return {group["id"]: {side + str(n) for side, n in group["members"]} for group in message["groups"]}


def changes(messages):
    return [tuple(change.values()) for message in messages.values() for change in message["changes"]]


def two_squads(samples=40):
    return np.concatenate([squad(4, samples, (0, 0, 0)), squad(2, samples, (0, 10, 5))], axis=1)


def test_ids_last_through_a_split_and_a_merge():
    leavers = squad(2, 100, (20, 0, 0), (24, 6, 0), (60, 6, 0), (64, 0, 0))
    messages = follow(scenes_of(np.concatenate([squad(4, 100, (0, 0, 0)), leavers, squad(2, 100, (0, 0, 20))], axis=1)))
    assert changes(messages) == [("formed", 1, None), ("formed", 2, None), ("split", 3, 1), ("merged", 3, 1)]
    assert members(messages[50]) == {1: {"l1", "l2", "r1", "r2"}, 2: {"l4", "r4"}, 3: {"l3", "r3"}}
    assert members(messages[99]) == members(messages[0])
    first, _, third = messages[50]["groups"]
    assert first["since"] == 0
    assert 24 <= third["since"] <= 24 + 12, "within a window of the split"
    assert np.allclose(third["centre"], [6, 0], atol=0.3)


def test_agents_appear_and_die():
    positions = two_squads()
    positions[:15, 4:] = positions[30:, 4:] = positions[20:, 0] = np.nan
    messages = follow(scenes_of(positions))
    assert changes(messages) == [("formed", 1, None), ("formed", 2, None), ("ended", 2, None)]
    assert members(messages[15])[2] == {"l3", "r3"}
    assert members(messages[30]) == {1: {"l2", "r1", "r2"}}


def test_an_agent_that_teleports_changes_group_at_once():
    positions = two_squads()
    positions[20:, 0] += [10, 5]
    messages = follow(scenes_of(positions))
    assert members(messages[19])[2] == {"l3", "r3"}
    assert members(messages[20])[2] == {"l1", "l3", "r3"}


def test_a_break_ends_every_group():
    messages = follow(scenes_of(two_squads(), breaks=range(20, 25)))
    assert [index for index in range(40) if index not in messages] == [21, 22, 23, 24]
    assert messages[20]["groups"] == []
    assert [(group["id"], group["since"]) for group in messages[25]["groups"]] == [(3, 25), (4, 25)]


def test_only_weighted_events_join_groups():
    events = {index: [Event("fire", 0, 1, 1, 3), Event("wave", 0, 1)] for index in range(40)}
    scenes = scenes_of(np.concatenate([two_squads(), squad(2, 40, (0, 20, 0))], axis=1), events)
    assert len(follow(scenes, weights={"wave": 40})[39]["groups"]) == 3
    assert len(follow(scenes, weights={"fire": 40})[39]["groups"]) == 2


def test_samples_come_at_the_games_rate():
    assert list(follow(scenes_of(two_squads()), every=15)) == [0, 15, 30]


@pytest.mark.parametrize(("squads", "size", "gap"), [(4, 128, 9), (8, 500, 5), (64, 8, 5), (30, 2, 1e6)])
def test_a_crowd_keeps_its_squads_as_they_march(squads, size, gap):
    corners = [(gap * (index % 8), gap * (index // 8)) for index in range(squads)]
    marches = [squad(size, 20, (0, x, y), (20, x + 3, y + 2), seed=seed) for seed, (x, y) in enumerate(corners)]
    messages = follow(scenes_of(np.concatenate(marches, axis=1)))
    assert len(changes(messages)) == squads
    planted = [list(range(first, first + size // 2)) for first in range(1, squads * size // 2 + 1, size // 2)]
    assert [[n for side, n in group["members"] if side == "l"] for group in messages[19]["groups"]] == planted


@pytest.mark.parametrize(("others", "size"), [(1, 4), (1, 400), (40, 4)])
def test_a_squad_parts_while_others_stand_far_off(others, size):
    wings = [squad(size, 60, (10, 0, 0), (30, 0, y), seed=y + 2) for y in (-2, 2)]
    standing = [squad(size, 60, (0, 10 + 6 * (index % 8), 6 * (index // 8))) for index in range(others)]
    messages = follow(scenes_of(np.concatenate([*wings, *standing], axis=1)))
    assert changes(messages)[others + 1 :] == [("split", others + 2, 1)]
    assert len(messages[40]["groups"]) == others + 2


def test_rows_may_be_added_during_a_match():
    scenes = scenes_of(two_squads()[:, :4])[:15] + scenes_of(two_squads(), {15: [Event("fire", 0, 3, 1, 3)]})[15:]
    messages = follow(scenes, weights={"fire": 40})
    assert changes(messages) == [("formed", 1, None), ("formed", 2, None)]
    assert members(messages[39]) == {1: {"l1", "l2", "r1", "r2"}, 2: {"l3", "r3"}}


def test_a_short_lapse_moves_nobody_and_a_longer_one_does():
    tracker, seen = Tracker(hold=3), []
    for last in [0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0]:
        tracker.update([0, 0, last], [False] * 3)
        seen.append(int(tracker.ids[2]))
    assert seen == [1] * 11 + [2, 2, 2, 1]


@given(st.lists(st.lists(st.integers(-1, 3), min_size=6, max_size=6), max_size=20), st.integers(1, 4))
def test_the_changes_account_for_every_id(samples, hold):
    tracker, alive, used = Tracker(hold), set(), set()
    for labels in samples:
        for kind, group, _ in tracker.update(labels, [False] * 6):
            if kind in ("formed", "split"):
                assert group not in used
                alive.add(group)
                used.add(group)
            else:
                alive.remove(group)
        assert set(tracker.ids) - {-1} == alive
        assert [group == -1 for group in tracker.ids] == [label == -1 for label in labels]
