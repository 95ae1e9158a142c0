"""The stage that tells the others which frames are samples."""

from collections.abc import Iterable

from ...models.action import Scene
from ...models.message import Message
from .board import Board, Stage


class SampleStage(Stage):
    """The first frame of play is a sample, and so is each `Grouping.every`-th after it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._played = 0

    def update(self, scene: Scene) -> Iterable[Message]:
        self._board.sampled = scene.playing and self._played % self._board.game.grouping.every == 0
        self._played += scene.playing
        return ()
