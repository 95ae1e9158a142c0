"""What the page says of results, calls, plans and advice."""

from contextlib import closing
from dataclasses import replace
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from playtell.games.tanks.layout import ENDINGS
from playtell.launch.wiring.factory import RecognizerFactory
from playtell.live.session import Session
from playtell.live.streams.recording import Recording
from playtell.live.views.dashboard import Dashboard
from playtell.models.frame import PRESENT
from playtell.models.runtime.registry import load_game
from tests.support import tracks
from tests.support.data import DATA, sample, soccer_match
from tests.support.pages.browser import resize
from tests.support.pages.dashboard import go_to, shows, tally
from tests.support.streams import CALLED, CALLED_AGAIN, CAME_TRUE, GOAL, LENGTH, scripted, send, status_after

PAINTED = """([x, y]) => {
  const canvas = document.getElementById("action");
  const corner = [canvas.width * (0.5 + x / 111) - 1, canvas.height * (0.5 + y / 74) - 1];
  return canvas.getContext("2d").getImageData(...corner, 3, 3).data.some(Boolean);
}"""


def saved_report(view):
    with urlopen(f"{view.url}report") as response:
        return response.read().decode()


def saying(entries, index, *bodies):
    """Adds messages to one frame's."""
    stamp = {name: entries[index][1][0][name] for name in ("v", "seq", "match", "frame", "time")}
    entries[index][1].extend(stamp | body for body in bodies)


def test_a_shoot_out_has_its_score_and_a_winner(page, view):
    match = soccer_match(sample("v6"))
    status = scripted("soccer", match.teams)[0][1][:1]
    send(view, [(frame, [] if index else status) for index, frame in enumerate(match.frames())])
    expect(page.locator("#mode")).to_have_text("team_b won the shoot-out 3\N{EN DASH}1")
    expect(page.locator("#counted")).to_have_text("Shoot-out 1\N{EN DASH}3")
    for time, period in [(40, "1st half"), (90, "2nd half"), (120, "Extra time"), (300, "Shoot-out")]:
        go_to(page, match.times.tolist().index(time))
        assert page.text_content("#period") == period
    assert page.text_content("#counted") == "Shoot-out 0\N{EN DASH}1"
    assert "The whole match, from cycle 1 to 1136." in saved_report(view)


@pytest.mark.parametrize("game", ["tanks"])
def test_a_battle_is_won_by_its_winner_whatever_the_kills(game, page, view):
    entries = scripted(game)
    send(view, [*entries[:-1], (replace(entries[-1][0], mode=ENDINGS[1]), entries[-1][1])])
    expect(page.locator("#mode")).to_have_text("Away won")
    assert page.text_content(".scoreboard div") == "1 \N{EN DASH} 0kills"
    expect(page.locator(".remark.score")).to_contain_text("Kill for Home")
    expect(page.locator("[data-needs=receivers]")).to_be_hidden()
    assert all(words in saved_report(view) for words in ("Away won.", "The score counts kills."))


def test_a_verdict_is_shown_though_the_next_call_starts_in_its_frame(page, view):
    entries = scripted("soccer")[:CALLED_AGAIN]
    saying(entries, CAME_TRUE, entries[CALLED][1][0] | {"run": 9, "text": "And on.", "probability": 0.125})
    send(view, entries)
    shows(page, CALLED_AGAIN - 1)
    go_to(page, CAME_TRUE)
    assert [page.text_content(f"#{part}") for part in ("call-mark", "before-label")] == ["13%", "Came true"]

    last = entries[CAME_TRUE][1][-1] | {"state": "undecided", "text": "The stream ended."}
    send(view, [(None, [last]), status_after(entries, "ended")])
    page.keyboard.press("l")
    expect(page.locator("#call-label")).to_have_text("Undecided")
    assert tally(page) == ["1", "0", "100%", "60% expected"]
    assert all(words in saved_report(view) for words in ("13%&nbsp;likely", "1 undecided", "stopped before its end"))


def test_a_report_says_that_the_match_was_joined_late(page, view):
    entries = scripted("soccer")
    saying(entries, 30, entries[0][1][0])
    send(view, entries[30:])
    expect(page.locator("#clock")).to_have_text(str(LENGTH - 1))
    assert page.text_content("#period") == ""
    assert f"The match so far, from cycle 30 to {LENGTH - 1}. It was joined late." in saved_report(view)


