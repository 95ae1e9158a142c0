"""Which plays the latest actions of a chain are the beginning of. Positions are in the team's own view."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...models.action import Action, Scene
from ...models.distance import Doubles, Metric, StepTable
from ...models.game import Game
from ...models.macroaction import Play, Step
from ...models.playbook import Playbook
from ...models.rule import Rulebook

SHORTEST = 3
HIGHEST_LEVEL = 15.0
"""A shorter or vaguer play says too little to be announced."""


class Prefix(NamedTuple):
    """The first `done` steps of a play, with a decisive step still to come."""

    play: Play
    done: int
    key: Step
    """The next decisive step."""
    kind: str
    """What that step promises (`Game.call_kind`)."""
    ahead: int
    """How many steps come between."""
    keys: int
    """How many decisive steps remain."""
    rate: float
    """How often it is expected to go on to its end. One occurrence is left out, as the one that got it chosen."""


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
    """A playbook's plays, laid out step after step for matching them all at once."""

    def __init__(self, game: Game, playbook: Playbook) -> None:
        self.playbook = playbook
        self._game = game
        plays = [play for play in playbook.plays if len(play.steps) >= SHORTEST and play.level <= HIGHEST_LEVEL]
        self.longest = max((len(play.steps) for play in plays), default=1)
        self._steps = [step for play in plays for step in play.steps]
        self._prefixes = [prefix for play in plays for prefix in _prefixes(game, play)]
        self._levels = np.array([play.level for play in plays for _ in play.steps])
        self._kinds = [game.call_kind(step.usual_action) for step in self._steps]
        self._open = np.array([prefix is not None for prefix in self._prefixes], bool)
        self._first = np.array([index == 0 for play in plays for index in range(len(play.steps))], bool)
        settings = np.array([play.setting for play in plays for _ in play.steps], str)
        self._starts = {setting: self._first & (settings == setting) for setting in {"", *settings.tolist()}}
        metric = Metric.of(game, playbook)
        self._table = StepTable(metric, self._steps)
        self.rulebook = Rulebook(metric.taxonomies, self._steps)

    def match(self, links: Sequence[Link], by_rules: bool = False) -> list[tuple[Prefix, float]]:
        """The prefixes that end with the last link, each with its worst step's distance as a share of the level.

        By the visual model a step is taken by an action within the level of it (MASDA, section 4.2). By the rules it
        is taken by an action of its kind, in a situation that one of its rules covers.
        """
        worst = np.full(len(self._steps), np.inf)
        for link in links:
            before = np.roll(worst, 1)
            before[self._first] = np.inf
            if (starts := self._starts.get(link.action.setting if link.opens else "")) is not None:
                before[starts] = 0.0
            worst = self._covered(link, before) if by_rules else np.maximum(before, self._distances(link))
        found = np.flatnonzero((worst <= 1) & self._open)
        pairs = zip(found.tolist(), worst[found].tolist(), strict=True)
        return [(prefix, distance) for index, distance in pairs if (prefix := self._prefixes[index])]

    def situation(self, link: Link) -> int:
        if self not in link.situations:
            link.situations[self] = self.rulebook.situation(self._game.facts(link.scene, link.action.side))
        return link.situations[self]

    def _distances(self, link: Link) -> Doubles:
        if self not in link.distances:
            action = link.action
            link.distances[self] = self._table.distances(action.role, action.name, action.origin) / self._levels
        return link.distances[self]

    def _covered(self, link: Link, before: Doubles) -> Doubles:
        situation, kind = self.situation(link), self._game.call_kind(link.action.name)
        covered = np.full(len(before), np.inf)
        for index in np.flatnonzero(before <= 1).tolist():
            if self._kinds[index] == kind and self.rulebook.judge(self._steps[index], situation).fired:
                covered[index] = 0.0
        return covered


def _prefixes(game: Game, play: Play) -> list[Prefix | None]:
    """For each step, the prefix that ends with it, if anything decisive is left."""
    kinds = [game.call_kind(step.usual_action) for step in play.steps]
    prefixes: list[Prefix | None] = []
    for done in range(1, len(kinds) + 1):
        keys = [index for index in range(done, len(kinds)) if kinds[index]]
        rate = max(play.strong - 1, 0.5) / (max([play.strong, *play.begun[done - 1 : done]]) + 1)
        prefixes.append(
            Prefix(play, done, play.steps[keys[0]], kinds[keys[0]], keys[0] - done, len(keys), rate) if keys else None
        )
    return prefixes
