"""The report's pictures, all in the team's own view."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...drawing.canvas import Canvas
from ...drawing.svg import CALL, PALETTE, letter
from ...models.game import Game
from ...models.learned.plan import Trail, Variant
from ...models.playbook import Playbook
from ...models.text import counted, percent
from ..scouting.attacks import spread
from ..scouting.dossier import Dossier
from ..scouting.entries import PlanEntry, PlayEntry
from ..scouting.findings import Losses, Successes, approach
from ..scouting.habits import PassMap, Restart

WIDTH = 480
MOST_LINKS = 30
MOST_DRAWN = 120
"""Of more attacks or actions, an even sample is drawn."""
FEW = 30
"""So few are drawn bolder."""
WHITE = "#ffffff"
OWN, OTHER = PALETTE[:2]
LOST = "#f08bbd"
ROUTES = (OWN, "#3ddbb0", "#ff9d5c", "#b9a3ff", "#ffaabb", WHITE)


class Pictures:
    """What happened on one map is drawn on that map, and what happened on several on plain ground."""

    def __init__(self, game: Game, playbook: Playbook, dossier: Dossier | None) -> None:
        self._game = game
        terrains = dossier.terrains if dossier else [game.scenery(playbook.context)]
        self.terrains = [match.terrain for match in dossier.matches] if dossier else [0] * len(playbook.matches)
        """Each match's map."""
        grounds = [(None, replace(terrains[0], shapes=[], relief=[])), *enumerate(terrains)]
        self._grounds = {terrain: Canvas(scenery, WIDTH) for terrain, scenery in grounds}
        self.shared = "".join(canvas.share(f"ground-{terrain}") for terrain, canvas in self._grounds.items())
        """Markup that the page must hold for any picture to show its scenery."""

    def canvas(self, matches: Iterable[int]) -> Canvas:
        terrains = {self.terrains[match] for match in matches}
        return self._grounds[terrains.pop() if len(terrains) == 1 else None].copy()

    def successes(self, found: Successes, own: bool) -> str:
        canvas, shade = self.canvas(attack.match for attack in found.attacks), OWN if own else OTHER
        attacks, leading = spread(found.attacks, MOST_DRAWN), next(iter(found.sources.values()), [])
        width = 1.0 if len(attacks) > FEW else 2.0
        for attack in sorted(attacks, key=lambda attack: attack in leading):
            colour, opacity = (shade, 0.9) if attack in leading else (WHITE, 0.35)
            if action := approach(self._game, attack):
                canvas.arrow(action.origin, attack.finisher.origin, colour, width, opacity=opacity, gap=3)
        for attack in attacks:
            canvas.dot(attack.finisher.origin, CALL, 2 + width, opacity=0.9)
        return canvas.svg("Where each attack came from, and where it was finished")

    def losses(self, places: Sequence[Losses]) -> str:
        lost = [(loss, there is places[0]) for there in places[::-1] for loss in there.lost]
        canvas = self.canvas(loss.attack.match for loss, _ in lost)
        for loss, leading in spread(lost, 3 * MOST_DRAWN):
            canvas.dot(loss.place, LOST if leading else WHITE, 3.6, opacity=0.9 if leading else 0.35)
        return canvas.svg("Where each attack was lost")

    def play(self, entry: PlayEntry, title: str) -> str:
        canvas = self.canvas(entry.seen.matches)
        canvas.play([(step.origin, step.destination) for step in entry.play.steps])
        return canvas.svg(title)

    def plan(self, variant: Variant, matches: Iterable[int], title: str) -> str:
        canvas = self.canvas(matches)
        for place, trail in reversed(list(enumerate(variant.paths))):
            _draw_trail(canvas, trail, ROUTES[place % len(ROUTES)])
        for place, manoeuvre in enumerate(variant.manoeuvres):
            canvas.dot(manoeuvre.at, CALL, 12, label=letter(place))
        return canvas.svg(title)

    def plans(self, entries: Sequence[PlanEntry]) -> str:
        """The commonest way of each, in the colour of its place in `ROUTES`."""
        canvas = self.canvas(match for entry in entries for match in entry.seen.matches)
        for shade, entry in reversed(list(zip(ROUTES, entries, strict=False))):
            for trail in entry.plan.variants[0].paths:
                _draw_trail(canvas, trail, shade)
        return canvas.svg("The routes of their commonest plans")

    def network(self, network: PassMap) -> str:
        canvas, passers = self.canvas(range(len(self.terrains))), network.passers
        links = network.links.most_common(MOST_LINKS)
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
            radius = 8 + 4 * (passer.given + passer.received) / busiest
            canvas.dot(passer.place, OWN, radius, label=str(passer.number), tip=self._game.word(passer.role))
        return canvas.svg("The passing network")

    def restart(self, restart: Restart) -> str:
        canvas = self.canvas(attack.match for attack in restart.attacks)
        for attack in sorted(spread(restart.attacks, MOST_DRAWN), key=lambda attack: bool(attack.outcome)):
            first = attack.actions[0]
            shade, opacity = (CALL, 1.0) if attack.outcome else (WHITE, 0.45)
            canvas.arrow(first.origin, first.destination, shade, 1.4, opacity=opacity)
        return canvas.svg(f"The first action of each {self._game.word(restart.setting)}")


def _draw_trail(canvas: Canvas, trail: Trail, shade: str) -> None:
    width, points = 1.5 + 4 * trail.share, trail.points[:, 1:].tolist()
    # The arrow's head needs a stretch long enough to point along.
    head = (6 + 2.2 * width) / canvas.scale
    neck = max((n for n, point in enumerate(points) if math.dist(point, points[-1]) > head), default=0)
    canvas.line(points[: neck + 1], shade, width, tip=f"{percent(trail.share)} of the force")
    canvas.arrow(points[neck], points[-1], shade, width)
    canvas.dot(points[0], shade, width)
