"""The `Game` protocol: all that the algorithms need to know about one game. Subclass it to inherit the defaults."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from .action import Action, Detector, Scene
from .display import Display
from .frame import COLUMNS, Event, Frame, Match, Point
from .grouping import Grouping, Strategist
from .io.compression import read_bytes
from .message import Message
from .prediction.reference import Reference
from .scenery import Scenery
from .taxonomy import Fact, Taxonomies
lazy from .io.wire import read_frame
lazy from .learned.forecast_model import Forecasting
lazy from .learned.profile import PlainSignature, Signature
lazy from .playbook import Playbook

PlanOf = Callable[[str, str], str]
"""Given a log's name and a team, the plan that the user's labels give it, or empty."""


def unlabelled(log: str, team: str) -> str:
    return ""


class Opening(Protocol):
    """Watches a match's first frames, for a game that takes its measures from them."""

    def update(self, frame: Frame) -> Game | None:
        """The game as this match plays it, once the frames so far tell."""

    def close(self) -> Game:
        """The best guess, for a match that ended before they told."""


class Game(Protocol):
    name: str
    """The name of its entry point in the group `playtell.games`."""
    taxonomies: Taxonomies
    grouping: Grouping
    tick: float = 1.0
    """Seconds between frames at match speed."""
    step: float = 1
    """How far the clock moves from one frame to the next."""
    pace: float = 0.0
    """How far an agent on the march usually goes in a frame, or 0 if the game does not say."""
    decimals: int = 2
    """The decimal places of a position in messages."""
    starts: tuple[Point, Point] | None = None
    """Where each side began this match, in games that work it out."""
    idle: tuple[str, ...] = ()
    """The roles of agents that take no part."""
    columns: int = COLUMNS
    """Columns in `Frame.agents`."""
    rows: int | None = None
    """Rows a side in `Frame.agents`, if fixed."""
    objects: int = 0
    """Rows in `Frame.objects`."""
    unit: float = 1.0
    """The distance that counts as one level of abstraction."""
    decisive: tuple[str, ...] = ()
    """The action concepts worth calling in advance. An announced play has one still to come. Empty means any."""
    aimless: tuple[str, ...] = ()
    """The kinds of call (`call_kind`) that are judged by where they start, wherever they end."""
    aim: Point | None = None
    """Where an aimless action is bound, in the side's own view, for drawing it."""
    calibration: Path | None = None
    """The file of the weights that turn a forecast into the probability of a call."""
    outcomes: tuple[str, ...] = ()
    """The ways in which a chain can end well, best first."""
    passes: tuple[str, ...] = ()
    """The action concepts whose `target` is a teammate who takes over. The report draws their network."""
    set_up: str = ""
    """The action that is under way while a restart is awaited, if there is one. It opens a set play's routines."""

    general: bool = False
    """Whether it reads plain tables, which other files may resemble. Then any other game's logs come first."""
    table_columns: str = ""
    """The columns that it needs in a table, for the error about a table with others."""

    # Files

    @abstractmethod
    def recognises(self, name: str, head: bytes) -> bool:
        """Whether a file is one of this game's logs, given its name and first few kilobytes once decompressed.

        A `general` game is given the whole path, so that it can look for settings beside it.
        """

    @abstractmethod
    def parse(self, data: bytes, name: str) -> Match:
        """Read a log's content. Raises InputError, also for a log with no frames."""

    def read(self, path: str | Path) -> Match:
        data, warnings = read_bytes(path)
        return self.parse(data, str(path)).warned(warnings)

    def teams_in(self, head: bytes) -> tuple[str, str] | None:
        """Who played, if a log's first bytes settle it. Logs of other teams are then skipped unread."""
        return None

    def frame_reader(self) -> Callable[[Message], Frame]:
        """Turns one match's feed messages into frames. It raises ValueError, saying what is wrong with a message."""
        return partial(read_frame, self)

    # Measures. A game whose scale and rate are fixed needs none of these.

    def surveyed(self, matches: Iterable[Match], plan_of: PlanOf = unlabelled) -> Game:
        """The game with the scale and rate of these matches, which are read only if it asks for them."""
        return self

    def measures(self) -> dict[str, Any]:
        """What was worked out, as plain data. A playbook keeps it in its `context`."""
        return {}

    def fitted(self, context: Mapping[str, Any]) -> Game:
        """The game with the `measures` that a context holds, and no others."""
        return self

    def opening(self) -> Opening | None:
        """A new `Opening`, if a match's first frames are needed to settle the rest."""
        return None

    # Actions and situations

    @abstractmethod
    def detector(self) -> Detector:
        """A new detector, for one match."""

    @abstractmethod
    def facts(self, scene: Scene, side: int) -> Iterable[Fact]:
        """The situation as `side` sees it, in its most particular concepts. Rules are learned from these."""

    def orient(self, side: int, point: Point) -> Point:
        """From the source's coordinates to the side's own view."""
        return point

    def restore(self, side: int, point: Point) -> Point:
        """From the side's own view to the source's coordinates. Override it unless `orient` is its own inverse."""
        return self.orient(side, point)

    def rounded(self, point: Iterable[float]) -> list[float]:
        """A point as messages carry it."""
        return [round(float(value), self.decimals) + 0.0 for value in point]

    def outcome(self, actions: Sequence[Action]) -> str:
        """The best of `outcomes` that these actions of one chain reached, or empty."""
        return ""

    def call_kind(self, action: str) -> str:
        """What a call of this action promises, or empty if it is not decisive. Any action of that kind keeps it."""
        lineage = self.taxonomies.actions.lineage(action)
        return next((concept for concept in self.decisive if concept in lineage), "") if self.decisive else action

    def is_pass(self, action: str) -> bool:
        return any(concept in self.passes for concept in self.taxonomies.actions.lineage(action))

    def reference(self, match: Match) -> Reference | None:
        """What really happened, if the log records more than an onlooker sees."""
        return None

    def bundled_playbook(self, context: Mapping[str, Any], side: int) -> Playbook | None:
        """Plans that come with the game, for a side whose own playbook has none."""
        return None

    def forecasting(self) -> Forecasting | None:
        """The game's own forecast features and general model. Without them, forecasts count what followed what."""
        return None

    def signature(self) -> Signature:
        """A new measure of a team's style, for one match."""
        return PlainSignature(self.unit, self.orient)

    # Groups

    def interactions(self, scene: Scene) -> Iterable[Event]:
        """Lasting ties between two agents, such as marking. Asked once a sample, beside `Scene.events`."""
        return ()

    def strategist(self) -> Strategist:
        """A new strategist, for one match."""
        return _PlainStrategist()

    # Words and pictures. Points are in the team's own view.

    @abstractmethod
    def scenery(self, context: Mapping[str, Any]) -> Scenery: ...

    def display(self) -> Display:
        """How the pages speak of the game: what its score counts, its periods and who won."""
        return Display()

    def word(self, concept: str) -> str:
        """A concept of any taxonomy in plain words, such as `right forward`."""
        return concept.replace("_", " ").replace("-", " ").lower()

    def place(self, context: Mapping[str, Any], point: Point) -> str:
        """The name of the place at a point in the source's coordinates, such as `the north gate`, or empty."""
        return ""

    def describe_place(self, point: Point) -> str:
        """Where a point is, to follow `from`."""
        return f"({point[0]:.0f}, {point[1]:.0f})"

    def describe_time(self, span: float) -> str:
        """A stretch of the clock, such as `4 s`."""
        return f"{span / self.step * self.tick:.0f} s"

    def describe_fact(self, fact: Fact) -> str:
        subject = {"own": "one of their {}s", "opponent": "an opposing {}"}.get(fact.party, "the {}")
        verb = "is in the" if fact.kind == "position" else "is"
        return f"{subject.format(self.word(fact.subject))} {verb} {self.word(fact.concept)}"

    def describe_step(self, action: str, origin: Point, destination: Point) -> str:
        """An action as a noun phrase, such as `a cut-back`."""
        return self.word(action)

    def describe_progress(self, action: str, origin: Point, destination: Point) -> str:
        """An action as it happens, to follow its agent, such as `is running to the corner`."""
        return f"has begun to {self.word(action)}"


def as_played(game: Game, frames: Iterable[Frame]) -> Game:
    """The game as one match plays it, settled from the same first frames as it would be live."""
    if not (opening := game.opening()):
        return game
    return next(filter(None, map(opening.update, frames)), None) or opening.close()


def own_view(game: Game, action: Action) -> Action:
    """The action as its own side sees it."""
    side = action.side
    return action._replace(origin=game.orient(side, action.origin), destination=game.orient(side, action.destination))


class _PlainStrategist(Strategist):
    pass
