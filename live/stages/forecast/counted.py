"""Forecasts from counts."""

from collections import Counter, defaultdict
from itertools import pairwise

from ....models.action import Scene
from ....models.frame import PRESENT
from ....models.playbook import Playbook
from ....models.prediction.forecast import Forecast
from ..board import Board


class Counted:
    """For a game with no features of its own: what has followed the side's last action, in its playbook and here."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._stored = {id(playbook): _followers(playbook) for playbook in board.library}
        self._seen: list[dict[str, Counter[str]]] = [defaultdict(Counter), defaultdict(Counter)]
        self._settled = ["", ""]
        self._latest: list[tuple[str, int | None]] = [("", None), ("", None)]

    def observe(self, scene: Scene) -> None:
        for action in scene.settled:
            if not action.beside:
                for before in {"", self._settled[action.side]}:
                    self._seen[action.side][before][action.name] += 1
                self._settled[action.side] = action.name
        for action in (*scene.settled, *scene.underway):
            if not action.beside:
                hands_over = action.target and self._board.game.is_pass(action.name)
                self._latest[action.side] = action.name, action.target if hands_over else action.agent

    def forecast(self, scene: Scene, side: int) -> Forecast:
        (last, agent), seen = self._latest[side], self._seen[side]
        stored = self._stored.get(id(self._board.playbook(side)), {})
        counts = seen[last] + stored.get(last, Counter()) or seen[""] + stored.get("", Counter())
        agent = agent if agent and scene.frame.agents[side, agent - 1, PRESENT] else None
        return Forecast(agent, {name: round(count / counts.total(), 4) for name, count in counts.most_common()})


def _followers(playbook: Playbook) -> dict[str, Counter[str]]:
    """What followed each action. Under the empty name is what followed anything."""
    followers: dict[str, Counter[str]] = defaultdict(Counter)
    for record in playbook.matches:
        for before, after in pairwise(action.name for action in record.actions if not action.beside):
            followers[before][after] += 1
            followers[""][after] += 1
    return dict(followers)
