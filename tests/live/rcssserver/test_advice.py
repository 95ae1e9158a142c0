import json
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.rcssserver.advice import HANDSHAKE, Advice, Listener, decode, encode
from playtell.live.rcssserver.pyrus2d import attach_player
from playtell.live.rcssserver.speaking.clang import Dialect, sentences
from tests.support.commands import running
from tests.support.data import ROOT
from tests.support.server import Rules, script, whole_parameters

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

        def ask(text):
            print(text, file=process.stdin, flush=True)
            fields = json.loads(process.stdout.readline())
            return fields and asdict(Advice(**fields))

        yield ask


@given(ADVICE, st.integers(0, 200), st.text("tkdxymlr>-/ 019", max_size=4))
def test_the_cpp_header_reads_what_python_reads(in_cpp, advice, at, junk):
    text = encode(advice)
    for tried in (text, text[:at], f"{text[:-1]} z{junk.strip()})".replace("  ", " ")):
        wanted = decode(tried)
        assert in_cpp(tried) == (wanted and json.loads(json.dumps(asdict(wanted))))