def test_plans_routes_and_advice_show_while_they_hold(page, view):
    entries = scripted("soccer")
    route = {"id": 1, "members": [2], "route": [[20, -45, 30], [30, -40, 30]]}
    strategy = {"type": "strategy", "plans": {"counter": 0.7, "press": 0.3}, "tendencies": {}}
    saying(entries, 10, strategy | {"side": "l"}, strategy | {"side": "r"})
    saying(entries, 15, {"type": "routes", "side": "l", "groups": [route], "plans": {"counter": 0.2, "press": 0.8}})
    advice = {"type": "advice", "side": "l", "text": "Drop back.", "until": 60, "spots": [[1, -45, -25]]}
    saying(entries, 50, advice, advice)
    saying(entries, 16, {"type": "advice", "side": "l", "text": "Play low.", "tactic": "low depth=-5"})
    nobody = entries[-1][0].agents.copy()
    nobody[1, :, PRESENT] = 0
    send(view, [*entries[:-1], (replace(entries[-1][0], agents=nobody), entries[-1][1])])
    shows(page, LENGTH - 1)
    expect(page.locator(".side-1 .plans")).to_be_hidden()
    expect(page.locator(".remark.advice")).to_have_count(2)
    for index, plan, ghost, advised in [(12, "Counter70%", 0, 0), (18, "Press80%", 1, 0), (55, "Press80%", 0, 1)]:
        go_to(page, index)
        assert page.text_content(".side-0 .plans .row") == plan
        assert [page.evaluate(PAINTED, place) for place in ([-40, 30], [-45, -25])] == [ghost, advised]
        assert ("Drop back." in page.text_content("#advice")) == advised
        assert ("low depth=-5" in page.text_content(".card.side-0 .tactic")) == (index > 16)


@pytest.mark.parametrize("game", ["tanks"])
def test_between_calls_the_banner_has_the_plan_and_its_next_step(game, page, view):
    entries = scripted(game)[:CALLED]
    step = {"what": "one group arrives", "where": "at the pass", "time": 15}
    strategy = {"type": "strategy", "side": "r", "next": step}
    saying(entries, 6, strategy | {"plans": {"left_flank": 0.4, "feint": 0.35, "unknown": 0.25}})
    saying(entries, 10, strategy | {"plans": {"left_flank": 0.999, "feint": 0.001, "unknown": 0}})
    send(view, entries)
    shows(page, CALLED - 1)
    for index, words in [
        (8, "\N{EN DASH} NO CALL When"),
        (12, "99% PLAN Away Left flank Next: one group arrives at the pass, at second 15"),
    ]:
        go_to(page, index)
        assert " ".join(page.inner_text("#call").split()).startswith(words)
    go_to(page, 16)
    assert "Next" not in page.inner_text("#call") + page.inner_text(".card.side-1 .outlook")


def test_an_attack_is_announced_however_soon_after_the_last_remark(page, view):
    entries = scripted("soccer")[:CALLED]
    strategy = {"type": "strategy", "side": "r", "plans": {"build_up": 1}}
    attack = {"name": "down the left", "p": 0.8, "what": "it arrives", "where": "in the box", "time": 30}
    saying(entries, 8, strategy | {"text": "Build up."})
    saying(entries, 9, strategy | {"text": "Still build up."})
    saying(entries, 10, strategy | {"text": "An attack.", "attack": attack})
    send(view, entries)
    expect(page.locator(".remark.strategy .text")).to_have_text(["An attack.", "Build up."])
    expect(page.locator("#call-mark")).to_have_text("80%")
    expect(page.locator("#call-text")).to_have_text("Away An attack is coming, most like \u201cdown the left\u201d")


def test_looking_back_keeps_its_place_in_the_commentary_in_another_window(page, view):
    entries = scripted("soccer")
    for index in range(60, LENGTH):
        saying(entries, index, {"type": "advice", "side": "l", "text": f"Remark {index}."})
    send(view, entries)
    shows(page, LENGTH - 1)
    go_to(page, GOAL)
    for screen in ("tablet", "projector"):
        resize(page, screen)
        page.locator("#feed").scroll_into_view_if_needed()
        expect(page.locator(".remark.score")).to_be_in_viewport()


@pytest.mark.parametrize(("size", "units"), [(1, 8), (1e5, 1500)])
def test_tracks_are_shown_at_any_scale_with_their_own_ids(page, size, units):
    game = load_game("tracks")
    rows = tracks.marched(roads=(tracks.NORTH, tracks.SOUTH), units=units, frames=30, size=size, hidden=0.2)
    match, view = game.parse(tracks.as_table(rows).encode(), "game.csv"), Dashboard(game, port=0)
    with Session(RecognizerFactory(game), [view]) as session:
        for frame in match.frames():
            session.feed(frame)
        session.end()
        page.goto(view.url)
        shows(page, 29)
        go_to(page, 15)
        there = [row[2] for row in rows if row[0] == 15]
        assert page.get_attribute("#action", "aria-label").endswith(f"with {len(there)} agents")
        assert page.text_content(".scoreboard").split() == ["Blue", "v", "Red"]
        written = {int(box["text"]) for box in page.evaluate("writtenOn('action')")}
        assert written == (set(there) if units < 80 else set())
        assert page.evaluate("illegible()") == []


def test_a_recording_of_format_1_is_shown(page):
    recording = Recording(DATA / "format-1.recording")
    with closing(Dashboard(recording.game, port=0)) as view:
        send(view, recording)
        page.goto(view.url)
        shows(page, recording.length - 1)
        assert len(page.evaluate("writtenOn('action')")) >= 22
