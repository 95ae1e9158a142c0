"""The whole demo, at each size of screen."""

from playtell.launch.wiring.factory import RecognizerFactory
from playtell.live.session import Session
from playtell.live.views.dashboard import Dashboard
from playtell.models.runtime.registry import load_game
from tests.support.browser import SCREENS, resize
from tests.support.dashboard import GO_TO, shows
from tests.support.data import demo_playbooks, soccer_match

EVERY = 400
FAULTS = f"""async (frames) => {{
  const faults = [];
  for (const frame of frames) {{
    await ({GO_TO})(frame);
    faults.push(...illegible("#feed").map((fault) => `${{frame}}: ${{fault}}`));
    const numbers = writtenOn("action").filter(({{ text }}) => /^\\d+$/.test(text));
    if (numbers.length < 22) faults.push(`${{frame}}: players have no numbers`);
  }}
  return [...faults, ...illegible()];
}}"""


def test_no_text_is_cut_or_overlaps(page):
    """It looks at each call as it is made and as it is settled, and at frames between."""
    game, match = load_game("soccer"), soccer_match()
    view, frames = Dashboard(game, port=0), {*range(0, len(match), EVERY), len(match) - 1}
    with Session(RecognizerFactory(game, demo_playbooks()), [view]) as session:
        for index, frame in enumerate(match.frames()):
            if any(message["type"] == "play" and message["state"] != "advanced" for message in session.feed(frame)):
                frames.add(index)
        session.end()
        page.goto(view.url)
        shows(page, len(match) - 1)
        assert page.locator(".remark.call").count() > 10
        for screen in SCREENS:
            resize(page, screen)
            assert page.evaluate(FAULTS, sorted(frames)) == [], screen


def test_the_check_notices_cut_and_overlapping_text(page):
    page.goto('data:text/html,<p style="width:2em;overflow:hidden">Clipped</p><p>One<b style="margin:-2em">Two</b>')
    assert page.evaluate("illegible()") == ['"Clipped" is cut', '"One" overlaps "Two"']
