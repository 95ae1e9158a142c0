import ast
import json
import random
import re
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.rcssserver.advice import (
    HANDSHAKE,
    Advice,
    Glimpse,
    Listener,
    Situation,
    Style,
    Tactic,
    decode,
    encode,
)
from playtell.live.rcssserver.pyrus2d import attach_player
from playtell.live.rcssserver.speaking.clang import Dialect, sentences
from tests.support.commands import running
from tests.support.data import ROOT
from tests.support.rcssserver.server import Rules, script, whole_parameters

NUMBER, PERCENT = st.integers(1, 11), st.integers(0, 100)
PAIRS, WORD = st.lists(st.tuples(NUMBER, NUMBER), max_size=3), st.text("abc43-", min_size=1, max_size=9)
ADVICE = st.builds(
    Advice,
    st.integers(1, 6000),
    st.lists(st.tuples(NUMBER, NUMBER), min_size=1, max_size=3),
    PAIRS,
    st.dictionaries(WORD, WORD, max_size=4),
    st.none() | NUMBER,
    st.lists(st.tuples(NUMBER, PERCENT), max_size=3),
    st.none() | st.tuples(st.integers(-53, 53), st.integers(-34, 34)),
    st.none() | PERCENT,
    st.lists(st.tuples(NUMBER, st.integers(-52, 52), st.integers(-34, 34)), max_size=3),
)
TACTIC = st.builds(
    Tactic, st.just("") | WORD, st.dictionaries(WORD, st.integers(-9999, 9999).map(lambda n: n / 8), max_size=3)
)
CORNER = Advice(100, [(2, 9)], taker=7, receivers=[(9, 55)], target=(-40, 5), danger=30)
WIRE = "(tell 1 t100 k7 r9>55 m2>9 x-40 y5 d30)"


def heard(time, text, speaker="online_coach_left"):
    return f'(hear {time} {speaker} (freeform "{text}"))'


def test_the_wire_by_hand():
    assert encode(CORNER) == WIRE
    assert decode(WIRE.replace("d30", "d30 q9 new")) == CORNER
    assert encode(CORNER, 28) == "(tell 1 t100 k7 r9>55 m2>9)"


@given(ADVICE, st.integers(30, 128))
def test_the_server_accepts_all_advice_and_it_decodes_to_itself(advice, size):
    rules = Rules(whole_parameters(script()[0]) | {"say_coach_msg_size": size})
    for body in [*sentences(advice, Dialect.FULL), f'(freeform "{encode(advice, size)}")']:
        assert rules.say(f"(say {body})") == "(ok say)"
    assert decode(encode(advice, 999)) == advice


@given(TACTIC)
def test_a_tactic_survives_the_server_and_the_environment(tactic):
    text = encode(Advice(tactic=tactic))
    assert Rules(whole_parameters(script()[0])).say(f'(say (freeform "{text}"))') == "(ok say)"
    assert decode(text).tactic == Tactic.parse(str(tactic)) == tactic


def test_a_tactic_is_said_whole_or_not_at_all():
    low = Advice(tactic=Tactic("low", {"gap": 1.5, "depth": -10}))
    assert (encode(low), encode(low, 32)) == ("(tell 1 t0 *low depth*-10 gap*1.5)", None)


def test_a_listener_shakes_hands_trusts_only_the_coach_and_forgets():
    listener = Listener((sent := []).append)
    listener.hear("(init l 3 before_kick_off)")
    assert sent == [HANDSHAKE]
    assert listener.hear(heard(40, WIRE, "30 opp")) is None
    listener.hear(heard(50, WIRE))
    assert (listener.set_play(150), listener.set_play(151), listener.standing(60)) == (CORNER, None, None)


def test_a_pyrus2d_player_gets_advice_and_no_reply_that_it_cannot_parse():
    parsed, sent, advised = [], [], []
    player = SimpleNamespace(parse_message=parsed.append, _client=SimpleNamespace(send_message=sent.append))
    attach_player(player, advised.append)
    for message in ("(init r 2 play_on)", "(ok clang (ver 7 8))", heard(9, WIRE)):
        player.parse_message(message)
    assert (len(parsed), sent, advised) == (2, [HANDSHAKE], [CORNER])


