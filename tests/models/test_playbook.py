import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.games.soccer import Soccer
from playtell.live.recognizer import Recognizer
from playtell.models.errors import InputError
from playtell.models.playbook import FORMAT, Playbook
from tests.support.commands import of_type
from tests.support.data import DATA, SYNCH, soccer_match
from tests.support.plays import planted_record

STORED = DATA / "format-1.playbook"
SMALL = Playbook("soccer", ["A"], [planted_record(0, noise=2)]).to_bytes()


def test_format_1_opens_whole_and_is_of_use():
    playbook = Playbook.load(STORED)
    assert (playbook.teams, len(playbook.matches)) == (["CYRUS_base"], 1)
    assert set(playbook.sections) == {"validation", "forecast", "identity"}
    assert Playbook.from_bytes(playbook.to_bytes()).routines == playbook.routines
    recognizer = Recognizer(Soccer(), [playbook], sides="l", anonymous=True)
    said = [message for frame in soccer_match(SYNCH / "match.rcg.xz").frames() for message in recognizer.update(frame)]
    assert of_type(said, "identity")[-1]["candidates"]["CYRUS_base"] > 0.6
    assert of_type(said, "play", state="completed")


def test_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(InputError, match=r"new\.playbook: has playbook format 2.*upgrade"):
        Playbook.from_bytes(FORMAT.magic + b"\0\2anything", "new.playbook")


@given(st.integers(len(FORMAT.magic) + 4, len(SMALL) - 2), st.integers(1, 255), st.booleans())
def test_damage_is_always_noticed(at, flip, cut):
    with pytest.raises(InputError, match="is a damaged playbook"):
        Playbook.from_bytes(SMALL[:at] + bytes([SMALL[at] ^ flip]) + (b"" if cut else SMALL[at + 1 :]))


def test_an_interrupted_save_leaves_the_old_playbook(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (path := tmp_path / "a.playbook").write_bytes(SMALL)
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        Playbook("soccer", ["B"]).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [SMALL]
