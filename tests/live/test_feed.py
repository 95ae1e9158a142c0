"""Frames from another program, over real sockets."""

from contextlib import closing, suppress
from itertools import islice

import numpy as np
import pytest
import zmq
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.feed import Feed
from playtell.live.streams.recording import Recorder, Recording
from playtell.models.errors import InputError
from playtell.models.io import codec
from playtell.models.io.wire import read_frame
from playtell.models.runtime.registry import load_game
from playtell.models.sender import FrameSender
from tests.support.data import SYNCH, soccer_match
from tests.support.sockets import free_address

SOCCER = load_game("soccer")
BARE = {"type": "frame", "time": 5, "agents": [[[1, 2, 0, 0, 90, 1, 0, 0, 0, 0, 0]], []], "objects": [[3, 4, 0, 0]]}


@pytest.fixture
def link():
    """A function that sends raw bytes and returns what the feed makes of them, the feed, and its warnings."""
    warnings = []
    with zmq.Context() as context, context.socket(zmq.XPUB) as game:
        game.linger = 0
        game.bind(address := free_address())
        with closing(Feed(SOCCER, address, warnings.append)) as feed:
            assert game.poll(30_000)

            def send(message):
                game.send_multipart([b"frame", message if isinstance(message, bytes) else codec.pack(message)])
                return feed.poll(30)

            yield send, feed, warnings


def test_frames_arrive_unchanged_and_then_the_end():
    frames = list(islice(soccer_match(SYNCH / "match.rcg.xz").frames(), 100, 150))
    with closing(Feed(SOCCER, address := free_address())) as feed:
        with FrameSender("soccer", address) as sender:
            assert sender.wait_for_listeners(timeout=30)
            for frame in frames:
                sender.send(frame)
        for sent in frames:
            got = feed.poll(30)
            assert (got.time, got.mode, got.teams, got.score) == (sent.time, sent.mode, sent.teams, sent.score)
            assert np.array_equal(got.agents, sent.agents) and np.array_equal(got.objects, sent.objects)
        assert feed.poll(30) is None
        assert (feed.finished, feed.dropped) == (True, 0)


def test_a_bare_frame_is_filled_in(link):
    frame = link[0](BARE)
    assert (frame.time, frame.mode, frame.teams, frame.agents.shape) == (5, "play_on", ("", ""), (2, 11, 11))
    assert frame.agents[0, 0, :6].tolist() == [1, 2, 0, 0, 90, 1]
    assert not frame.agents[1].any()


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (b"\xc1", "not valid msgpack"),
        ([1, 2], "not a map"),
        ({**BARE, "time": "noon"}, "time"),
        ({**BARE, "agents": [[[1, 2]], []]}, "rows of 11 numbers"),
        ({**BARE, "objects": [[float("nan"), 0, 0, 0]]}, "finite"),
        ({**BARE, "events": [{"name": "kick", "side": "l", "agent": 12}]}, "not in the frame"),
        ({**BARE, "v": 2}, "schema version 2"),
    ],
)
def test_a_bad_message_is_skipped_and_its_cause_told_once(link, message, cause):
    send, feed, warnings = link
    assert send(message) is None and send(message) is None
    assert send(BARE).time == 5
    assert feed.dropped == 2
    assert len(warnings) == 1 and cause in warnings[0]


def test_gaps_count_as_dropped_and_an_earlier_clock_is_a_new_match(link):
    send, feed, _ = link
    send({**BARE, "seq": 0})
    match = feed.match
    send({**BARE, "seq": 4, "time": 9})
    assert (feed.dropped, feed.match) == (3, match)
    send({**BARE, "seq": 0, "time": 0})
    assert feed.dropped == 3 and feed.match is not match


def heard(send, feed, messages):
    """The clocks of the frames that come out, by match."""
    found = {}
    for message in messages:
        frame = send(message)
        while frame:
            found.setdefault(feed.match, []).append(frame.time)
            frame = feed.poll(0)
    return list(found.values())


def test_swapped_and_doubled_frames_stay_in_their_match(link):
    send, feed, _ = link
    assert heard(send, feed, [{**BARE, "seq": n, "time": n} for n in (0, 1, 2, 4, 3, 5, 5, 6)]) == [[0, 1, 2, 4, 5, 6]]
    assert feed.dropped == 1


def test_a_late_frame_of_the_last_match_does_not_bring_it_back(link):
    sent = [("a", 0), ("a", 1), ("b", 0), ("a", 2), ("b", 1)]
    assert heard(*link[:2], [{**BARE, "match": name, "seq": n, "time": n} for name, n in sent]) == [[0, 1], [0, 1]]


def test_without_seq_the_clock_and_the_teams_part_matches(link):
    first, again = [{**BARE, "time": time, "teams": ["A", "B"]} for time in (*range(50), 5200, 50)], range(4)
    others = [{**BARE, "time": time, "teams": ["C", "D"]} for time in range(4, 8)]
    messages = [*first, *({**first[0], "time": time} for time in again), *others]
    assert heard(*link[:2], messages) == [list(range(51)), [0, 1, 2, 3], [4, 5, 6, 7]]


def test_a_message_past_the_limit_costs_only_itself(link):
    send, feed, warnings = link
    assert send(bytes(9 << 20)) is None
    assert send(BARE).time == 5
    assert feed.dropped == 1 and "larger than 8 MiB" in warnings[0]


def test_rows_as_json_keep_their_ids_and_fractional_times_through_a_recording(tmp_path):
    game, path = load_game("tracks"), tmp_path / "a.recording"
    with zmq.Context() as context, context.socket(zmq.XPUB) as sender:
        sender.bind(address := free_address())
        with closing(Feed(game, address)) as feed, closing(Recorder(game, path)) as recorder:
            assert sender.poll(30_000)
            for time, units in (0.5, ["ann"]), (1.0, ["ann", 7]), (1.5, [f"u{n}" for n in range(90)]):
                rows = [["Blue", 1, 0, 0], *(["Red", unit, 5, time] for unit in units)]
                sender.send_json({"type": "rows", "time": time, "rows": rows})
                recorder.send(feed.poll(30), [])
    frames = [frame for frame, _ in Recording(path)]
    assert [frame.time for frame in frames] == [0.5, 1.0, 1.5]
    assert {"ann", 7, "u89"} <= set(frames[-1].ids[frames[-1].teams.index("Red")])


def test_frames_of_another_game_are_refused(link):
    with pytest.raises(InputError, match="sends frames of 'tanks', not of soccer"):
        link[0]({**BARE, "game": "tanks"})


JUNK = st.recursive(
    st.none() | st.integers(-(2**40), 2**40) | st.floats() | st.text(max_size=3), st.lists, max_leaves=20
)


@given(st.sampled_from(["time", "agents", "objects", "events", "teams", "score", "mode", "context"]), JUNK)
def test_any_field_gives_a_usable_frame_or_a_value_error(field, junk):
    with suppress(ValueError):
        frame = read_frame(SOCCER, {**BARE, field: junk})
        assert frame.agents.shape == (2, 11, 11) and frame.objects.shape == (1, 4)
        assert np.isfinite(frame.agents).all() and np.isfinite(frame.objects).all() and frame.time >= 0
