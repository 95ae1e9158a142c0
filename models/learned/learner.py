"""Learning about a side during its match."""

from typing import Protocol

from ..action import Scene
from ..game import Game


class Learner(Protocol):
    def observe(self, scene: Scene) -> None:
        """Called on every frame, so it must never take long."""

    def restart(self, game: Game) -> None:
        """Forget all. The match is played again from its first frame, with the game as it has been measured."""
