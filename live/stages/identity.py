"""The stage that chooses among the loaded playbooks by how a side behaves."""

from collections.abc import Iterable

from ...models.action import Scene
from ...models.frame import PRESENT
from ...models.learned.profile import SECTION, UNKNOWN, Looks, Profile
from ...models.learned.resemblance import Resemblance
from ...models.message import SIDES, Message
from .board import Board, Stage

TAKE, DROP = 0.6, 0.4
"""The probabilities at which a playbook is taken up and given up."""
DRIFT = 0.1
"""A belief is said again when its top changes, or a probability has moved this far or past TAKE."""


class IdentityStage(Stage):
    """A side whose name has a playbook is that team. Any other is judged by its style, but is never its opponent."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._known = [playbook for playbook in board.library if SECTION in playbook.sections]
        if self._known:
            signature = board.game.signature()
            self._looks = Looks(signature)
            self._known = [book for book in self._known if book.sections[SECTION]["version"] == signature.version]
        profiles = [Profile(**playbook.sections[SECTION]) for playbook in self._known]
        self._resemblances = {side: Resemblance(profiles) for side in board.sides}
        self._beliefs = {side: {UNKNOWN: 1.0} for side in board.sides}
        self._said: dict[int, dict[str, float]] = {}

    def update(self, scene: Scene) -> Iterable[Message]:
        board = self._board
        if nameless := tuple(side for side in board.sides if self._known and not board.named[side]):
            for side, context, style in self._looks.update(scene, nameless):
                self._resemblances[side].add(context, style)
                self._beliefs[side] = self._weigh(side)
        messages = []
        for side in board.sides:
            named, said = board.named[side], self._said.get(side)
            belief = {named.team: 1.0, UNKNOWN: 0.0} if named else self._beliefs[side]
            if belief != said and (_differs(belief, said) if said else scene.frame.agents[side, :, PRESENT].any()):
                self._said[side], text = belief, f"Known by name as {named.team}" if named else _text(belief)
                messages.append({"type": "identity", "side": SIDES[side], "candidates": belief, "text": text})
        return messages

    def _weigh(self, side: int) -> dict[str, float]:
        board, weighed = self._board, zip(self._known, self._resemblances[side].probabilities().tolist(), strict=True)
        candidates = [(playbook, p) for playbook, p in weighed if playbook is not board.named[1 - side]]
        held = board.identified[side]
        board.identified[side] = next((book for book, p in candidates if p >= (DROP if book is held else TAKE)), None)
        belief = [(playbook.team, p) for playbook, p in candidates]
        belief.append((UNKNOWN, max(0.0, 1 - sum(p for _, p in candidates))))
        return {team: round(p, 3) for team, p in sorted(belief, key=lambda entry: -entry[1])}


def _differs(belief: dict[str, float], said: dict[str, float]) -> bool:
    pairs = [(p, said.get(team, 0)) for team, p in belief.items()]
    moved = any(abs(now - before) >= DRIFT or (now >= TAKE) != (before >= TAKE) for now, before in pairs)
    return moved or next(iter(belief)) != next(iter(said))


def _text(belief: dict[str, float]) -> str:
    team, probability = next(iter(belief.items()))
    return f"{'No playbook fits' if team == UNKNOWN else f'Plays like {team}'} ({probability:.0%})"
