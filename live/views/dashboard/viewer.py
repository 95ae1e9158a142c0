"""One viewer's place in a match, and what it has been told."""

from typing import Any

from ....drawing.canvas import Canvas
from ....models.game import Game
from ....models.scenery import Scenery
from ...streams.recording import json_line
from .history import History


class Viewer:
    """It gets JSON lines: a recording's entries, and between them `match`, `view`, `ids`, `story` and `pulse`."""

    def __init__(self, game: Game) -> None:
        self.line = 0
        self.opened = False
        """Whether the last `read` began a match anew."""
        self._game = game
        self._shown: tuple[str, bool] | None = None
        self._revision = self._turns = 0
        self._scenery: Scenery | None = None
        self._ids: object = None

    def read(self, history: History) -> bytes:
        """The next lines, after whatever is needed to show them."""
        story, lines = history.story, list[dict[str, Any]]()
        self.opened = self._shown != (history.key, story.frames > 0) or self.line < history.start[0]
        if self.opened:
            self._shown, self.line = (history.key, story.frames > 0), history.start[0]
            self._revision, self._turns, self._scenery, self._ids = -1, 0, None, None
            lines.append({"match": self._opening(history)})
        if story.scenery is not self._scenery:
            self._scenery = story.scenery
            lines.append({"view": {"bounds": story.scenery.bounds, "scenery": Canvas(story.scenery).svg()}})
        if history.ids != self._ids:
            self._ids = history.ids
            lines.append({"ids": history.ids})
        if (self._revision, self._turns) != (story.revision, history.turn_count):
            remarks = [remark for remark in story.remarks if remark.revision > self._revision]
            turns = [turn for turn in history.turns if turn["number"] >= self._turns]
            self._revision, self._turns = story.revision, history.turn_count
            lines.append({"story": {"remarks": remarks, "tally": story.tally, "turns": turns}})
        entries, self.line = history.read(self.line)
        return b"".join(map(json_line, lines)) + entries

    @staticmethod
    def pulse(pulse: dict[str, Any]) -> bytes:
        return json_line({"pulse": pulse})

    def _opening(self, history: History) -> dict[str, Any]:
        game, display = self._game, history.story.display
        concepts = [*game.taxonomies.actions.parent, *game.taxonomies.roles.parent]
        weights = game.grouping.weights
        return {
            "key": history.key,
            "first": history.start[1],
            "tick": game.tick,
            "columns": game.columns,
            "unit": game.unit,
            "clashes": [name for name, weight in weights.items() if weight == max(weights.values())],
            "point": display.point,
            "clock": display.clock,
            "words": {concept: game.word(concept) for concept in concepts},
        }
