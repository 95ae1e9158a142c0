"""What the report prints, beside what the logs and the other commands say, for each game."""

import math
import re
import shutil
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from playtell.launch.commands.scouting.evaluate import evaluate
from playtell.launch.commands.scouting.report import report
from playtell.launch.commands.tanks import record
from playtell.models.frame import PRESENT
from playtell.models.game import as_played
from playtell.models.playbook import Playbook
from playtell.models.runtime.registry import load_game
from playtell.offline import description, export
from playtell.offline.corpus.finding import game_of
from playtell.offline.masda.topic import PlaysTopic
from playtell.offline.training.trainer import learn
from tests.support import tracks
from tests.support.data import MATCH, sample
from tests.support.pages.browser import SCREENS, resize

REACHED_BY = {
    "goal": {"successful_shot"},
    "shot": {"successful_shot", "unsuccessful_shot"},
    "kill": {"destroy"},
    "contact": {"destroy", "fire", "assault", "close_in"},
}


class Scouted(NamedTuple):
    logs: Path
    teams: list[str]
    labels: Path | None
    page: Path
    playbook: Playbook


@pytest.fixture(scope="module", params=["soccer", "tanks", "tracks"])
def scouted(request, tmp_path_factory):
    """In soccer both teams are studied as one, so that one full match has enough runs of a play."""
    logs, teams, labels = tmp_path_factory.mktemp(request.param), ["Red"], None
    if request.param == "soccer":
        teams = ["HELIOS2015", "CYRUS_base"]
        for path in (MATCH, sample("json")):
            shutil.copy(path, logs)
    elif request.param == "tanks":
        record(logs, "left_flank", "0-5")
    else:
        roads = [(tracks.NORTH,), (tracks.NORTH,), (tracks.NORTH, tracks.SOUTH)] * 3
        tracks.saved(logs, [tracks.marched(seed, own, frames=120, hidden=0.1) for seed, own in enumerate(roads)])
        labels = tmp_path_factory.mktemp("labels") / "labels.csv"
        rows = [(f"game-{seed}.csv", "Red", ("north_road", "both")[len(own) - 1]) for seed, own in enumerate(roads)]
        labels.write_text(tracks.as_table(rows, ("log", "team", "plan")))
    path = tmp_path_factory.mktemp("report") / "report.html"
    report([logs], path, teams, labels, jobs=1)
    return Scouted(logs, teams, labels, path, learn(logs, teams, topics=[PlaysTopic()], jobs=1))


@pytest.fixture
def shown(scouted, page):
    page.goto(scouted.page.as_uri())
    return page


@cache
def scenes_of(path):
    """Tracks are measured over the whole folder, as they are in training."""
    game = game_of([path.parent])
    match = game.read(path)
    game = as_played(game, match.frames())
    return game, list(game.detector().scenes(match))


def numbers(page, selector):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", page.locator(selector).inner_text())]


def test_its_counts_are_those_of_actions(scouted, shown):
    chains = defaultdict(list)
    for row in export.action_rows([scouted.logs], (), print, lambda *_: None, jobs=1):
        action = dict(zip(export.COLUMNS, row, strict=True))
        chains[action["log"], action["side"], action["chain"]].append(action)
    studied = {key[:2] for key, chain in chains.items() if chain[0]["team"] in scouted.teams}
    own = [chain for key, chain in chains.items() if key[:2] in studied]
    others = [chain for (log, side, _), chain in chains.items() if (log, "rl"[side == "r"]) in studied]

    for answer, attacks in (("#scoring", own), ("#conceding", others)):
        words = shown.locator(f"{answer} .headline, {answer} p.body").inner_text()
        if len(attacks) < 2 and not shown.locator(f"{answer} .headline").count():
            assert words.startswith("The one attack" if attacks else "There was no attack")
            continue
        count, total, outcome = re.match(r"(\w+) of ([\d,]+) attacks? (?:on them )?led to a (\w+)", words).groups()
        reached = sum(any(action["action"] in REACHED_BY[outcome] for action in chain) for chain in attacks)
        assert (count, total) == (str(reached or None), f"{len(attacks):,}")

    firsts = [next((a for a in chain if a["action"] != "attack_support"), chain[0]) for chain in own]
    settings = Counter(first["setting"] for first in firsts if first["setting"])
    assert shown.locator(".restart").count() == len(settings)
    for setting, taken in settings.items():
        passes = Counter(a["target"] for a in firsts if a["setting"] == setting and a["action"].startswith("pass"))
        assert numbers(shown, f"#{setting} .counts")[0] == taken
        listed = numbers(shown, f"#{setting} .receivers") if passes else []
        assert listed[1::2] == [passes[receiver] for receiver in listed[::2]] == sorted(passes.values())[:-3:-1]