@pytest.fixture(scope="module")
def in_cpp(tmp_path_factory):
    if not shutil.which("g++"):
        pytest.skip("needs g++")
    program, source = tmp_path_factory.mktemp("cpp") / "print_advice", Path(__file__).with_name("print_advice.cpp")
    strict = "-std=c++14", "-Wall", "-Wextra", "-Werror"
    subprocess.run(["g++", *strict, "-I", ROOT / "live/rcssserver", source, "-o", program], check=True)
    with running(command=[program], stdin=subprocess.PIPE) as process:

        def ask(*words):
            print(*words, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


@given(ADVICE, st.none() | TACTIC, st.integers(0, 200), st.text("tkdxymlrp>-/*. 019", max_size=6))
def test_the_cpp_header_reads_what_python_reads(in_cpp, advice, tactic, at, junk):
    advice.tactic = tactic
    text = encode(advice)
    for tried in (text, text[:at], f"{text[:-1]} {' '.join(f'z{junk}'.split())})"):
        wanted, fields = decode(tried), in_cpp(tried)
        if wanted:  # The header has no None.
            wanted.taker, wanted.danger = wanted.taker or None, None if (wanted.danger or 0) < 0 else wanted.danger
        assert (fields and asdict(Advice(**fields))) == (wanted and json.loads(json.dumps(asdict(wanted))))


def random_advice(rng):
    def pairs():
        return [(rng.randint(2, 11), rng.randint(2, 11)) for _ in range(rng.randint(0, 3))]

    ranges = {"depth": (-8, 8), "width": (0, 2), "compact": (0, 2), "backs": (2, 7), "reach": (0, 25), "gap": (0, 5)}
    ranges |= {"close": (0, 4), "press": (-50, 50), "push": (-5, 10), "forwards": (0, 5), "own": (0, 1)}
    ranges |= {"shift": (-15, 15), "lurk": (-5, 30), "wings": (0, 2), "front": (-1, 4)}
    numbers = {key: rng.uniform(*ranges[key]) for key in rng.sample(sorted(ranges), rng.randint(0, 5))}
    places = [(rng.randint(2, 11), rng.randint(-55, 55), rng.randint(-36, 36)) for _ in range(rng.randint(1, 4))]
    tactic = rng.choice([None, Tactic("", numbers)])
    return Advice(rng.choice([0, 12, 40]), pairs(), pairs(), taker=rng.choice([None, 7]), places=places, tactic=tactic)


def random_glimpse(rng, cycle, situation):
    ball = rng.uniform(-52, 52), rng.uniform(-34, 34)

    def near():
        return rng.gauss(ball[0], 12), rng.gauss(ball[1] / 2, 12)

    homes = {number: near() for number in range(2, 12)}
    ours = {number: near() for number in homes if rng.random() < 0.8}
    theirs = [(rng.choice([0, number, number]), near()) for number in homes][: rng.randint(0, 14)]
    steps = rng.randint(0, 12), rng.randint(0, 8)
    return Glimpse(cycle, rng.randint(2, 11), situation, ball, homes, ours, theirs, *steps, rng.random())


@pytest.mark.parametrize("pinned", [(), ("",), ("backs=3 close=2",)])
def test_the_cpp_header_stands_where_python_stands(in_cpp, monkeypatch, pinned):
    for text in pinned:
        monkeypatch.setenv("PLAYTELL_TACTIC", text)
    listener = Listener(print, Tactic.parse("mine depth=-1.5 reach=12"))
    rng, situation, cycle, marked = random.Random(0), Situation.OTHER, 0, 0
    in_cpp("forget", *pinned)
    for _ in range(500 if pinned else 3000):
        if rng.random() < 0.1:
            text = encode(random_advice(rng), 999)
            in_cpp(text)
            listener.hear(heard(cycle, text))
        if rng.random() < 0.1:
            situation = rng.choice([*Situation, Situation.OPEN_PLAY])
        seen = random_glimpse(rng, cycle := cycle + rng.randint(0, 3), situation)
        words = [seen.cycle, seen.me, situation.value, *seen.ball, seen.our_steps, seen.their_steps, seen.stamina]
        for players in (seen.homes.items(), seen.ours.items(), seen.theirs):
            words += [len(players), *(word for number, at in players for word in (number, *at))]
        place, hurry, man = listener.stand(seen)
        assert in_cpp("stand", *words) == pytest.approx([*place, int(hurry), -1 if man is None else man], abs=1e-9)
        marked += man is not None
    assert marked > 30


def test_a_librcsc_player_moves_its_own_place_as_told(in_cpp):
    in_cpp("forget")
    assert in_cpp("position (tell 1 t0 * depth*-7)") == [-20, -27, 5, 1]
    assert in_cpp("position (tell 1 t100 k6 p3>0>30)") == pytest.approx([-20, 0, 24, 1])


def test_the_documented_python_player_needs_only_its_one_file(tmp_path):
    example = (ROOT / "docs/team/players.md").read_text().split("```python\n")[1].split("```")[0]
    source = ROOT / "live/rcssserver/advice.py"
    ast.parse(source.read_text(), feature_version=(3, 9))
    shutil.copy(source, tmp_path)
    subprocess.run([sys.executable, "-E", "-S", "-c", example], cwd=tmp_path, check=True)


def test_the_documented_defaults_are_the_players():
    rows = re.findall(r"^\| `(\w+)` \| (-?[\d.]+) \|", (ROOT / "docs/team/players.md").read_text(), re.MULTILINE)
    assert {name: float(value) for name, value in rows} == Style()._asdict()
