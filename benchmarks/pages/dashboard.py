"""From a frame's arrival to its drawing, in five Chromium pages at match speed."""

import time
from itertools import islice

from benchmarks.common import spread
from playtell.games.soccer import Soccer
from playtell.launch.wiring.factory import RecognizerFactory
from playtell.live.session import Session
from playtell.live.views.dashboard import Dashboard
from tests.support.data import demo_playbooks, soccer_match
from tests.support.pages.browser import chromium

VIEWERS, EARLIER, TIMED = 5, 3000, 200
NOTE_DRAWINGS = """() => {
    const field = document.getElementById("field");
    window.drawn = {};
    const note = (frame) => setTimeout(() => (drawn[frame] ??= Date.now()));
    new MutationObserver(() => note(field.dataset.frame)).observe(field, { attributeFilter: ["data-frame"] });
}"""
"""The timeout runs once the browser has painted what the page drew."""


def main() -> None:
    game, frames = Soccer(), soccer_match().frames()
    view = Dashboard(game, port=0)
    with Session(RecognizerFactory(game, demo_playbooks()), [view]) as session, chromium() as browser:
        for frame in islice(frames, EARLIER):
            session.feed(frame)
        pages = [browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(VIEWERS)]
        for page in pages:
            page.goto(view.url)
            page.wait_for_selector(f"#field[data-frame='{EARLIER - 1}']")
            page.evaluate(NOTE_DRAWINGS)
        sent = {}
        for index, frame in enumerate(islice(frames, TIMED), EARLIER):
            sent[index] = time.time()
            session.feed(frame)
            time.sleep(max(0, sent[index] + game.tick - time.time()))
        time.sleep(1)
        delays = []
        for drawn in (page.evaluate("drawn") for page in pages):
            delays += [min(at for shown, at in drawn.items() if int(shown) >= i) / 1e3 - sent[i] for i in sent]
    print(f"Frame to screen, {VIEWERS} viewers: {spread(delays)}")


if __name__ == "__main__":
    main()
