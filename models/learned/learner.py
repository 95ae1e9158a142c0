"""Learning about a side during its match."""

from typing import Protocol

from ..action import Scene
from ..playbook import Playbook


class Learner(Protocol):
    def observe(self, scene: Scene) -> None:
        """Called on every frame, so it must never take long."""

    def playbook(self, side: int) -> Playbook | None:
        """What has been learned so far, at once. It is a new object whenever it has changed."""
