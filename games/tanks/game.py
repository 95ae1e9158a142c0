"""Tank battles as a `Game`. Each part is imported when first used."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ...models.action import Action, Detector, Scene
from ...models.display import Display
from ...models.frame import Match, Point
from ...models.game import Game
from ...models.grouping import Grouping, Strategist
from ...models.playbook import Playbook
from ...models.scenery import Scenery
from ...models.taxonomy import Fact, Taxonomies
from . import layout, wording
lazy from .battle_log import BattleLog
lazy from .display import TankDisplay
lazy from .reading.detector import TankDetector
lazy from .reading.facts import facts
lazy from .reading.strategist import TankStrategist
lazy from .scenery import scenery

BUNDLED_PLAYBOOK = Path(__file__).with_name("attacks.playbook")


class Tanks(Game):
    name = "tanks"
    taxonomies = Taxonomies.load(Path(__file__).with_name("taxonomies.toml"))
    grouping = Grouping(sigma=200.0, weights={layout.SEE: 20, layout.HIDE: 20, layout.FIRE: 40, layout.HURT: 40})
    """The settings of Takács, Butler and Demiris."""
    columns = layout.COLUMNS
    unit = 25.0
    pace = 8.0
    decisive = ("fight", "flank")
    outcomes = ("kill", "contact")

    def recognises(self, name: str, head: bytes) -> bool:
        return head.startswith(layout.MAGIC)

    def parse(self, data: bytes, name: str) -> Match:
        return BattleLog.from_bytes(data, name).match

    def detector(self) -> Detector:
        return TankDetector()

    def facts(self, scene: Scene, side: int) -> Iterable[Fact]:
        return facts(scene, side)

    def outcome(self, actions: Sequence[Action]) -> str:
        names = {action.name for action in actions}
        return "kill" if "destroy" in names else "contact" if names & {"fire", "assault"} else ""

    def strategist(self) -> Strategist:
        return TankStrategist()

    def bundled_playbook(self, context: Mapping[str, Any], side: int) -> Playbook | None:
        """The six attacks, for Red on the `passes` map."""
        attacks = side == layout.RED and context.get("map") == "passes" and context.get("attacker") != layout.BLUE
        return _bundled() if attacks else None

    def scenery(self, context: Mapping[str, Any]) -> Scenery:
        return scenery(context)

    def display(self) -> Display:
        return TankDisplay()

    def place(self, context: Mapping[str, Any], point: Point) -> str:
        return wording.landmark(str(context.get("map")), point)

    def describe_place(self, point: Point) -> str:
        return wording.place(point)

    def word(self, concept: str) -> str:
        return wording.word(concept)

    def describe_step(self, action: str, origin: Point, destination: Point) -> str:
        return wording.describe_step(action, origin, destination)

    def describe_progress(self, action: str, origin: Point, destination: Point) -> str:
        return wording.describe_progress(action, origin, destination)


@cache
def _bundled() -> Playbook:
    return Playbook.load(BUNDLED_PLAYBOOK)
