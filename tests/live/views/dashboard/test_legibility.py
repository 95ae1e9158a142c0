"""Both demos from start to end, at each size of screen."""

import pytest

from playtell.launch.wiring.factory import RecognizerFactory
from playtell.launch.wiring.tank_demo import prepare
from playtell.live.session import Session
from playtell.models.runtime.registry import load_game
from tests.support.data import demo_playbooks, soccer_match
from tests.support.pages.browser import SCREENS, resize
from tests.support.pages.dashboard import GO_TO, shows

EVERY = 400
FAULTS = f"""async ([frames, numbered]) => {{
  const [faults, lanes] = [[], document.getElementById("lanes")];
  // After a change of size, the timeline is drawn again a moment later than the rest.
  while (Math.abs(lanes.width - lanes.clientWidth) > 1) await new Promise(requestAnimationFrame);
  for (const frame of frames) {{
    await ({GO_TO})(frame);
    faults.push(...illegible("#feed").map((fault) => `${{frame}}: ${{fault}}`));
    const numbers = writtenOn("action").filter(({{ text }}) => /^\\d+$/.test(text));
    if (numbers.length < numbered) faults.push(`${{frame}}: players have no numbers`);
  }}
  return [...faults, ...illegible()];
}}"""


def is_news(message):
    return message["type"] == "strategy" or (message["type"] == "play" and message["state"] != "advanced")


@pytest.mark.parametrize("game", ["soccer", "tanks"])
def test_no_text_is_cut_or_overlaps(game, page, view):
    """It looks at each call as it is made and as it is settled, at each change of strategy, and at frames between."""
    match, playbooks = (soccer_match(), demo_playbooks()) if game == "soccer" else prepare(lambda *_: None)
    frames = {*range(0, len(match), EVERY), len(match) - 1}
    with Session(RecognizerFactory(load_game(game), playbooks), [view]) as session:
        frames |= {index for index, frame in enumerate(match.frames()) if any(map(is_news, session.feed(frame)))}
        session.end()
        shows(page, len(match) - 1)
        assert page.locator(".remark").count() > 10
        assert page.locator(".remark.identity").count() == 0, "each side is known by name, or not at all"
        for screen in SCREENS:
            resize(page, screen)
            assert page.evaluate(FAULTS, [sorted(frames), 22 * (game == "soccer")]) == [], screen


def test_the_check_notices_cut_and_overlapping_text(page):
    page.goto('data:text/html,<p style="width:2em;overflow:hidden">Clipped</p><p>One<b style="margin:-2em">Two</b>')
    assert page.evaluate("illegible()") == ['"Clipped" is cut', '"One" overlaps "Two"']
