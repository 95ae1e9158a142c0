"""Puts the scouting report together."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...drawing.page import MARK, template
from ...drawing.svg import letter
from ...models.game import Game
from ...models.learned.play import Occurrence, Play
from ...models.playbook import Playbook
from .. import description
from ..masda.topic import attack_graph
from . import habits
from .pictures import MAX_LINKS, Pictures, accuracy_chart

FEATURED = 4
"""Plays shown in full under each heading. The rest open on a click."""
GRAPH_LEVEL = 10
"""As in the paper's Figure 10."""
MAX_CONNECTIONS = 45


@dataclass
class PlayEntry:
    """A play, and what its occurrences add up to."""

    play: Play
    reached: dict[str, int]
    by_match: dict[int, list[Occurrence]]

    @property
    def threat(self) -> tuple[int, ...]:
        """For ranking: the number of good endings, of which better ones count more often."""
        return sum(self.reached.values()), -self.play.strong


@dataclass
class Graph:
    outcome: str
    attacks: int
    weak: int
    picture: str
    legend: dict[str, str]


def render(game: Game, playbook: Playbook) -> str:
    pictures = Pictures(game, playbook)
    attacks = habits.attacks_of(game, playbook)
    reached = habits.reached(game, (attack.outcome for attack in attacks))
    entries = [_entry(game, play) for play in playbook.plays]
    open_play = sorted((e for e in entries if not e.play.setting), key=lambda entry: -entry.play.strong)
    threats = sorted((e for e in open_play if e.threat[0] > 1), key=lambda entry: entry.threat, reverse=True)[:FEATURED]
    routines = [entry for entry in open_play if entry not in threats]
    validation = playbook.sections.get("validation", {})
    return template(Path(__file__).with_name("report.html")).render(
        game=game,
        playbook=playbook,
        turned=game.orient(1, (1.0, 1.0)) != (1.0, 1.0),
        attacks=attacks,
        reached=reached,
        finishers=habits.finishers(game, attacks),
        graphs=list(_graphs(game, playbook, reached, pictures)),
        graph_level=GRAPH_LEVEL,
        threats=threats,
        routines=routines[:FEATURED],
        others=routines[FEATURED:],
        set_plays=[entry for entry in entries if entry.play.setting],
        network=habits.passing_network(game, attacks),
        max_links=MAX_LINKS,
        restarts=habits.restarts(game, attacks),
        validation=validation,
        held_out=next((row for row in validation.get("levels", ()) if row["level"] == playbook.level), None),
        accuracy_chart=accuracy_chart,
        pictures=pictures,
        description=description,
        letter=letter,
    )


def is_report(head: bytes) -> bool:
    """Whether a file that begins so is a scouting report, which can be made again. A match report cannot."""
    return head.startswith(MARK.encode()) and b"<title>Scouting report: " in head


def _entry(game: Game, play: Play) -> PlayEntry:
    by_match = defaultdict(list)
    for occurrence in sorted(play.occurrences):
        by_match[occurrence.match].append(occurrence)
    return PlayEntry(
        play, habits.reached(game, (occurrence.outcome for occurrence in play.occurrences)), dict(by_match)
    )


def _graphs(game: Game, playbook: Playbook, reached: dict[str, int], pictures: Pictures) -> Iterator[Graph]:
    """A graph for each outcome that adds attacks, with the weakest connections left out until it can be read."""
    shown = 0
    for outcome, count in reached.items():
        if count == shown:
            continue
        shown = count
        abstract = attack_graph(game, playbook, outcome, GRAPH_LEVEL)
        loads = sorted(map(len, abstract.carried), reverse=True)
        weak = min(loads[0], loads[MAX_CONNECTIONS] + 1) if len(loads) > MAX_CONNECTIONS else 1
        name = f"Attacks that led to: {game.word(outcome)}"
        yield Graph(outcome, count, weak, *pictures.attack_graph(abstract.to_networkx(weak), name))
