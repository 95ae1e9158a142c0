"""The latest actions of each open chain, with the prefixes that they match."""

from collections import deque

from numpy.typing import NDArray

from ....models.action import Action, Scene
from ....models.game import Game, own_view
from .prefixes import Link, Repertoire

LINKS = 8
"""More than any play's prefix has."""
SCENES = 300
"""How far back the scene at an action's start is kept."""


class Chain:
    def __init__(self, side: int) -> None:
        self.side = side
        self.settled: deque[Link] = deque(maxlen=LINKS)
        self.underway: Link | None = None
        self._matched: tuple[Repertoire, NDArray] | None = None

    @property
    def links(self) -> list[Link]:
        return [*self.settled, self.underway] if self.underway else list(self.settled)

    def settle(self, link: Link) -> None:
        self.settled.append(link)
        self._matched = None

    def show(self, link: Link | None) -> None:
        """Set the action under way. While it stays the same action, only the guess of how it ends is taken."""
        if link and self.underway and _identity(link.action) == _identity(self.underway.action):
            self.underway.action = link.action
        elif link or self.underway:
            self.underway, self._matched = link, None

    def prefixes(self, repertoire: Repertoire, by_rules: bool) -> NDArray:
        if self._matched is None or self._matched[0] is not repertoire:
            self._matched = repertoire, repertoire.match(self.links[-repertoire.longest :], by_rules)
        return self._matched[1]


class Chains:
    """Follows the chains of the watched sides. Their actions are in their own view."""

    def __init__(self, game: Game, sides: tuple[int, ...]) -> None:
        self.open: dict[int, Chain] = {}
        self._game = game
        self._sides = sides
        self._scenes: deque[Scene] = deque(maxlen=SCENES)

    def update(self, scene: Scene) -> None:
        self._scenes.append(scene)
        self.open = {
            number: self.open.get(number) or Chain(side) for number, side in scene.chains.items() if side in self._sides
        }
        for action in scene.settled:
            if not action.beside and (chain := self.open.get(action.chain)):
                chain.settle(self._link(chain, action))
        underway = {action.chain: action for action in scene.underway if not action.beside}
        for number, chain in self.open.items():
            chain.show(self._link(chain, underway[number]) if number in underway else None)

    def _link(self, chain: Chain, action: Action) -> Link:
        start = self._scenes[min(max(action.index - self._scenes[0].index, 0), len(self._scenes) - 1)]
        return Link(own_view(self._game, action), start, not chain.settled)


def _identity(action: Action) -> tuple[object, ...]:
    return action.agent, action.role, action.name, action.origin
