import gzip
import time
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.streams import recording
from playtell.live.streams.recording import Recorder, Recording, Replay, entry_line, header, is_recording, part
from playtell.models.errors import InputError
from playtell.models.runtime.registry import load_game
from tests.support.data import DATA, MATCH
from tests.support.streams import GAMES, LENGTH, scripted, send, status_after

SOCCER = load_game("soccer")


class Collector(list):
    def send(self, frame, messages):
        self.append((frame, messages))


def plain(entries):
    def fields(f):
        return f.time, f.mode, f.teams, f.score, f.agents.tolist(), f.objects.tolist(), list(f.events), f.context

    return [(frame and fields(frame), messages) for frame, messages in entries]


def record(path, game, entries):
    with closing(Recorder(load_game(game), path)) as recorder:
        send(recorder, entries)
    return path


@pytest.mark.parametrize("game", GAMES)
def test_a_recording_replays_as_it_was(game, tmp_path):
    first = scripted(game)
    second = [(replace(frame, context={"map": "other"}), messages) for frame, messages in scripted(game, match="2")]
    entries = [*first, status_after(first, "waiting"), *second, status_after(second, "ended")]
    read, heard = Recording(record(tmp_path / "any.name", game, entries)), Collector()
    Replay(read, speed=0).run([heard])
    assert (read.game.name, read.length, read.warnings) == (game, 2 * LENGTH, [])
    assert plain(heard) == plain(entries)


def test_a_recording_in_the_first_format_still_opens():
    entries = list(Recording(DATA / "format-1.recording"))
    frame, messages = entries[20]
    assert (len(entries), frame.time, frame.teams) == (25, 20, ("Home", "Away"))
    assert (frame.agents == scripted("soccer")[20][0].agents).all()
    assert messages[0]["text"] == "Home will go right."


def test_it_is_on_disk_before_it_is_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "FLUSH_EVERY", 0.01)
    path, deadline = tmp_path / "live.recording", time.monotonic() + 30
    with closing(Recorder(SOCCER, path)) as recorder:
        send(recorder, scripted("soccer")[:1])
        while path.stat().st_size <= len(header("soccer")) and time.monotonic() < deadline:
            time.sleep(0.01)
        assert Recording(path).length == 1


@given(cut=st.floats(0, 1))
def test_a_cut_recording_gives_every_whole_part_and_then_ends(tmp_path_factory, cut):
    entries, path, heard = scripted("soccer")[:30], tmp_path_factory.getbasetemp() / "cut.recording", Collector()
    parts = [part(entry_line(*entry) for entry in entries[start : start + 10]) for start in (0, 10, 20)]
    path.write_bytes(header("soccer") + parts[0] + parts[1] + parts[2][: 2 + int(cut * (len(parts[2]) - 3))])
    read = Recording(path)
    Replay(read, speed=0).run([heard])
    assert read.length >= 20
    assert plain(heard[:-1]) == plain(entries[: read.length])
    assert heard[-1][1][0]["state"] == "ended"
    assert read.warnings == [f"is cut off or damaged after {read.length} frames, which are all that is read"]


@pytest.mark.parametrize("content", [b"my notes", header("soccer")])
def test_no_file_is_replaced(tmp_path, content):
    (path := tmp_path / "there").write_bytes(content)
    with pytest.raises(InputError, match="there: exists, so it was left alone"):
        Recorder(SOCCER, path)
    assert path.read_bytes() == content


def test_a_missing_folder_is_refused_at_once(tmp_path):
    with pytest.raises(InputError, match="cannot be written: No such file"):
        Recorder(SOCCER, tmp_path / "nowhere" / "match.recording")


def test_a_run_without_frames_leaves_its_name_free(tmp_path):
    assert not record(tmp_path / "empty", "soccer", [status_after(scripted("soccer"), "waiting")]).exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ULG5\n", "is not a recording"),
        (gzip.compress(b'{"format":"playtell recording","version":2,"game":"soccer"}\n'), "format 2.*upgrade"),
        (gzip.compress(b'{"format":"playtell recording"}\n'), "is a damaged recording"),
        (header("soccer"), "no frames"),
        (header("tanks") + part([entry_line(*scripted("soccer")[0])]), "no frames"),
    ],
    ids=["other", "newer", "damaged", "empty", "wrong shape"],
)
def test_a_file_that_cannot_be_replayed_says_why(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        Recording(tmp_path / "file")


def test_telling_a_recording_from_anything_else(tmp_path):
    (tmp_path / "log.gz").write_bytes(gzip.compress(b"ULG5\n"))
    assert is_recording(DATA / "format-1.recording")
    assert not any(map(is_recording, [MATCH, tmp_path, tmp_path / "log.gz", tmp_path / "missing", "tcp://a:1"]))
