import json
import socket
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.streams.playback import Playback
from playtell.live.streams.recording import Recording, entry_line
from playtell.live.views.dashboard import Dashboard, history, hub
from playtell.live.views.dashboard.history import History
from playtell.models.errors import PlaytellError
from playtell.models.runtime.registry import load_game
from tests.support.streams import LENGTH, scripted, send, status_after

SOCCER = load_game("soccer")
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def playback():
    return Playback([frame for frame, _ in scripted("soccer")], LENGTH, 0.1, speed=1e-6)


@pytest.fixture
def view(playback):
    with closing(Dashboard(SOCCER, port=0, playback=playback)) as dashboard:
        yield dashboard


@contextmanager
def ask(view, path, body=None, headers=None):
    with closing(HTTPConnection(urlsplit(view.url).netloc, timeout=30)) as connection:
        connection.request("POST" if body else "GET", path, body, headers or {})
        yield connection.getresponse()


def read_until(response, wanted):
    lines = []
    while not lines or not wanted(lines[-1]):
        lines.append(json.loads(response.readline()))
    return lines


def ready(playback):
    """How many frames it gives without waiting."""
    return len(list(iter(lambda: playback.poll(0), None)))


def has_state(state):
    return lambda line: line.get("pulse", {}).get("state") == state and line["pulse"]["ready"]


def test_it_listens_on_loopback_and_gives_way_on_a_taken_port(view):
    taken = urlsplit(view.url)
    with closing(Dashboard(SOCCER, port=taken.port)) as second, ask(second, "/") as response:
        assert (taken.hostname, response.status) == ("127.0.0.1", 200)
        assert urlsplit(second.url).port != taken.port
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_host_that_cannot_be_listened_on_is_a_clear_error():
    with pytest.raises(PlaytellError, match="the dashboard cannot listen on"):
        Dashboard(SOCCER, "x" * 300, 0)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 204),
        ({"Host": "localhost:9", "Origin": "http://localhost:9", "Sec-Fetch-Site": "same-origin"}, 204),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Host": "[broken"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_only_its_own_page_drives_it(view, playback, headers, status):
    with ask(view, "/stream") as response:
        wish = json.dumps({"match": json.loads(response.readline())["match"]["key"], "frames": 5})
    with ask(view, "/reach", wish, JSON | headers) as response:
        assert (response.status, ready(playback)) == (status, 5 if status == 204 else 1)


@pytest.mark.parametrize("body", ['{"frames": 5}', '{"match": "", "frames": -1}', '{"paused": true}', "{", " " * 2000])
def test_a_bad_order_changes_nothing(view, playback, body):
    with ask(view, "/reach", body, JSON) as response:
        assert response.status in (400, 413)
    assert ready(playback) == 1


@pytest.mark.parametrize("path", ["/../server.py", "/%2e%2e%2fserver.py", "/report", "/recording?match=7"])
def test_what_is_not_there(view, path):
    with ask(view, path) as response:
        assert response.status == 404


def test_a_viewer_that_never_reads_delays_nobody(view):
    entries = scripted("soccer")
    frame, messages = entries[-1]
    bulk = [(frame, [{**messages[0], "padding": "x" * 100_000}])] * 200
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", urlsplit(view.url).port))
        stalled.sendall(b"GET /stream HTTP/1.1\r\nHost: localhost\r\n\r\n")
        with ask(view, "/stream") as response:
            send(view, [*entries, *bulk, status_after(entries, "ended")])
            lines = read_until(response, has_state("ended"))
        assert sum("frame" in line for line in lines) == LENGTH + len(bulk)
        view.close()


def test_a_recognizer_that_hangs_counts_as_silent(monkeypatch):
    monkeypatch.setattr(hub, "STALLED", 0.2)
    with closing(Dashboard(SOCCER, port=0)) as view, ask(view, "/stream") as response:
        send(view, scripted("soccer")[:3])
        assert sum("frame" in line for line in read_until(response, has_state("silent"))) == 3


def test_the_saved_recording_is_the_stream(tmp_path):
    entries = scripted("tanks")
    with closing(Dashboard(load_game("tanks"), port=0)) as view:
        with ask(view, "/stream") as response:
            send(view, [*entries, status_after(entries, "ended")])
            read_until(response, has_state("ended"))
        with ask(view, "/recording") as response:
            (tmp_path / "saved").write_bytes(response.read())
    saved = list(Recording(tmp_path / "saved"))
    assert [entry_line(*entry) for entry in saved[:-1]] == [entry_line(*entry) for entry in entries]
    assert saved[-2][0].context == entries[0][0].context


def test_idle_heartbeats_take_no_room():
    entries, kept = scripted("soccer"), History(SOCCER, "", 1)
    for entry in [*entries, *[status_after(entries, "waiting")] * 1000]:
        kept.add(*entry)
    assert kept.lines == LENGTH + 1


@given(part_bytes=st.integers(1, 30_000), most=st.integers(0, 300_000), skip=st.integers(0, LENGTH))
def test_history_keeps_a_bounded_unbroken_end_of_the_match(part_bytes, most, skip):
    entries, kept = scripted("soccer"), History(SOCCER, "", 1, max_bytes=most)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "PART_BYTES", part_bytes)
        for entry in entries:
            kept.add(*entry)
    first, first_frame = kept.start
    line, read = min(LENGTH, first + skip), b""
    expected = b"".join(entry_line(*entry) for entry in entries[line:])
    while line < kept.lines:
        data, line = kept.read(line)
        read += data
    assert read == expected
    assert first == first_frame
    assert len(read) <= most + part_bytes + 3000
    assert (kept.story.tally.true, kept.story.tally.missed) == (1, 1)