def test_its_held_out_figures_are_those_of_evaluate(scouted, shown, capsys):
    evaluate([scouted.logs], scouted.teams, labels=scouted.labels, jobs=1)
    printed = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    rows = [row.split("\t") for row in shown.locator("#figures tr").all_inner_texts()[1:]]
    assert any(baseline for *_, baseline in rows)
    for label, value, baseline in rows:
        if label.startswith("Plan named"):
            time = int(re.search(r"\d+", label)[0])
            plans = [line.split() for line in printed if re.fullmatch(r"[\d.]+ \d+% \d+%", line)]
            assert min(plans, key=lambda row: abs(float(row[0]) - time))[1:] == [value, baseline.split()[-1]]
        else:
            assert " ".join(f"{label} {value} {baseline and 'against ' + baseline}".split()) in printed
    assert not scouted.labels or rows[0][0].startswith("Plan named as labelled")


def test_each_plan_is_drawn_with_its_routes(scouted, shown):
    routes = [card.locator("svg polygon").count() for card in shown.locator(".plan").all()]
    assert min(routes) >= 1
    if scouted.labels:
        assert shown.locator("#repertoire li").all_inner_texts() == ["North road: 6 times.", "Both: 3 times."]
        assert routes == [1, 2]


def test_every_rule_holds_as_often_as_it_says(scouted, shown):
    playbook, checked = scouted.playbook, 0
    situations = []
    for match, record_ in enumerate(playbook.matches):
        game, scenes = scenes_of(scouted.logs / record_.name)
        for action in (action for action in record_.actions if not action.beside):
            facts = game.facts(scenes[action.index], record_.side)
            situations.append((match, action, {wider for fact in facts for wider in game.taxonomies.generalise(fact)}))
    game = load_game(playbook.game).fitted(playbook.context)
    for play in playbook.plays:
        lines = shown.locator(f"#{play.id} .steps li").all_text_contents()
        for place, (step, line) in enumerate(zip(play.steps, lines, strict=True)):
            if "When" not in line:
                continue
            assert f"When {description.rule_in_words(game, step.cue)}:" in line
            held, runs, otherwise = map(int, re.search(r"held in (\d+) of (\d+) runs\D+(\d+)%", line).groups())
            taken = [_step_of(situations, run, place, play.steps) for run in play.occurrences]
            holding = [set(step.cue.conditions) <= facts for *_, facts in situations]
            assert (held, runs) == (sum(holding[action] for action in taken), len(taken))
            assert otherwise == pytest.approx(100 * (sum(holding) - held) / (len(holding) - runs), abs=1)
            checked += 1
    assert checked == shown.locator(".rule").count() > 0


def _step_of(situations, run, place, steps):
    """Which of the situations is that of one step of a run. Two squads may run at the very same times."""
    chains, length = defaultdict(list), len(steps)
    for number, (match, action, _) in enumerate(situations):
        if match == run.match:
            chains[action.chain].append((number, action))
    candidates = [
        chain[first + place]
        for chain in chains.values()
        for first in range(len(chain) - length + 1)
        if (chain[first][1].start, chain[first + length - 1][1].end) == (run.start, run.end)
    ]
    return min(candidates, key=lambda candidate: math.dist(candidate[1].origin, steps[place].origin))[0]


def test_every_cited_moment_has_a_clip_that_shows_the_log(scouted, shown):
    keys = shown.locator(".moment").evaluate_all("buttons => buttons.map((button) => button.dataset.clip)")
    data = shown.evaluate("JSON.parse(document.getElementById('data').textContent)")
    assert set(keys) == set(data["clips"]) != set()

    shown.locator(".moment").first.click()
    shown.click("[data-part=toggle]")
    shown.fill("[data-part=scrub]", "3")
    match = scouted.playbook.matches[int(keys[0].split()[0])]
    game, scenes = scenes_of(scouted.logs / match.name)
    frame = next(s.frame for s in scenes if s.frame.time == numbers(shown, "[data-part=time]")[0])
    left, top, right, _ = game.scenery(scouted.playbook.context).bounds
    agents = frame.agents[[match.side, 1 - match.side]]
    things = [*agents[agents[:, :, PRESENT] > 0][:, :2].tolist(), *frame.objects[:, :2].tolist()]
    expected = (np.array([game.orient(match.side, p) for p in things]) - (left, top)) * data["size"][0] / (right - left)
    places = "discs => discs.map(({ transform }) => transform.baseVal[0].matrix).map(({ e, f }) => [e, f])"
    assert shown.locator("dialog g[visibility=visible]").evaluate_all(places) == pytest.approx(expected, abs=1)


def test_it_can_be_read_on_every_screen_and_on_paper(shown):
    shown.evaluate("document.querySelectorAll('details').forEach((part, n) => (part.open = n < 4))")
    for screen in SCREENS:
        resize(shown, screen)
        assert shown.evaluate("illegible()") == [], screen
    # A4 less the margins is 703 by 1024 pixels, and US Letter 725 by 958.
    shown.set_viewport_size({"width": 703, "height": 958})
    shown.emulate_media(media="print")
    assert shown.evaluate("illegible()") == []
    assert shown.evaluate("document.getElementById('brief').getBoundingClientRect().bottom + scrollY") <= 958
    assert len(re.findall(rb"/Type /Page\b", shown.pdf(format="A4"))) <= 9
