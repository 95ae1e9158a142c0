"""A match's first frames, held until its game's measures are settled."""

from collections.abc import Sequence

from ..models.frame import Frame
from ..models.game import Game, Opening, as_played
from ..models.playbook import Playbook

PATIENCE = 64
"""Frames for which the teams' names are awaited, when they decide whose playbook gives the measures."""


class Prelude:
    """The measures are those of the playbook of a team that plays, or else of the first playbook, if there is one."""

    def __init__(self, game: Game, playbooks: Sequence[Playbook]) -> None:
        self._game, self._playbooks = game, playbooks
        self._opening: Opening | None = None
        self.frames: list[Frame] = []

    def update(self, frame: Frame) -> Game | None:
        """The game as this match plays it, once that is known."""
        self.frames.append(frame)
        if self._opening:
            return self._opening.update(frame)
        if len(self._playbooks) > 1 and not all(frame.teams) and len(self.frames) < PATIENCE:
            return None
        game = self.fitted()
        self._opening = opening = game.opening()
        return next(filter(None, map(opening.update, self.frames)), None) if opening else game

    def close(self) -> Game:
        return as_played(self.fitted(), self.frames)

    def fitted(self) -> Game:
        teams = self.frames[-1].teams if self.frames else ()
        playing = [playbook for playbook in self._playbooks if set(teams).intersection(playbook.teams)]
        return self._game.fitted(next((playbook.context for playbook in (*playing, *self._playbooks)), {}))
