"""Choosing the tactic by who the opponent is believed to be."""

from ....models.playbook import Playbook
from ..advice import Tactic
from .notices import Notice, tactic_notice

SECOND_LOOK = 1000
"""Frames for which a worker that has yet to know the opponent leaves the tactic of the worker before it."""


class Tactician:
    def __init__(self) -> None:
        self._frames = 0
        self._choice: Notice | None = None
        self._opponent: Playbook | None = None

    def update(self, opponent: Playbook | None) -> Notice | None:
        """The tactic, if it is another now. `opponent` is None for a stranger."""
        self._frames += 1
        if opponent is self._opponent and (self._choice or self._frames < SECOND_LOOK):
            return None
        self._opponent = opponent
        if opponent and opponent.tactic:
            self._choice = tactic_notice(Tactic(opponent.tactic.name, opponent.tactic.numbers), opponent.team)
        else:
            self._choice = tactic_notice(Tactic())
        return self._choice
