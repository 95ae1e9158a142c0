"""Which plays the latest actions of a chain are the beginning of. Positions are in the team's own view."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....models.action import Action, Scene
from ....models.game import Game
from ....models.learned.distance import Doubles, Metric, StepTable
from ....models.learned.play import HIGHEST_LEVEL, SHORTEST, Play, Step
from ....models.learned.rule import Rulebook
from ....models.playbook import Playbook
from .promises import TOLERANCE, Promise
from .votes import poll


class Prefix(NamedTuple):
    """The first `done` steps of a play."""

    play: Play
    done: int
    keys: list[int]
    """The decisive steps that remain."""
    rate: float
    """How often it is expected to go on to its end. One occurrence is left out, as the one that got it chosen."""

    @property
    def key(self) -> Step:
        return self.play.steps[self.keys[0]]

    @property
    def ahead(self) -> int:
        """How many steps come before the next decisive one."""
        return self.keys[0] - self.done


PREFIX = np.dtype(
    [(name, float) for name in ("strong", "rate", "level", "distance")]
    + [("index", int), ("keys", int), ("kind", int, 2), ("origin", complex, 2), ("destination", complex, 2)],
    align=True,
)
"""A prefix as numbers, with its next two decisive steps. `distance` is its worst step's, as a share of the level."""


@dataclass(slots=True)
class Link:
    """An action of a chain, settled or under way, and what has been worked out about it."""

    action: Action
    scene: Scene
    """The scene at its start."""
    opens: bool
    """Whether it is the chain's first."""
    distances: dict["Repertoire", Doubles] = field(default_factory=dict)
    situations: dict["Repertoire", int] = field(default_factory=dict)


class Repertoire:
    """A playbook's plays and routines, laid out step after step for matching them all at once."""

    def __init__(self, game: Game, playbook: Playbook) -> None:
        self.playbook = playbook
        self._game = game
        plays = [*playbook.plays, *playbook.routines]
        plays = [play for play in plays if len(play.steps) >= SHORTEST and play.level <= HIGHEST_LEVEL]
        self.longest = max((len(play.steps) for play in plays), default=1)
        self._steps = [step for play in plays for step in play.steps]
        kinds = {name: game.call_kind(name) for name in game.taxonomies.actions.concepts}
        self._calls = list(dict.fromkeys(["", *kinds.values()]))
        """The kinds of call, by their numbers in `PREFIX`."""
        self._aimless = np.array([kind in game.aimless for kind in self._calls])
        self._numbers = {name: self._calls.index(kind) for name, kind in kinds.items()}
        self._kinds = np.array([self._numbers[step.usual_action] for step in self._steps], int)
        self._levels = np.array([play.level for play in plays for _ in play.steps])
        self._first = np.array([index == 0 for play in plays for index in range(len(play.steps))], bool)
        settings = np.array([play.setting for play in plays for _ in play.steps], str)
        self._starts = {setting: self._first & (settings == setting) for setting in {"", *settings.tolist()}}
        self.prefixes = [self._prefix(play, done + 1) for play in plays for done in range(len(play.steps))]
        """The prefix that ends with each step."""
        self._rows = np.array([self._row(*entry) for entry in enumerate(self.prefixes)], PREFIX)
        self._open = self._rows["keys"] > 0
        metric = Metric.of(game, playbook)
        self._table = StepTable(metric, self._steps)
        self.rulebook = Rulebook(metric.taxonomies, self._steps)

    def match(self, links: Sequence[Link], by_rules: bool = False) -> NDArray:
        """A `PREFIX` for each prefix that ends with the last link and has a decisive step to come.

        By the visual model a step is taken by an action within the level of it (MASDA, section 4.2). By the rules it
        is taken by an action of its kind, in a situation that one of its rules covers.
        """
        worst = np.full(len(self._steps) + 1, np.inf)
        for link in links:
            starts = self._starts.get(link.action.setting if link.opens else "", False)
            before = np.where(self._first, np.where(starts, 0.0, np.inf), worst[:-1])
            worst[1:] = self._covered(link, before) if by_rules else np.maximum(before, self._distances(link))
        found = np.flatnonzero((worst[1:] <= 1) & self._open)
        rows = self._rows.take(found)
        rows["distance"] = worst[found + 1]
        return rows

    def poll(self, rows: NDArray, promise: Promise) -> tuple[Doubles, float, float]:
        """`votes.poll` for some matching prefixes."""
        ends = complex(*promise.origin), complex(*promise.destination)
        return poll(rows, self._calls.index(promise.kind), *ends, self._aimless, float(self._game.unit), TOLERANCE)

    def situation(self, link: Link) -> int:
        if self not in link.situations:
            link.situations[self] = self.rulebook.situation(self._game.facts(link.scene, link.action.side))
        return link.situations[self]

    def _prefix(self, play: Play, done: int) -> Prefix:
        keys = [index for index in range(done, len(play.steps)) if self._numbers[play.steps[index].usual_action]]
        begun = max([play.strong, *play.begun[done - 1 : done]])
        return Prefix(play, done, keys, max(play.strong - 1, 0.5) / (begun + 1))

    def _row(self, index: int, prefix: Prefix) -> tuple[object, ...]:
        play = prefix.play
        steps = [play.steps[key] for key in (prefix.keys * 2 or [0, 0])[:2]]
        kinds = [self._numbers[step.usual_action] for step in steps]
        origins, ends = [complex(*step.origin) for step in steps], [complex(*step.destination) for step in steps]
        return play.strong, prefix.rate, play.level, 0.0, index, len(prefix.keys), kinds, origins, ends

    def _distances(self, link: Link) -> Doubles:
        if self not in link.distances:
            action = link.action
            link.distances[self] = self._table.distances(action.role, action.name, action.origin) / self._levels
        return link.distances[self]

    def _covered(self, link: Link, before: Doubles) -> Doubles:
        situation, covered = self.situation(link), np.full(len(before), np.inf)
        for index in np.flatnonzero((before <= 1) & (self._kinds == self._numbers[link.action.name])).tolist():
            if self._steps[index].rules and self.rulebook.judge(self._steps[index], situation).fired:
                covered[index] = 0.0
        return covered
