import io
import threading
from contextlib import closing

import pytest

from playtell.live.views.terminal import Terminal
from playtell.models.runtime.registry import load_game
from tests.support.streams import GAMES, scripted, send, status_after


class Screen(io.StringIO):
    def isatty(self):
        return True


def shown(game, entries, file):
    with closing(Terminal(load_game(game), file)) as terminal:
        send(terminal, entries)
    return file.getvalue()


def test_a_pipe_gets_plain_lines():
    entries = scripted("soccer")
    assert shown("soccer", [*entries, status_after(entries, "ended")], io.StringIO()).splitlines() == [
        "    0  Home 0-0 Away  1st half  [live]  Calls: 0 came true, 0 missed, 0 open",
        "    5  identity  Away: Away plays like Home.",
        "   20  called    Home: Home will go right. [60%] Rule: the way is clear",
        "   20  came true Home: Home will go right. Then: They went right.",
        "   50  score     Home: Goal for Home: 1\N{EN DASH}0",
        "   70  called    Home: Right again. [30%] Rule: the way is clear",
        "   70  missed    Home: Right again. Then: They turned back.",
        "  119  Home 1-0 Away  1st half  [ended]  Calls: 1 came true, 1 missed, 0 open",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_terminal_gets_the_field_the_outlook_and_the_tally(game, monkeypatch):
    for name, value in {"COLUMNS": "100", "LINES": "40", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    entries = scripted(game)
    screen = shown(game, [*entries, status_after(entries, "silent")], Screen())
    field = screen[screen.index("╭") : screen.index("╰")]
    assert {"o", "x"} <= set(field)
    assert ("@" in field) == ("danger 60%" in screen) == (game == "soccer")
    assert all(words in screen for words in ("[silent]", "seems Home 90%", "1 came true, 1 missed"))


@pytest.mark.parametrize("file", [io.StringIO, Screen])
def test_names_stay_text(file):
    output = shown("soccer", scripted("soccer", ("[bold]A[/]", "B\x1b]0;title\x07\nC")), file())
    assert "[bold]A[/]" in output
    assert "B\ufffd]0;title\ufffd C" in output
    assert "\x1b]" not in output


def test_a_stalled_output_does_not_hold_up_the_sender():
    stalled, released = threading.Event(), threading.Event()

    class Stalled(io.StringIO):
        def write(self, text):
            stalled.set()
            assert released.wait(30)
            return super().write(text)

    entries = scripted("soccer")
    with closing(Terminal(load_game("soccer"), file := Stalled())) as terminal:
        send(terminal, entries[:1])
        assert stalled.wait(30)
        send(terminal, entries[1:])
        released.set()
    assert "missed    Home: Right again." in file.getvalue()
