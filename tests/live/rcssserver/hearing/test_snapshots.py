import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.games.soccer import pitch
from playtell.live.rcssserver.hearing.match_state import MatchState, Snapshot
from playtell.live.rcssserver.hearing.snapshots import frame_of
from playtell.models.runtime.registry import load_game
from tests.support.data import REALTIME, SYNCH, soccer_match
from tests.support.rcssserver.coaching import snapshots, unreliable

CAPTURES = [(SYNCH, "CYRUS_base"), (REALTIME, "HELIOS_base")]


def see(time, ball="0 0 0 0", players=""):
    return f"(see_global {time} ((g r) 52.5 0) ((g l) -52.5 0) ((b) {ball}){players})".encode()


def joined(*messages):
    situation = MatchState("A")
    for message in ("(init r ok)", *messages):
        situation.hear(message.encode())
    return situation


@pytest.mark.parametrize(("folder", "team"), CAPTURES)
def test_a_coach_sees_the_frames_of_the_log(folder, team):
    seen = [frame_of(snapshot) for snapshot in snapshots(folder, team) if snapshot.mode != "before_kick_off"]
    logged = list(soccer_match(folder / "match.rcg.xz").frames())
    unlogged = {(logged[-1].time // 2, "kick_off_r"), (logged[-1].time, "time_over")}
    seen, logged = ([f for f in frames if f.time > 0 and (f.time, f.mode) not in unlogged] for frames in (seen, logged))
    assert [(f.time, f.mode, f.score) for f in seen] == [(f.time, f.mode, f.score) for f in logged]
    gaps = np.abs(np.stack([f.agents for f in seen]) - np.stack([f.agents for f in logged]))
    angles = [4, pitch.NECK]
    assert np.delete(gaps, angles, axis=3).max() < 2e-4
    assert np.minimum(gaps[..., angles], 360 - gaps[..., angles]).max() <= 1
    assert np.allclose([f.objects for f in seen], [f.objects for f in logged], atol=2e-4)


@pytest.mark.parametrize(("folder", "team"), CAPTURES)
def test_the_capture_and_the_log_give_the_same_actions(folder, team):
    game = load_game("soccer")
    detector = game.detector()
    live = [action for snapshot in snapshots(folder, team) for action in detector.update(frame_of(snapshot)).settled]
    logged = game.detector().actions(soccer_match(folder / "match.rcg.xz"))
    assert len(logged) > 10
    assert [(*action[:6], action.target) for action in live] == [(*action[:6], action.target) for action in logged]
    assert np.allclose([action[6:8] for action in live], [action[6:8] for action in logged], atol=0.01)


def test_a_hidden_name_is_empty_and_ours_is_on_our_side():
    assert frame_of(list(snapshots(REALTIME, "HELIOS_base"))[-1]).teams == ("", "HELIOS_base")
    assert frame_of(list(snapshots(SYNCH, "CYRUS_base"))[-1]).teams == ("CYRUS_base", "HELIOS2015")


def test_optional_fields():
    players = ' ((p "B" 1 goalie) 1 2 3e-1 4 5 6 -170 t y) ((p "A" 11) -1 -2 0 0 -5 -6 k r) ((p "A" 2) 1 1 0 0 0 0 f)'
    frame = frame_of(*joined().see(see(0, "1 2 0.5 -1e-09", players)))
    assert frame.agents[0, 0].tolist() == pytest.approx([1, 2, 0.3, 4, 5, 1, 6, 1, 0, 1, 1])
    assert frame.agents[1, 10].tolist() == [-1, -2, 0, 0, -5, 1, -6, 0, 1, 0, 2]
    assert frame.agents[1, 1, pitch.KICK :].tolist() == [0, 0, 0]
    assert frame.agents[:, :, 5].sum() == 3
    assert frame.objects[0].tolist() == pytest.approx([1, 2, 0.5, 0], abs=1e-6)


@pytest.mark.parametrize("player", ['"B" 12) 0 0', '"B" 0) 0 0', '"B" 1) nan 0', '"B" 1) 1e99 0', '"B" 1) 0'])
def test_impossible_players_are_refused(player):
    with pytest.raises(ValueError, match=r"number|values"):
        frame_of(*joined().see(see(0, players=f" ((p {player} 0 0 0 0)")))


@given(st.integers(0, 1500), st.binary(max_size=4), st.integers(0, 6))
def test_a_garbled_snapshot_is_a_sound_frame_or_a_value_error(at, junk, removed):
    text = see(7, players="".join(f' ((p "{t}" {n}) 1.5 -2 0 0.1 90 -3 k)' for t in "AB" for n in range(1, 12)))
    at %= len(text)
    try:
        frame = frame_of(
            Snapshot(text[:at] + junk + text[at + removed :], 1, 7, 0, "play_on", 0, (0, 0), "A", 0, False)
        )
    except ValueError:
        return
    assert np.isfinite(frame.agents).all()
    assert np.isfinite(frame.objects).all()


def test_cut_repeated_and_late_snapshots_are_dropped_and_lost_ones_counted():
    situation = joined("(hear 4 referee play_on)")
    whole = see(9, players=' ((p "A" 1) 0 0 0 0 0 0) ((p "A" 2) 0 0 0 0 0 0)')
    assert situation.see(see(5))
    assert not any(situation.see(whole[:length]) for length in range(len(whole)))
    assert [bool(situation.see(text)) for text in (see(5), see(4), whole)] == [False, False, True]
    assert situation.lost == 3


def test_one_snapshot_with_a_wild_clock_does_not_blind_the_coach():
    situation = joined("(hear 4 referee play_on)")
    situation.see(see(5))
    situation.see(see(600000))
    assert [(seen.time, seen.mode) for time in (7, 8) for seen in situation.see(see(time))] == [
        (7, "play_on"),
        (8, "play_on"),
    ]
    assert situation.lost == 1


@pytest.mark.parametrize("word", ["kick_in_l", "goal_l_1", "time_over", "play_on"])
@pytest.mark.parametrize("ahead", [5, 5000])
def test_a_whistle_from_the_future_changes_nothing_and_blocks_no_other(word, ahead):
    situation = joined("(hear 4 referee play_on)")
    situation.see(see(200))
    situation.hear(f"(hear {200 + ahead} referee {word})".encode())
    assert [(seen.mode, seen.score) for seen in situation.see(see(201))] == [("play_on", (0, 0))]
    situation.hear(b"(hear 202 referee corner_kick_r)")
    assert [seen.mode for seen in situation.see(see(202))] == ["corner_kick_r"]
    assert situation.safely_stopped


def test_a_whistle_after_a_gap_counts_once_the_snapshots_bear_it_out():
    situation = joined("(hear 4 referee play_on)")
    situation.see(see(200))
    situation.hear(b"(hear 300 referee kick_in_l)")
    seen = [snapshot for time in (300, 301, 302) for snapshot in situation.see(see(time))]
    assert [(snapshot.time, snapshot.mode) for snapshot in seen] == [(time, "kick_in_l") for time in (300, 301, 302)]
    assert situation.lost == 99


def test_the_clock_stands_while_the_servers_goes_back_at_half_time():
    situation = joined("(hear 4 referee play_on)")
    situation.see(see(3001))
    situation.hear(b"(hear 3001 referee half_time)")
    seen = [snapshot for _ in range(30) for snapshot in situation.see(see(3000))]
    situation.hear(b"(hear 3000 referee kick_off_r)")
    seen += situation.see(see(3001))
    assert [(s.time, s.match, s.mode) for s in seen] == [(3001, 0, "before_kick_off")] * 30 + [(3001, 0, "kick_off_r")]


def test_another_opponent_is_another_match_but_one_garbled_name_is_not():
    situation = joined("(hear 4 referee goal_l_1)", "(hear 5 referee play_on)")
    names = "BBXBCCC"
    texts = [see(10 + at, players=f' ((p "{name}" 1) 0 0 0 0 0 0)') for at, name in enumerate(names)]
    seen = [(s.time, s.match, s.score) for text in texts for s in situation.see(text)]
    assert seen == [(time, 0, (1, 0)) for time in (10, 11, 13)] + [(time, 1, (0, 0)) for time in (14, 15, 16)]


def test_the_referees_words():
    situation = joined("(hear 9 referee goal_l_2)", "(hear 9 referee yellow_card_l_3)", "(hear 9 referee foul_l)")
    assert (situation.mode, situation.score) == ("goal_l", (2, 0))
    for late in ("(hear 9 referee kick_off_r)", "(hear 9 referee goal_l_2)", "(hear 3 referee goal_r_1)"):
        situation.hear(late.encode())
    assert (situation.mode, situation.score) == ("kick_off_r", (2, 1))
    situation.hear(b'(hear 10 (p "B" 2) "(hear 10 referee time_over)")')
    situation.hear(b"(hear 6000 referee time_extended)")
    assert situation.mode == "before_kick_off"


@pytest.mark.parametrize("whistle", ["kick_in_l", "foul_charge_l"])
def test_play_is_seen_to_go_on_when_its_whistle_is_lost(whistle):
    situation = joined(f"(hear 10 referee {whistle})")
    situation.see(see(10))
    assert situation.safely_stopped
    situation.see(see(11, "1 0 1 0"))
    assert not situation.safely_stopped
    assert [situation.see(see(time, f"{time} 0 1 0")) for time in (12, 13)][-1][0].mode == "play_on"


def test_a_restart_still_waits_after_its_taker_has_bumped_into_the_ball():
    situation = joined("(hear 10 referee corner_kick_l)")
    seen = [situation.see(see(time, "51.5 -33 -0 -0"))[0].mode for time in range(10, 20)]
    assert seen == ["corner_kick_l"] * 10
    assert situation.their_restart


def test_a_late_joiner_takes_play_to_be_on():
    situation = joined()
    assert situation.see(see(812))[0].mode == "play_on"
    assert not situation.safely_stopped


@pytest.mark.parametrize("seed", range(3))
def test_a_bad_network_leaves_the_clock_rising_and_the_modes_right(seed):
    truth = {snapshot.text: snapshot.mode for snapshot in snapshots(SYNCH, "CYRUS_base")}
    seen = [s for s in snapshots(SYNCH, "CYRUS_base", unreliable(random.Random(seed))) if s.text in truth]
    times = [frame_of(snapshot).time for snapshot in seen]
    assert times == sorted(times)
    assert np.mean([truth[snapshot.text] == snapshot.mode for snapshot in seen]) > 0.85
    assert seen[-1].mode == "time_over"


@pytest.mark.parametrize(("gap", "safe"), [(1.1, False), (1.4, True)])
def test_nothing_is_said_at_a_restart_that_could_be_taken_in_this_cycle(gap, safe):
    situation = joined("(hear 5 referee kick_in_l)")
    situation.see(see(5, "10 -34 0 0", f' ((p "B" 4) 10 {gap - 34} 0 0 0 0)'))
    assert situation.safely_stopped == safe
