"""The stage that chooses among the loaded playbooks by how a side behaves."""

import math
from collections.abc import Iterable

import numpy as np

from ...models.action import Scene
from ...models.learned.distance import Doubles
from ...models.learned.profile import SECTION, UNKNOWN, Looks, Profile
from ...models.message import SIDES, Message
from .board import Board, Stage

FAR = 1.7
"""A side that is this many times further from a profile than the team's own matches are is another team."""
PATIENCE = 8
"""The first looks vary so much that FAR is doubled at this many."""
SOFTNESS = 0.12
SHARPNESS = 30.0
"""How many independent values a style amounts to."""
TAKE, DROP = 0.6, 0.4
"""The probabilities at which a playbook is taken up and given up."""
DRIFT = 0.1


class IdentityStage(Stage):
    """A side whose name has a playbook is that team. Any other is judged by its style."""

    def __init__(self, board: Board) -> None:
        self._board = board
        signature = board.game.signature()
        self._looks = Looks(signature)
        self._known = [
            (playbook, Profile(**section))
            for playbook in board.library
            if (section := playbook.sections.get(SECTION)) and section["version"] == signature.version
        ]
        self._sums: dict[int, tuple[Doubles, Doubles, int]] = {}
        self._beliefs = {side: {UNKNOWN: 1.0} for side in board.sides}
        self._said: dict[int, dict[str, float]] = {}

    def update(self, scene: Scene) -> Iterable[Message]:
        board = self._board
        if nameless := tuple(side for side in board.sides if self._known and not board.named[side]):
            for side, context, style in self._looks.update(scene, nameless):
                self._beliefs[side] = self._weigh(side, context, style)
        messages = []
        for side in board.sides:
            named, said = board.named[side], self._said.get(side)
            belief = {named.team: 1.0, UNKNOWN: 0.0} if named else self._beliefs[side]
            if said is None or (belief != said and _differs(belief, said)):
                self._said[side] = belief
                messages.append({"type": "identity", "side": SIDES[side], "candidates": belief, "text": _text(belief)})
        return messages

    def _weigh(self, side: int, context: Doubles, style: Doubles) -> dict[str, float]:
        contexts, styles, looks = self._sums.get(side, (0.0, 0.0, 0))
        self._sums[side] = contexts, styles, looks = contexts + context, styles + style, looks + 1
        fits, excess = np.array(
            [profile.judge(contexts / looks, styles / looks, looks) for _, profile in self._known]
        ).T
        shares = np.exp((fits - fits.max()) * SHARPNESS * looks / (looks + PATIENCE))
        near = 0.5 + 0.5 * np.tanh((math.log(FAR * (1 + PATIENCE / looks)) - excess) / (2 * SOFTNESS))
        odds = (shares / shares.sum() * near).tolist()
        held = self._board.identified[side]
        taken = (book for (book, _), p in zip(self._known, odds, strict=True) if p >= (DROP if book is held else TAKE))
        self._board.identified[side] = next(taken, None)
        belief = [(playbook.team, p) for (playbook, _), p in zip(self._known, odds, strict=True)]
        belief.append((UNKNOWN, max(0.0, 1 - sum(odds))))
        return {team: round(p, 3) for team, p in sorted(belief, key=lambda entry: -entry[1])}


def _differs(belief: dict[str, float], said: dict[str, float]) -> bool:
    return next(iter(belief)) != next(iter(said)) or any(
        abs(p - said.get(team, 0)) >= DRIFT for team, p in belief.items()
    )


def _text(belief: dict[str, float]) -> str:
    team, probability = next(iter(belief.items()))
    return f"{'No playbook fits' if team == UNKNOWN else f'Plays like {team}'} ({probability:.0%})"
