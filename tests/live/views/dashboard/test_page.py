"""The page, in a real browser."""

import re
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from playtell.live.streams.playback import Playback
from playtell.live.streams.recording import Recording
from playtell.live.views.dashboard import Dashboard
from playtell.models.runtime.registry import load_game
from tests.support import streams
from tests.support.pages.dashboard import shows, tally
from tests.support.streams import CALLED, CALLED_AGAIN, CAME_TRUE, LENGTH, MARKUP, scripted, send, status_after

both_games = pytest.mark.parametrize("game", streams.GAMES)

YELLOW_SHARE = """([from, to]) => {
  const canvas = document.getElementById("action");
  const [x, width] = [from * canvas.width, Math.round((to - from) * canvas.width)];
  const { data } = canvas.getContext("2d").getImageData(x, Math.floor(0.04 * canvas.height), width, 1);
  let yellow = 0;
  for (let at = 0; at < data.length; at += 4) yellow += data[at] > 220 && data[at + 1] > 200 && data[at + 2] < 110;
  return yellow / width;
}"""

LANE_HAS_YELLOW = """() => {
  const canvas = document.getElementById("lanes");
  const { data } = canvas.getContext("2d").getImageData((canvas.width * 35) / 600, 0.31 * canvas.height, 1, 1);
  return data[0] > 100 && data[1] > 90 && data[2] < 70;
}"""


@both_games
def test_a_call_appears_and_is_settled(game, page, view):
    entries = scripted(game)
    expect(page.locator("#notice")).to_contain_text("Waiting for a match")
    send(view, entries[:CALLED])
    shows(page, CALLED - 1)
    expect(page.locator("#call-label")).to_have_text("No call")
    expect(page.locator(".card.side-1 .seems")).to_have_text("Plays like Home, 90%")
    expect(page.locator(".card.side-0 .danger")).to_be_visible(visible=game == "soccer")
    assert page.evaluate(YELLOW_SHARE, [0.15, 0.85]) == 0

    send(view, entries[CALLED:CAME_TRUE])
    shows(page, CAME_TRUE - 1)
    expect(page.locator("#call.open")).to_contain_text(re.compile(r"60%\s*Called\s*Home\s*Home will go right"))
    expect(page.locator(".remark.call.open")).to_contain_text("Rule: the way is clear")
    assert page.evaluate(YELLOW_SHARE, [0.15, 0.45]) > 0.95, "the step that is done is solid"
    assert 0.3 < page.evaluate(YELLOW_SHARE, [0.55, 0.85]) < 0.75, "the expected step is dashed"

    send(view, entries[CAME_TRUE:CALLED_AGAIN])
    expect(page.locator(".remark.call .verdict")).to_have_text("✓ Came true")
    expect(page.locator("#score")).to_have_text("1 \N{EN DASH} 0")

    send(view, entries[CALLED_AGAIN:])
    expect(page.locator(".remark.call .verdict")).to_have_text(["✕ Missed", "✓ Came true"])
    expect(page.locator(".remark.true")).to_contain_text("They went right.")
    expect(page.locator(".remark.missed")).to_contain_text("They turned back.")
    assert tally(page) == ["1", "1", "50%", "45% expected"]


@both_games
def test_scrubbing_back_while_recognition_goes_on(game, page, view):
    entries = scripted(game)
    send(view, entries[:60])
    shows(page, 59)
    box = page.locator("#scrub").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 30 / 600, box["y"] + 20)
    shows(page, 30)
    expect(page.locator("#state")).to_have_text("Paused")
    expect(page.locator("#call-label")).to_have_text("Called")
    expect(page.locator("#score")).to_have_text("0 \N{EN DASH} 0")

    send(view, entries[60:])
    expect(page.locator(".remark.call .verdict")).to_have_text(["Later", "● Open"])
    expect(page.locator("#feed")).not_to_contain_text("They went right.")
    assert tally(page) == ["0", "0", "\N{EN DASH}", "hit rate"]
    page.wait_for_function(LANE_HAS_YELLOW)
    shows(page, 30)
    for key, index in [("ArrowLeft", 20), (",", 19), ("Home", 0), ("Shift+ArrowRight", 100), ("l", LENGTH - 1)]:
        page.keyboard.press(key)
        shows(page, index)
    expect(page.locator("#state")).to_have_text("Live")


