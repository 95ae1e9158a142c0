"""Soccer as a `Game`. Each part is imported when first used, since most of them load compiled kernels."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ...models.action import Action, Detector, Scene
from ...models.display import Display
from ...models.frame import Event, Match, Point
from ...models.game import Game
from ...models.grouping import Strategist
from ...models.prediction.reference import Reference
from ...models.scenery import Scenery
from ...models.taxonomy import Fact, Taxonomies
from . import pitch, wording
from .scenery import scenery
from .strategy.groups import GROUPING, interactions
lazy from ...models.learned.forecast_model import Forecasting
lazy from ...models.learned.profile import Signature
lazy from .detector import SoccerDetector
lazy from .detector.reference import reference
lazy from .display import SoccerDisplay
lazy from .facts import facts
lazy from .forecast import SoccerForecasting
lazy from .logs import parse, recognises, teams_in
lazy from .strategy.signature import SoccerSignature
lazy from .strategy.strategist import SoccerStrategist


class Soccer(Game):
    name = "soccer"
    taxonomies = Taxonomies.load(Path(__file__).with_name("taxonomies.toml"))
    grouping = GROUPING
    tick = 0.1
    columns = pitch.COLUMNS
    rows = pitch.PLAYERS
    objects = 1
    decisive = ("pass", "successful_shot", "unsuccessful_shot")
    aimless = ("shot",)
    aim = (pitch.HALF_LENGTH, 0.0)
    calibration = Path(__file__).with_name("calibration.json")
    outcomes = ("goal", "shot")
    passes = ("pass",)
    set_up = "set_up"
    table_columns = "cycle, playmode, l_name, l_score, r_name, r_score, b_x, b_y, l1_x, l1_y and so on"

    def recognises(self, name: str, head: bytes) -> bool:
        return recognises(name, head)

    def parse(self, data: bytes, name: str) -> Match:
        return parse(data, name)

    def teams_in(self, head: bytes) -> tuple[str, str] | None:
        return teams_in(head)

    def reference(self, match: Match) -> Reference | None:
        return reference(match)

    def detector(self) -> Detector:
        return SoccerDetector()

    def facts(self, scene: Scene, side: int) -> Iterable[Fact]:
        return facts(scene, side)

    def orient(self, side: int, point: Point) -> Point:
        return pitch.orient(side, point)

    def outcome(self, actions: Sequence[Action]) -> str:
        names = {action.name for action in actions}
        return "goal" if "successful_shot" in names else "shot" if "unsuccessful_shot" in names else ""

    def call_kind(self, action: str) -> str:
        return "shot" if action.endswith("_shot") else "pass" if action.startswith("pass") else ""

    def forecasting(self) -> Forecasting:
        return SoccerForecasting()

    def signature(self) -> Signature:
        return SoccerSignature()

    def interactions(self, scene: Scene) -> Iterable[Event]:
        return interactions(scene)

    def strategist(self) -> Strategist:
        return SoccerStrategist()

    def scenery(self, context: Mapping[str, Any]) -> Scenery:
        return scenery()

    def display(self) -> Display:
        return SoccerDisplay()

    def describe_place(self, point: Point) -> str:
        return wording.describe_place(point)

    def word(self, concept: str) -> str:
        return wording.word(concept)

    def describe_fact(self, fact: Fact) -> str:
        return wording.describe_fact(fact)

    def describe_step(self, action: str, origin: Point, destination: Point) -> str:
        return wording.describe_step(action, origin, destination)

    def describe_progress(self, action: str, origin: Point, destination: Point) -> str:
        return wording.describe_progress(action, origin, destination)
