"""The open chains of the watched sides, and what each side has done before. Points are in its own view."""

from collections import deque
from dataclasses import dataclass, field

from ....models.action import Action, Scene
from ....models.game import own_view
from ....models.prediction.forecast import Forecast
from ..board import Board
from .precedents import MOST, Precedents, Rows, with_set_up

LINKS = 500
"""A chain that goes on for longer keeps only its latest links."""
RECENT = 10
"""The frames over which it counts whether the forecast has kept to one opinion."""


@dataclass(slots=True)
class Chain:
    side: int
    settled: list[Action] = field(default_factory=list)
    underway: Action | None = None
    """As the detector gave it, in the source's coordinates."""
    matched: tuple[Precedents, Rows] | None = None
    """The paths that are like it. None whenever it has taken a step since they were looked for."""
    forecasts: deque[Forecast] = field(default_factory=lambda: deque(maxlen=RECENT))
    """One for each of its latest frames, in a game whose forecasts have prospects."""


class Chains:
    def __init__(self, board: Board) -> None:
        self.open: dict[int, Chain] = {}
        self._board, self._game = board, board.game
        self._stored = {id(book): Precedents(board.game, book) for book in (None, *board.library)}
        self._closed: tuple[list[list[Action]], list[list[Action]]] = [], []
        self._known: dict[int, tuple[int, int, Precedents]] = {}
        """For each side: its playbook's id, how many of its closed chains are in its precedents, and those."""

    def update(self, scene: Scene) -> None:
        chains, game = self.open, self._game
        for action in scene.settled:
            if not action.beside and action.side in self._board.sides:
                chain = chains.get(action.chain) or chains.setdefault(action.chain, Chain(action.side))
                chain.settled, chain.matched = [*chain.settled[-LINKS:], own_view(game, action)], None
        if chains.keys() != scene.chains.keys():
            self._open_and_close(scene)
        underway = {action.chain: action for action in scene.underway if not action.beside}
        for number, chain in chains.items():
            before, now = chain.underway, underway.get(number)
            chain.underway = now
            if (before and (before.name, before.origin)) != (now and (now.name, now.origin)):
                chain.matched = None
            if (forecast := self._board.forecasts[chain.side]) and forecast.prospects:
                chain.forecasts.append(forecast)

    def links(self, chain: Chain) -> list[Action]:
        """Those that are settled, then the one under way."""
        links = [*chain.settled, own_view(self._game, chain.underway)] if chain.underway else chain.settled
        return links and with_set_up(self._game, links)

    def match(self, chain: Chain, links: list[Action]) -> tuple[Precedents, Rows]:
        chain.matched = chain.matched or (precedents := self._precedents(chain.side), precedents.like(links))
        return chain.matched

    def _open_and_close(self, scene: Scene) -> None:
        for number in [number for number in self.open if number not in scene.chains]:
            if (chain := self.open.pop(number)).settled and len(self._closed[chain.side]) < MOST:
                self._closed[chain.side].append(with_set_up(self._game, chain.settled))
        for number, side in scene.chains.items():
            if side in self._board.sides and number not in self.open:
                self.open[number] = Chain(side)

    def _precedents(self, side: int) -> Precedents:
        book, closed = id(self._board.playbook(side)), self._closed[side]
        known = self._known.get(side)
        _, count, precedents = known if known and known[0] == book else (book, 0, self._stored[book])
        precedents = precedents.plus(closed[count:]) if count < len(closed) else precedents
        self._known[side] = book, len(closed), precedents
        return precedents