def test_a_remark_replays_its_build_up_and_the_view_catches_up(page, view):
    send(view, scripted("soccer"))
    page.click(".remark.true button")
    expect(page.locator("#state")).to_have_text("Replay")
    page.keyboard.press("Space")
    expect(page.locator("#state")).to_have_text("Paused")
    assert CALLED - 15 <= int(page.inner_text("#clock")) < CALLED_AGAIN
    page.select_option("#speed", "32")
    page.keyboard.press("Space")
    expect(page.locator("#state")).to_have_text("Live")
    shows(page, LENGTH - 1)


def test_a_reload_keeps_the_history(game, page, view):
    send(view, scripted(game))
    shows(page, LENGTH - 1)
    before = page.text_content("#commentary")
    page.reload()
    shows(page, LENGTH - 1)
    assert page.text_content("#commentary") == before
    assert tally(page)[:2] == ["1", "1"]
    page.keyboard.press("Space")
    page.keyboard.press("Home")
    shows(page, 0)


def test_a_dead_feed_looks_dead(game, page, view):
    entries = scripted(game)
    send(view, [*entries[:30], status_after(entries[:30], "silent")])
    expect(page.locator("#notice")).to_contain_text("No signal")
    expect(page.locator("#field")).to_have_css("filter", "grayscale(1)")

    view.send(entries[30][0], status_after(entries[:30], "live")[1])
    expect(page.locator("#state")).to_have_text("Live")
    expect(page.locator("#notice")).to_be_hidden()

    view.close()
    expect(page.locator("#notice")).to_contain_text("Connection lost")
    with closing(Dashboard(load_game(game), port=urlsplit(view.url).port)) as again:
        send(again, scripted(game, ("New", "Comer"))[:3])
        expect(page.locator("#team-0")).to_have_text("New")
        expect(page.locator("#feed li")).to_have_count(0)


def test_a_stream_that_ended_does_not_look_dead(page, view):
    entries = scripted("soccer")
    send(view, [*entries, status_after(entries, "ended")])
    shows(page, LENGTH - 1)
    with page.expect_event("requestfailed"):
        view.close()
    expect(page.locator("#state")).to_have_text("Ended")
    expect(page.locator("#notice")).to_be_hidden()


def test_a_team_name_with_markup_stays_text(game, page, view, tmp_path):
    send(view, scripted(game, (MARKUP, "</title></script>" + "W" * 150))[: CALLED + 1])
    shows(page, CALLED)
    for place in ("#team-0", ".card.side-0 h2", ".side-1 .seems", "#call-text bdi", ".remark.call bdi"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    assert page.locator("img").count() == 2, "the logo and the scenery"
    assert page.evaluate("document.documentElement.scrollWidth") == 1366

    page.click("#save-button")
    with page.expect_download() as download:
        page.click("#save-report")
    download.value.save_as(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("h1 bdi").first).to_have_text(MARKUP)
    expect(page.locator(".call")).to_contain_text(f"{MARKUP} will go right.")
    assert page.locator("img, script").count() == 0


def test_the_next_match_starts_afresh_and_the_last_can_be_saved(page, view, tmp_path):
    send(view, [*scripted("soccer"), *scripted("soccer", ("Third", "Fourth"), "second")[:10]])
    shows(page, 9)
    assert tally(page)[:2] == ["0", "0"]
    page.select_option("#matches", label="Match 1: Home v Away")
    expect(page.locator("#team-0")).to_have_text("Home")
    page.keyboard.press("Space")
    page.click("#save-button")
    with page.expect_download() as download:
        page.click("#save-recording")
    assert download.value.suggested_filename == "Home-vs-Away-119.recording"
    assert Recording(download.value.path()).length == LENGTH


def test_another_sites_page_can_neither_read_nor_drive_it(page):
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"<!doctype html>")

    playback = Playback([], 0, 0.1)
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site,
        closing(Dashboard(load_game("soccer"), port=0, playback=playback)) as view,
    ):
        threading.Thread(target=site.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        attempts = """async (url) => {
          const order = { method: "POST", body: '{"match": "", "frames": 5}' };
          const json = { ...order, headers: { "Content-Type": "application/json" } };
          const tries = [fetch(url + "stream"), fetch(url + "reach", json), fetch(url + "reach", { ...order, mode: "no-cors" })];
          return (await Promise.allSettled(tries)).map(({ status }) => status);
        }"""  # noqa: E501
        assert page.evaluate(attempts, view.url) == ["rejected"] * 3
        page.evaluate("url => { location.href = url }", view.url)
        expect(page.locator("#state")).to_have_text("Waiting")
        site.shutdown()
