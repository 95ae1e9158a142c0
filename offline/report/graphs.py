"""The attack graphs, as in the paper's Figure 10."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

lazy import networkx

from ...drawing.canvas import Canvas
from ...models.game import Game
from ...models.playbook import Playbook
from ...models.text import counted
from ..masda.topic import abstract_graph
from ..scouting.evidence import Evidence
from .pictures import Pictures

LEVEL = 10
MOST_CONNECTIONS = 45
NODE = "#aab7c4"
COLOURS = ("#ffffff", "#f0e442", "#e69f00", "#56b4e9", "#b9a3ff", "#3ddbb0", "#f08bbd", "#ff7a45", "#9fd356")


@dataclass
class AttackGraph:
    outcome: str
    attacks: int
    weak: int
    """The fewest actions on an arrow that is drawn."""
    picture: str
    legend: dict[str, str]


def attack_graphs(game: Game, playbook: Playbook, facts: Evidence, pictures: Pictures) -> Iterator[AttackGraph]:
    """One for each outcome that adds attacks, with the weakest connections left out until it can be read."""
    shown = 0
    for rank, (outcome, count) in enumerate(facts.reached.items()):
        if count == shown:
            continue
        shown, records = count, [replace(record, actions=[]) for record in playbook.matches]
        attacks = [attack for attack in facts.attacks if attack.outcome in game.outcomes[: rank + 1]]
        for attack in attacks:
            records[attack.match].actions += [action._replace(beside=False) for action in attack.actions]
        abstract = abstract_graph(game, replace(playbook, matches=records), LEVEL)
        loads = sorted(map(len, abstract.carried), reverse=True)
        weak = min(loads[0], loads[MOST_CONNECTIONS] + 1) if len(loads) > MOST_CONNECTIONS else 1
        canvas = pictures.canvas(attack.match for attack in attacks)
        legend = _draw(game, canvas, abstract.to_networkx(weak))
        yield AttackGraph(outcome, count, weak, canvas.svg(f"Attacks that led to: {game.word(outcome)}"), legend)


def kind_colours(game: Game) -> dict[str, str]:
    """They follow from the game alone, so an action has one colour in every report."""
    kinds = dict.fromkeys([*game.decisive, *(_kind(game, leaf) for leaf in game.taxonomies.actions.leaves())])
    return {kind: COLOURS[place % len(COLOURS)] for place, kind in enumerate(kinds)}


def _kind(game: Game, action: str) -> str:
    """The decisive concept that holds an action, or else the parent of a leaf."""
    tree = game.taxonomies.actions
    lineage = tree.lineage(action) if action in tree else (action,)
    parent = tree.parent[action] if action in tree.parent and action not in tree.children else action
    return next((concept for concept in lineage if concept in game.decisive), parent)


def _draw(game: Game, canvas: Canvas, graph: networkx.DiGraph) -> dict[str, str]:
    """Returns the colour of each kind of action that it drew."""
    colours, legend = kind_colours(game), {}
    edges = sorted(graph.edges(data=True), key=lambda edge: edge[2]["count"])
    for start, end, edge in edges:
        kind = _kind(game, edge["action"])
        legend[game.word(kind) if kind in colours else "mixed"] = shade = colours.get(kind, NODE)
        tip = f"{game.word(graph.nodes[start]['role'])}: {game.word(edge['action'])}, {counted(edge['count'], 'time')}"
        tail, head = ((graph.nodes[node]["x"], graph.nodes[node]["y"]) for node in (start, end))
        canvas.arrow(tail, head, shade, 0.6 + 3 * edge["count"] / edges[-1][2]["count"], opacity=0.9, gap=3, tip=tip)
    for _, node in graph.nodes(data=True):
        if not node["terminal"]:
            tip = f"{game.word(node['role'])}: {counted(node['count'], 'action')}"
            canvas.dot((node["x"], node["y"]), NODE, min(6, 1.5 + math.sqrt(node["count"]) / 2), tip=tip)
    return dict(sorted(legend.items()))
