"""`playtell spar` with stand-in programs, and with the real ones where they are installed."""

import gzip
import json
import os
import shutil
import signal
import socket
import sys
import time
from pathlib import Path

import pytest

from playtell.launch.commands.team.spar import spar
from playtell.models.errors import PlaytellError
from playtell.models.learned.tactic import SparredTactic
from playtell.models.playbook import Playbook
from playtell.offline.sparring import venue
from tests.support.commands import playtell, refusal, running

STAND_IN = f"{sys.executable} -I -S {Path(__file__).with_name('stand_in.py')}"
US, THEM = f"{STAND_IN} team Us 1 {{port}}", f"{STAND_IN} team Them 3 {{port}}"


class Gym:
    def __init__(self, folder):
        self.faults, self.output, self.server = folder / "faults", folder / "the run", folder / "server"
        self.playbook = folder / "them.playbook"
        self.faults.mkdir()
        self.server.write_text(f'#!/bin/sh\nexec {STAND_IN} "$@"\n')
        self.server.chmod(0o755)
        Playbook("soccer", ["Them"]).save(self.playbook)
        self.arguments = ["spar", "--team", US, "--opponent", THEM, "-o", self.output, "--server", self.server]

    def spar(self, **options):
        usual = {"team": US, "opponent": THEM, "tactic": ["goals=2"], "confirm": 2, "jobs": 2}
        spar(output=self.output, server=str(self.server), **usual | options)

    def matches(self):
        return json.loads((self.output / "results.json").read_text())["matches"]

    def server_saw(self):
        """For each match, its network's interfaces and the server's options."""
        for match in self.matches():
            with gzip.open(self.output / match["log"], "rt") as log:
                yield json.loads(log.readlines()[1].removeprefix("(msg 0 1 ")[:-2])

    def leftovers(self):
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                command = (process / "cmdline").read_bytes()
            except OSError:
                continue
            found += [command] if bytes(self.faults.parent) in command else []
        return found


