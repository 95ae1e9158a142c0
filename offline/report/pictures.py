"""The report's pictures, all in the team's own view."""

import math
from typing import TYPE_CHECKING, Any

from ...drawing.svg import CALL, Canvas, colour, line_chart
from ...models.game import Game
from ...models.learned.play import Play
from ...models.playbook import Playbook
from ...models.text import counted
from ..description import title
from .habits import PassMap, Restart

if TYPE_CHECKING:
    import networkx

WIDTH = 480
MAX_LINKS = 30
MAX_RESTARTS = 300
WHITE = "#ffffff"
NODE = "#aab7c4"
ACTION_COLOURS = (WHITE, colour(0), CALL, colour(3), colour(1), colour(2))


class Pictures:
    def __init__(self, game: Game, playbook: Playbook) -> None:
        self._game = game
        self._background = Canvas(game.scenery(playbook.context), WIDTH)
        self.shared = self._background.share("scenery")
        """Markup that the page must hold for any picture to show its scenery."""
        self._colours: dict[str, str] = {}

    def play(self, play: Play) -> str:
        canvas = self._background.copy()
        canvas.play([(step.origin, step.destination) for step in play.steps])
        return canvas.svg(title(self._game, play))

    def attack_graph(self, graph: "networkx.DiGraph", name: str) -> tuple[str, dict[str, str]]:
        """The picture, and the colour of each kind of action in it."""
        game, canvas, legend = self._game, self._background.copy(), {}
        edges = sorted(graph.edges(data=True), key=lambda edge: edge[2]["count"])
        most = edges[-1][2]["count"]
        for start, end, edge in edges:
            kind, shade = self._kind(edge["action"])
            legend[game.word(kind)] = shade
            tip = f"{game.word(graph.nodes[start]['role'])}: {game.word(edge['action'])}, {edge['count']} times"
            tail, head = ((graph.nodes[node]["x"], graph.nodes[node]["y"]) for node in (start, end))
            canvas.arrow(tail, head, shade, 0.6 + 3 * edge["count"] / most, opacity=0.9, gap=3, tip=tip)
        for _, node in graph.nodes(data=True):
            if not node["terminal"]:
                tip = f"{game.word(node['role'])}: {counted(node['count'], 'action')}"
                canvas.dot((node["x"], node["y"]), NODE, min(6, 1.5 + math.sqrt(node["count"]) / 2), tip=tip)
        return canvas.svg(name), legend

    def network(self, network: PassMap) -> str:
        canvas, passers = self._background.copy(), network.passers
        links = network.links.most_common(MAX_LINKS)
        for (giver, receiver), count in reversed(links):
            (x0, y0), (x1, y1) = passers[giver].place, passers[receiver].place
            # Each direction keeps to its own side of the line between the two.
            aside = 2.8 / canvas.scale / (math.hypot(x1 - x0, y1 - y0) or 1)
            dx, dy, share = (y0 - y1) * aside, (x1 - x0) * aside, count / links[0][1]
            tip = f"{giver} to {receiver}: {counted(count, 'pass', 'passes')}"
            ends = (x0 + dx, y0 + dy), (x1 + dx, y1 + dy)
            canvas.arrow(*ends, WHITE, 0.4 + 3 * share, opacity=0.3 + 0.65 * share, gap=12, tip=tip)
        busiest = max(passer.given + passer.received for passer in passers.values())
        for passer in passers.values():
            radius = 7 + 4.5 * (passer.given + passer.received) / busiest
            canvas.dot(passer.place, colour(0), radius, label=str(passer.number), tip=self._game.word(passer.role))
        return canvas.svg("The passing network")

    def restart(self, restart: Restart) -> str:
        canvas = self._background.copy()
        attacks = restart.attacks[:: math.ceil(len(restart.attacks) / MAX_RESTARTS)]
        for attack in sorted(attacks, key=lambda attack: bool(attack.outcome)):
            first = attack.actions[0]
            shade, opacity = (CALL, 1.0) if attack.outcome else (WHITE, 0.45)
            canvas.arrow(first.origin, first.destination, shade, 1.2, opacity=opacity)
        return canvas.svg(f"The first action of each {self._game.word(restart.setting)}")

    def _kind(self, action: str) -> tuple[str, str]:
        """The decisive concept that holds an action, or else its parent, and that concept's colour on this page."""
        game, tree = self._game, self._game.taxonomies.actions
        lineage = tree.lineage(action) if action in tree else (action,)
        parent = tree.parent[action] if action in tree.parent and action not in tree.children else action
        kind = next((concept for concept in lineage if concept in game.decisive), parent)
        return kind, self._colours.setdefault(kind, ACTION_COLOURS[len(self._colours) % len(ACTION_COLOURS)])


def accuracy_chart(validation: dict[str, Any]) -> str:
    rows = validation["levels"]
    series = {
        "Calls that were right": [(row["level"], 100 * row["precision"] if row["calls"] else None) for row in rows],
        "Actions that were foretold": [(row["level"], 100 * row["recall"]) for row in rows],
    }
    return line_chart(series, x_label="Level of abstraction", y_label="%", y_range=(0, 100), width=560, height=300)
