"""Each viewer's own position, and the keys that move it."""

import threading
from contextlib import closing, contextmanager

from playwright.sync_api import expect

from playtell.live.streams.recording import Recording, Replay, entry_line, header, part
from playtell.live.views.dashboard import Dashboard
from tests.support.pages.browser import opened
from tests.support.pages.dashboard import go_to, shows, tally
from tests.support.streams import GOAL, LENGTH, scripted, send

CRAWL = 0.001


@contextmanager
def replaying(path, entries):
    """A recording, played so slowly that only a viewer moves it on."""
    path.write_bytes(header("soccer") + part(entry_line(*entry) for entry in entries))
    replay, stop = Replay(Recording(path), CRAWL), threading.Event()
    with closing(Dashboard(replay.recording.game, port=0, playback=replay.playback)) as view:
        runner = threading.Thread(target=replay.run, args=([view], stop.is_set))
        runner.start()
        try:
            yield view
        finally:
            stop.set()
            runner.join()


def test_one_viewer_of_a_log_moves_no_other(browser, page, tmp_path):
    with replaying(tmp_path / "match.recording", scripted("soccer")) as view, opened(browser) as other:
        for viewer in (page, other):
            viewer.goto(view.url)
            shows(viewer, 0)
        box = page.locator("#scrub").bounding_box()
        page.mouse.click(box["x"] + box["width"] * 80 / (LENGTH - 1), box["y"] + 20)
        shows(page, 80)
        assert tally(page)[:2] == ["1", "0"]
        page.select_option("#speed", "32")
        expect(page.locator("#state")).to_have_text("Ended")
        shows(page, LENGTH - 1)

        expect(other.locator("#live")).to_be_enabled()
        shows(other, 0)
        assert (other.inner_text("#state"), other.input_value("#speed")) == ("PLAYING", str(CRAWL))
        assert other.locator("#feed li").count() == 0, "nothing is given away"


def test_both_matches_of_a_recording_can_be_skipped_through(page, tmp_path):
    entries = [*scripted("soccer"), *scripted("soccer", ("Third", "Fourth"), "second")[:100]]
    with replaying(tmp_path / "two.recording", entries) as view:
        page.goto(view.url)
        expect(page.locator("#scrub")).to_have_attribute("max", str(LENGTH - 1))
        page.select_option("#speed", "32")
        expect(page.locator("#team-0")).to_have_text("Third")
        page.keyboard.press("Space")
        expect(page.locator("#scrub")).to_have_attribute("max", "99")
        go_to(page, 95)
        assert tally(page)[:2] == ["1", "1"]

        page.select_option("#speed", "0.25")
        page.select_option("#matches", label="Match 1: Home v Away")
        expect(page.locator("#team-0")).to_have_text("Home")
        go_to(page, 60)
        assert tally(page)[:2] == ["1", "0"]


def test_a_key_finds_a_goal_that_a_log_has_not_reached(page, tmp_path):
    with replaying(tmp_path / "match.recording", scripted("soccer")) as view:
        page.goto(view.url)
        shows(page, 0)
        page.keyboard.press("s")
        expect(page.locator("#live")).to_be_enabled()
        # The mark stays only while the goal is near, so it is watched for and not polled.
        page.evaluate(
            """() => new MutationObserver(() => {
                if (document.querySelector(".remark.score[aria-current=true]")) document.body.dataset.marked = "goal";
            }).observe(document.body, { subtree: true, attributeFilter: ["aria-current"] })"""
        )
        page.select_option("#speed", "2")
        expect(page.locator("body")).to_have_attribute("data-marked", "goal")


def test_the_keyboard_reaches_the_controls_first_and_space_pauses_a_replay(page, view):
    send(view, scripted("soccer"))
    shows(page, LENGTH - 1)
    stops = []
    for _ in range(14):
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.id || document.activeElement.parentNode.className"))
        if "remark" in stops[-1]:
            break
    assert stops[:3] == ["previous", "pause", "next"]
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("[aria-current]")).to_contain_text("Goal for Home")
    page.keyboard.press("Space")
    expect(page.locator("#state")).to_have_text("Paused")
    page.keyboard.press("l")
    page.keyboard.press("Shift+S")
    page.keyboard.press("Space")
    expect(page.locator("[aria-current]")).to_contain_text("Goal for Home")
    assert int(page.inner_text("#clock")) < GOAL


def test_the_theme_follows_the_system_until_it_is_chosen(page, view):
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(12, 17, 23)")
    page.click("#theme")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(234, 238, 242)")
