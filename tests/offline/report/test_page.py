from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from playtell.launch.commands.scouting.report import report
from playtell.launch.commands.tanks import record
from playtell.models.errors import InputError
from playtell.models.learned.tactic import SparredTactic
from playtell.models.playbook import Playbook
from playtell.models.runtime.registry import load_game
from playtell.offline.masda.topic import PlaysTopic
from playtell.offline.report import render
from playtell.offline.scouting.topic import ScoutingTopic
from playtell.offline.training.trainer import learn
from tests.support.data import DATA, MATCH, demo_playbooks, sample, soccer_match

TOPICS = [PlaysTopic(level=10), ScoutingTopic()]


@cache
def cyrus():
    """It played on the right."""
    return learn(MATCH, "CYRUS_base", topics=TOPICS, jobs=1)


def show(page, playbook):
    page.set_content(render(load_game(playbook.game), playbook))


def test_dragging_the_ball_shows_where_they_stood(page):
    show(page, cyrus())
    game, match = load_game("soccer"), soccer_match()
    scenes = [s for s in game.detector().scenes(match) if s.playing and not s.setting and s.holder and s.holder[0] == 0]
    balls = -np.array([scene.frame.objects[0, :2] for scene in scenes])
    lines = 52.5 + np.sort(-np.array([scene.frame.agents[1, :, 0] for scene in scenes]))[:, 1]
    pitch = page.locator("[data-phase='1'] svg")
    pitch.scroll_into_view_if_needed()
    box, said = pitch.bounding_box(), []
    for ball in [(-35, 20), (5, 0)]:
        page.mouse.move(box["x"] + 5, box["y"] + 50)
        page.mouse.down()
        page.mouse.move(
            box["x"] + box["width"] * (0.5 + ball[0] / 111), box["y"] + box["height"] * (0.5 + ball[1] / 74)
        )
        page.mouse.up()
        said.append(int(page.inner_text("[data-phase='1'] .depth")))
        assert said[-1] == pytest.approx(lines[np.hypot(*(balls - ball).T) < 8].mean(), abs=3)
    assert said[1] > said[0] + 10
    middle = page.inner_text("#lines tr:nth-child(3) td:nth-child(3)")
    assert middle == f"{lines[np.abs(balls[:, 0]) < 18.5].mean():.0f} m"


def test_a_play_says_whom_it_was_seen_against(page):
    playbook = demo_playbooks()[1]
    show(page, playbook)
    flags = 0
    for play in playbook.plays:
        opponents = [playbook.matches[run.match].opponent for run in play.occurrences]
        card = page.locator(f"#{play.id}")
        rows = card.locator(".against tr:has(td)").evaluate_all(
            "rows => rows.map((row) => [row.querySelector('bdi').textContent, +row.cells[1].textContent])"
        )
        assert dict(rows) == {name: opponents.count(name) for name in opponents}
        assert card.locator(".flag").all_text_contents() == [f"Only against {opponents[0]}"] * (len(rows) == 1)
        flags += len(rows) == 1
        scores = any(step.action == "successful_shot" for step in play.steps)
        assert ("The goal is one of its steps" in card.text_content()) == scores
    assert flags
    assert " 1 times" not in page.text_content("main")


def test_a_tactic_is_advised_only_if_its_interval_is_above_zero(page):
    show(page, replace(cyrus(), tactic=SparredTactic("low", {}, 2.5, 0.4, 4.6, 12)))
    assert "+2.5 goals a match over the default (95% interval +0.4 to +4.6" in page.inner_text(".measures li >> nth=0")
    show(page, replace(cyrus(), tactic=SparredTactic("low", {}, 1.0, -0.5, 2.5, 12), outcome="shot"))
    assert "sparring" not in page.inner_text(".measures")
    assert "-0.5 to +2.5" in page.inner_text("#tactic")
    assert "only plays that led to a shot" in page.inner_text("#filtered")


def test_a_shoot_out_has_a_winner(page):
    show(page, learn(sample("v6"), "team_b", topics=TOPICS, jobs=1))
    assert "Won, shoot-out 3\N{EN DASH}1" in page.inner_text("#match-1")


def test_battles_from_different_maps_are_not_drawn_on_one(page, tmp_path):
    for scenario in ("attack", "gorge"):
        record(tmp_path, scenario)
    show(page, learn(tmp_path, "Red", topics=TOPICS, jobs=1))
    assert "Kills: " in page.inner_text("#score")
    assert page.get_attribute("#scoring use", "href") == "#ground-None"
    grounds = set()
    for match in (0, 1):
        page.locator(f"[data-clip^='{match} ']").first.click()
        grounds.add(page.get_attribute(f"{page.get_attribute('dialog[open] use', 'href')} image", "href"))
        page.keyboard.press("Escape")
    assert len(grounds) == 2


def test_a_playbook_of_format_1_gives_a_report_without_clips(page):
    show(page, Playbook.load(DATA / "format-1.playbook"))
    assert "Train it again" in page.inner_text("#conceding")
    assert page.locator("span.moment").count() > page.locator("button.moment").count() == 0


def test_a_name_that_promises_another_format_is_refused(tmp_path):
    with pytest.raises(InputError, match="print it to get a PDF"):
        report([DATA / "format-1.playbook"], tmp_path / "x.pdf")
    assert not list(tmp_path.iterdir())
