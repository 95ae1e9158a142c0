"""Tracks as a `Game`. Each part is imported when first used."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from ...models.action import Action, Detector, Scene
from ...models.errors import InputError
from ...models.frame import Frame, Match, Point
from ...models.game import Game, Opening, PlanOf, unlabelled
from ...models.grouping import Grouping
from ...models.io.tables import PARQUET, headers
from ...models.message import Message
from ...models.scenery import Scenery, Shape
from ...models.taxonomy import Fact, Taxonomies
from . import places
from .measuring.measures import Measures, Observation, measure
from .measuring.opening import TrackOpening
from .measuring.view import Starts
from .reading.columns import is_header
from .settings import Settings
lazy from .actions.detector import TrackDetector
lazy from .actions.facts import facts
lazy from .reading.feed import RowReader
lazy from .reading.table import parse

TAXONOMIES = Taxonomies.load(Path(__file__).with_name("taxonomies.toml"))
# As shares of the span:
UNIT, SIGMA, SAMPLE_MARCH, PRECISION = 0.01, 0.08, 0.015, 1e-4
STEPS = {
    "advance": "an advance to",
    "close_in": "an approach to the other side at",
    "cross": "a move across to",
    "withdraw": "a withdrawal to",
    "wait": "a wait at",
}
PLACE_COLOUR = "#8899aa"


class Tracks(Game):
    """Any game of two teams on a plane, known only by where its units are.

    Parameters:
        settings: as in a `tracks.toml`. By default, those of the one beside the logs.
        measures, starts: worked out by playtell, from logs or a playbook and from a match's first frames.

    >>> game = Tracks()
    >>> match = game.parse(b"tick,team,id,x,y\\n0,Red,scout,0,0\\n0,Blue,7,300,400\\n", "duel.csv")
    >>> match.teams, next(match.frames()).id_of(1, 1)
    (('Blue', 'Red'), 'scout')
    """

    name = "tracks"
    general = True
    table_columns = "time, team, id, x and y, or their names under [columns] in tracks.toml"
    idle = ("Idle",)
    outcomes = ("contact",)

    def __init__(
        self, settings: Settings | None = None, measures: Measures | None = None, starts: Starts = (None, None)
    ) -> None:
        self._settings, self._measured = settings or Settings(), measures
        self._measures = measures = measures or Measures()
        self.unit, self.pace, self.step, self.tick = UNIT * measures.span, measures.pace, measures.step, measures.tick
        self.decimals = max(2, math.ceil(-math.log10(PRECISION * measures.span)))
        self.grouping = Grouping(SIGMA * measures.span, max(1, round(SAMPLE_MARCH * measures.span / measures.pace)))
        self._views = measures.views(starts) if measures.changing and starts != (None, None) else None
        left, right = (view.origin for view in self._views) if self._views else starts
        self.starts = None if left is None or right is None else ((left.real, left.imag), (right.real, right.imag))
        self.taxonomies = TAXONOMIES
        if named := [places.concept(name) for name in self._settings.places]:
            trees = TAXONOMIES.to_data()
            position = {**trees["position"], "Field": [*trees["position"]["Field"], *named]}
            self.taxonomies = Taxonomies.from_data({**trees, "position": position})

    def recognises(self, name: str, head: bytes) -> bool:
        if head.startswith(PARQUET):
            return True
        return any(is_header(header.names, self._settings_for(name).columns) for header in headers(head))

    def parse(self, data: bytes, name: str) -> Match:
        return parse(data, name, self._settings_for(name))

    def frame_reader(self) -> Callable[[Message], Frame]:
        return RowReader(self._settings)

    def _settings_for(self, log: str) -> Settings:
        return self._settings if self._settings.context() else Settings.beside(log)

    def surveyed(self, matches: Iterable[Match], plan_of: PlanOf = unlabelled) -> Game:
        if self._measured:
            return self
        settings, sightings = self._settings, []
        for match in matches:
            settings = Settings.of({**match.context, **settings.context()})
            plans = [plan_of(match.name, team) for team in match.teams]
            sightings.append(Observation.of(list(match.frames()), settings)._replace(plans=plans))
        return Tracks(settings, measure(sightings, settings)) if sightings else self

    def measures(self) -> dict[str, Any]:
        return {**self._settings.context(), "measures": msgspec.to_builtins(self._measured)}

    def fitted(self, context: Mapping[str, Any]) -> Game:
        try:
            settings = Settings.of({**self._settings.context(), **context})
            return Tracks(settings, msgspec.convert(context.get("measures"), Measures | None))
        except ValueError as error:
            raise InputError("playbook", f"has damaged measures: {error}") from error

    def opening(self) -> Opening:
        return TrackOpening(self._settings, self._measured, Tracks)

    def detector(self) -> Detector:
        return TrackDetector(self._measures)

    def facts(self, scene: Scene, side: int) -> Iterable[Fact]:
        def where(point: Point) -> list[str]:
            zone, named = places.zone_of(self._measures, self.orient(side, point)), self.place({}, point)
            return [zone, places.concept(named)] if named else [zone]

        return dict.fromkeys(facts(scene, side, self._measures, where))

    def orient(self, side: int, point: Point) -> Point:
        return self._views[side].orient(point) if self._views else point

    def restore(self, side: int, point: Point) -> Point:
        return self._views[side].restore(point) if self._views else point

    def outcome(self, actions: Sequence[Action]) -> str:
        return "contact" if any(action.name == "close_in" for action in actions) else ""

    def scenery(self, context: Mapping[str, Any]) -> Scenery:
        """A playbook's context gives the team's own view, and a match's gives the source's."""
        if not (measures := self._measured):
            return Scenery(self._measures.bounds, edges="unknown")
        if "measures" in context and measures.changing:
            return Scenery(measures.own_bounds, edges="soft")
        radius = places.NEAR * measures.span / 2
        circles = [Shape([place], radius, PLACE_COLOUR, label=name) for name, place in self._settings.places.items()]
        return Scenery(measures.bounds, shapes=circles, edges="soft")

    def word(self, concept: str) -> str:
        if concept.startswith(places.concept("")):
            return concept.removeprefix(places.concept(""))
        units = {"Active": "squad", "Idle": "idle unit"}
        return units.get(concept) or places.zone_words(self._measures, concept) or super().word(concept)

    def place(self, context: Mapping[str, Any], point: Point) -> str:
        return places.place_of(self._settings.places, self._measures.span, point)

    def describe_place(self, point: Point) -> str:
        named = "" if self._measures.changing else self.place({}, point)
        return named or f"the {self.word(places.zone_of(self._measures, point))}"

    def describe_time(self, span: float) -> str:
        rate = self._measures.rate
        return f"{span / rate:.0f} s" if rate else f"{span:.0f} ticks"

    def describe_step(self, action: str, origin: Point, destination: Point) -> str:
        return f"{STEPS.get(action, 'a move to')} {self.describe_place(destination)}"

    def describe_progress(self, action: str, origin: Point, destination: Point) -> str:
        return f"is {'waiting at' if action == 'wait' else 'moving on from'} {self.describe_place(origin)}"