def soon(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def gym(tmp_path, monkeypatch):
    gym = Gym(tmp_path)
    monkeypatch.setenv("FAULTS", str(gym.faults))
    yield gym
    assert gym.leftovers() == []


@pytest.fixture
def shared_network(monkeypatch):
    monkeypatch.setattr(venue, "isolation", list)


def test_it_searches_confirms_on_fresh_matches_and_stores(gym):
    more = "--tactic", "goals=-1,1,4", "--matches", 6, "--confirm", 2, "--jobs", 3, "-p", gym.playbook
    done = playtell(*gym.arguments, *more)
    fresh = [(m["entrant"]["tactic"], m["side"], m["goals"]) for m in gym.matches() if m["fresh"]]
    assert sorted(fresh) == [("", 0, [1, 3]), ("", 1, [1, 3]), ("goals=4", 0, [5, 3]), ("goals=4", 1, [5, 3])]
    assert len(gym.matches()) == len(list((gym.output / "logs").iterdir())) == 10
    stored = Playbook.load(gym.playbook).tactic
    assert (stored.numbers, stored.gain, stored.matches) == ({"goals": 4}, 4, 2)
    assert (stored.low, stored.high) == pytest.approx((4 - 4.303, 4 + 4.303), abs=0.001)
    assert "Gain: +4.0 goals a match (95% interval -0.3 to +8.3). That could be chance" in done.stdout
    assert "ignores goals" in done.stderr
    for interfaces, options in gym.server_saw():
        assert (options["fixed_teamname_l"], options["fixed_teamname_r"]) == ("'Left'", "'Right'")
        assert "reach its server" in done.stderr or not any(name.startswith(("eth", "en", "wl")) for name in interfaces)


def test_a_loser_is_not_stored_and_leaves_the_old_tactic(gym):
    old = SparredTactic("low", {}, 2, 1, 3, 12)
    Playbook("soccer", ["Them"], tactic=old).save(gym.playbook)
    gym.spar(tactic=["goals=-1"], playbook=gym.playbook)
    assert Playbook.load(gym.playbook).tactic == old


def test_it_compares_two_versions_and_holds_neither_to_a_tactic(gym, capsys, monkeypatch):
    monkeypatch.setenv("PLAYTELL_TACTIC", "goals=9")
    gym.spar(tactic=None, compare=f"{STAND_IN} team Us 7 {{port}}")
    assert {tuple(match["goals"]) for match in gym.matches()} == {(1, 3), (7, 3)}
    assert "Gain: -6.0 goals a match (95% interval -10.3 to -1.7).\n" in capsys.readouterr().out


def test_spoiled_matches_are_played_again_but_a_red_card_spoils_none(gym, capsys):
    for fault in ("the server crashes", "Them drops out", "Us fails to start", "Us is sent off"):
        (gym.faults / fault).touch()
    gym.spar(jobs=1)
    said = capsys.readouterr().err
    assert "the team's command ended with status 3" in said
    assert "the server stopped before full time" in said
    assert len(gym.matches()) == 4
    (gym.faults / "Them drops out").touch()
    gym.spar(jobs=1, confirm=3)
    assert "the opponent's player 7 dropped out" in capsys.readouterr().err
    (gym.faults / "Us is sent off").touch()
    gym.spar(confirm=4)
    assert "does not count" not in capsys.readouterr().err
    assert len(gym.matches()) == 8


def test_it_gives_up_on_a_team_that_never_starts(gym):
    with pytest.raises(PlaytellError, match="4 matches in a row failed: the opponent's command ended with status 127"):
        gym.spar(opponent="no-such-program", jobs=1)
    assert "no-such-program" in (gym.output / "output/0001/opponent.txt").read_text()


def test_a_match_that_stands_still_is_ended(gym, monkeypatch):
    (gym.faults / "the server hangs").write_text("always")
    monkeypatch.setattr(venue, "PATIENCE", 0.3)
    with pytest.raises(PlaytellError, match=r"stood still|did not"):
        gym.spar(jobs=1)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_it_leaves_no_process_when_stopped_and_resumes(gym, ending):
    (gym.faults / "the server hangs").touch()
    with running(*gym.arguments, "--tactic", "goals=2", "--confirm", 2, "--jobs", 2) as process:
        soon(lambda: (gym.faults / "hanging").exists() and len(gym.matches()) == 3)
        with pytest.raises(PlaytellError, match="in use by another run"):
            gym.spar()
        assert gym.leftovers()
        process.send_signal(ending)
        process.wait()
    soon(lambda: not gym.leftovers())
    before = gym.matches()
    gym.spar()
    assert (gym.matches()[:3], len(gym.matches())) == (before, 4)


def test_without_a_private_network_it_says_so_and_gives_each_match_its_ports(gym, shared_network, capsys):
    gym.spar()
    assert "others can reach its server" in capsys.readouterr().err
    assert len({options["port"] for _, options in gym.server_saw()} - {"6000"}) > 1


def test_without_a_private_network_it_joins_nobody_elses_server(gym, shared_network, monkeypatch, capsys):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as other:
        other.bind(("127.0.0.1", 0))
        monkeypatch.setattr(venue, "STANDARD_PORT", other.getsockname()[1])
        with pytest.raises(PlaytellError, match="is in use"):
            gym.spar(opponent="true")
    assert "one at a time" in capsys.readouterr().err


def test_it_mixes_up_no_opponents_and_no_folders(gym):
    Playbook("soccer", ["Others"]).save(gym.playbook)
    with pytest.raises(PlaytellError, match="is the playbook of Others, but the opponent is Them"):
        gym.spar(playbook=gym.playbook)
    for change in ({"opponent": US}, {"server_option": ["half_time=10"]}):
        with pytest.raises(PlaytellError, match="another opponent or other server options"):
            gym.spar(**change)
    (gym.output / "results.json").unlink()
    assert "holds other files" in refusal(*gym.arguments)


@pytest.mark.skipif(
    not (shutil.which("rcssserver") and os.environ.get("PLAYTELL_TEST_TEAM") and venue.isolation()),
    reason="needs rcssserver on PATH, a private network, and in PLAYTELL_TEST_TEAM a command that starts team $NAME",
)
def test_with_the_real_server(tmp_path):
    us, them = (f"export NAME={name}; {os.environ['PLAYTELL_TEST_TEAM']}" for name in ("Us", "Them"))
    short = "--server-option", "half_time=5", "--server-option", "kick_off_wait=20"
    playtell("spar", "--team", us, "--opponent", them, "-o", tmp_path, "--tactic", "depth=-2", "--confirm", 2, *short)
    matches = json.loads((tmp_path / "results.json").read_text())["matches"]
    assert sorted(match["side"] for match in matches) == [0, 0, 1, 1]
    for match in matches:
        assert match["opponent"] == "Them"
        assert f"Us_{match['goals'][0]}" in match["log"]
