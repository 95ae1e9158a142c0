import numpy as np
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


def test_the_largest_game_is_followed():
    positions = np.concatenate([squad(128, 5, (0, 9 * index, 0)) for index in range(4)], axis=1)
    assert [len(group["members"]) for group in follow(scenes_of(positions))[4]["groups"]] == [128] * 4


def test_a_short_lapse_moves_nobody_and_a_longer_one_does():
    tracker, seen = Tracker(3, hold=3), []
    for last in [0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0]:
        tracker.update(np.array([0, 0, last]), np.zeros(3, bool))
        seen.append(int(tracker.ids[2]))
    assert seen == [1] * 11 + [2, 2, 2, 1]


@given(st.lists(st.lists(st.integers(-1, 3), min_size=6, max_size=6), max_size=20), st.integers(1, 4))
def test_the_changes_account_for_every_id(samples, hold):
    tracker, alive, used = Tracker(6, hold), set(), set()
    for labels in map(np.array, samples):
        for kind, group, _ in tracker.update(labels, np.zeros(6, bool)):
            if kind in ("formed", "split"):
                assert group not in used
                alive.add(group)
                used.add(group)
            else:
                alive.remove(group)
        assert set(tracker.ids.tolist()) - {-1} == alive
        assert ((tracker.ids == -1) == (labels == -1)).all()
