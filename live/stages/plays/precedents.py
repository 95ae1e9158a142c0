"""What a side did next whenever a chain of its went as this one has. Points are in its own view."""

from collections.abc import Iterable, Sequence
from copy import copy

import numpy as np
from numpy.typing import NDArray

from ....models.action import Action
from ....models.game import Game
from ....models.learned.distance import Metric
from ....models.learned.play import HIGHEST_LEVEL, Play
from ....models.playbook import Playbook
from ....models.prediction.call import TOLERANCE, Leg
from ....models.prediction.chains import links_by_chain

Rows = NDArray[np.int64]

PREFIX = 2
"""How many of a chain's latest actions must match."""
MOST = 20_000
"""Only so many of a side's latest actions are kept, which bounds the time that matching takes."""
LIVE = -1
"""The number of the match that is under way."""
MATCH, BEFORE, AHEAD, ROLE, NAME, KIND, AGENT, TARGET, SETTING = range(9)
"""What is known of each action: its match, how many links come before it in its chain, how far on the next decisive
one is (0 for none), its columns in the metric, its kind of call, its agent and target, and the restart that it waits
for."""


def with_set_up(game: Game, links: Sequence[Action]) -> list[Action]:
    """A chain's links. If it began with a restart, the wait for that comes first."""
    first = links[0]
    if not (game.set_up and first.setting) or first.name == game.set_up:
        return list(links)
    return [first._replace(name=game.set_up, destination=first.origin, target=None, index=first.index - 1), *links]


class Precedents:
    """The real paths of a playbook's action graph, and then those of the present match. A row is one action.

    A path is like a chain if each of its latest actions is within `HIGHEST_LEVEL` of the chain's, by MASDA's Eq. 1.
    """

    def __init__(self, game: Game, playbook: Playbook | None = None) -> None:
        self.game = game
        self.actions: list[Action] = []
        self.steps: list[tuple[Play, int] | None] = []
        """For each action, the best play that it is a step of, and which step."""
        self._metric = Metric.of(game, playbook) if playbook else Metric(game)
        self._numbers = {"": 0}
        self._codes, self._places = np.zeros((SETTING + 1, 0), np.int64), np.zeros((2, 0), complex)
        chains: list[tuple[int, list[Action]]] = []
        room = MOST
        for match, record in reversed(list(enumerate(playbook.matches if playbook else ()))):
            if room > 0:
                chains[:0] = [(match, with_set_up(game, links)) for links in links_by_chain(record.actions)]
                room -= sum(not action.beside for action in record.actions)
        self._add(chains)
        self._mark(playbook.plays if playbook else ())

    def plus(self, chains: Iterable[list[Action]]) -> Precedents:
        """A copy that also has these chains of the present match."""
        grown = copy(self)
        grown._add([(LIVE, links) for links in chains])
        return grown

    def like(self, links: Sequence[Action], without: int | None = None) -> Rows:
        """The last action of each path that is like the end of this chain, but for those of one match."""
        rows = np.flatnonzero(self._is_near(links[-1], slice(None)))
        for back in range(1, min(PREFIX, len(links))):
            rows = rows[self._codes[BEFORE, rows] >= back]
            rows = rows[self._is_near(links[-1 - back], rows - back)]
        return rows if without is None else rows[self._codes[MATCH, rows] != without]

    def sequels(self, rows: Rows) -> Rows:
        """The next decisive action after each of these that has one."""
        ahead = self._codes[AHEAD, rows]
        return (rows + ahead)[ahead > 0]

    def starting(self, rows: Rows, leg: Leg) -> Rows:
        """Those that start near enough to where the leg does."""
        return rows[np.abs(self._places[0, rows] - complex(*leg.origin)) <= TOLERANCE * self.game.unit]

    def keeping(self, rows: Rows, leg: Leg) -> Rows:
        """Those that would have kept the leg: `Leg.is_kept_by` for many at once."""
        kind, rows = self.game.call_kind(leg.action), self.starting(rows, leg)
        kept = self._codes[KIND, rows] == self._number(kind)
        for column, agent in ((AGENT, leg.agent), (TARGET, leg.target)):
            if agent is not None:
                kept &= self._codes[column, rows] == agent
        if kind not in self.game.aimless:
            kept &= np.abs(self._places[1, rows] - complex(*leg.destination)) <= TOLERANCE * self.game.unit
        return rows[kept]

    def matches(self, rows: Rows) -> Rows:
        return self._codes[MATCH, rows]

    def centre(self, rows: Rows) -> list[tuple[float, float]]:
        """The mean origin and the mean destination."""
        return [(place.real, place.imag) for place in self._places[:, rows].mean(axis=1).tolist()]

    def _is_near(self, action: Action, rows: Rows | slice) -> NDArray[np.bool_]:
        codes, costs = self._codes, self._metric.costs(action.role, action.name)
        apart = np.abs(self._places[0, rows] - complex(*action.origin)) * self._metric.scale
        near = apart + costs[codes[ROLE, rows]] + costs[codes[NAME, rows]] <= HIGHEST_LEVEL
        return near & (codes[SETTING, rows] == self._setting(action))

    def _number(self, word: str) -> int:
        return self._numbers.setdefault(word, len(self._numbers))

    def _setting(self, action: Action) -> int:
        return self._number(action.setting) if action.name == self.game.set_up else 0

    def _add(self, chains: Sequence[tuple[int, list[Action]]]) -> None:
        roles, names = self._metric.role_column, self._metric.action_column
        actions = [action for _, links in chains for action in links]
        kinds = {name: self._number(self.game.call_kind(name)) for name in {action.name for action in actions}}
        codes = []
        for match, links in chains:
            decisive = [place for place, action in enumerate(links) if kinds[action.name]]
            for place, action in enumerate(links):
                if decisive and decisive[0] == place:
                    del decisive[0]
                what = roles[action.role], names[action.name], kinds[action.name], action.agent, action.target or 0
                codes.append((match, place, decisive[0] - place if decisive else 0, *what, self._setting(action)))
        places = [(complex(*action.origin), complex(*action.destination)) for action in actions]
        self.actions, self.steps = (self.actions + actions)[-MOST:], (self.steps + [None] * len(actions))[-MOST:]
        self._codes = np.hstack([self._codes, np.array(codes, np.int64).reshape(-1, SETTING + 1).T])[:, -MOST:]
        self._places = np.hstack([self._places, np.array(places, complex).reshape(-1, 2).T])[:, -MOST:]
        self._codes[BEFORE, :PREFIX] = np.minimum(self._codes[BEFORE, :PREFIX], np.arange(PREFIX)[: len(self.actions)])
        self.decisive: Rows = np.flatnonzero(self._codes[KIND])

    def _mark(self, plays: Sequence[Play]) -> None:
        begun: dict[tuple[int, float], list[int]] = {}
        for row, (match, action) in enumerate(zip(self._codes[MATCH].tolist(), self.actions, strict=True)):
            if action.name != self.game.set_up:
                begun.setdefault((match, action.start), []).append(row)
        for play in reversed([play for play in plays if play.level <= HIGHEST_LEVEL]):
            length = len(play.steps)
            for run in play.occurrences:
                for row in begun.get((run.match, run.start), ()):
                    if [action.end for action in self.actions[row + length - 1 : row + length]] == [run.end]:
                        self.steps[row : row + length] = [(play, step) for step in range(length)]
