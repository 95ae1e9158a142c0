"""The live pipeline: frames in, messages out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..models.action import Action
from ..models.errors import PlaytellError
from ..models.frame import Frame
from ..models.game import Game
from ..models.learned.learner import Learner
from ..models.message import SIDES, Envelope, Message, position
from ..models.playbook import Playbook
from .stages.board import Board, Stage
from .stages.order import STAGES


class Recognizer:
    """Follows one match. It does no I/O, never looks ahead, and gives the same messages for the same frames.

    >>> recognizer = Recognizer(game, [Playbook.load("helios.playbook")])
    >>> for frame in game.read("match.rcg").frames():
    ...     for message in recognizer.update(frame):
    ...         print(message)
    """

    def __init__(
        self,
        game: Game,
        playbooks: Sequence[Playbook] = (),
        *,
        sides: Iterable[str] = SIDES,
        anonymous: bool = False,
        model: str = "both",
        learner: Learner | None = None,
        envelope: Envelope | None = None,
        stages: Sequence[Callable[[Board], Stage]] = STAGES,
    ) -> None:
        """`sides` are the letters of the sides to watch. `anonymous` hides the names, so identity must choose."""
        for playbook in playbooks:
            if playbook.game != game.name:
                raise PlaytellError(f"the playbook of {playbook.team} is for {playbook.game}, not {game.name}")
        self.envelope = envelope or Envelope()
        self.board = Board(game, tuple(sorted({SIDES.index(side) for side in sides})), playbooks, model, self.envelope)
        self.learner = learner
        self.teams = ("", "")
        self.score = (0, 0)
        self.dropped = 0
        """Frames that the caller knows it has lost, for `status` messages."""
        self._anonymous = anonymous
        self._detector = game.detector()
        self._stages = [stage(self.board) for stage in stages]
        self._started = False

    def update(self, frame: Frame) -> list[Message]:
        if self._anonymous:
            frame = replace(frame, teams=("", ""))
        board, envelope = self.board, self.envelope
        envelope.frame += 1
        envelope.time = frame.time
        bodies = self._follow_teams(frame)
        scene = self._detector.update(frame)
        bodies += [action_body(action) for action in scene.settled if action.side in board.sides]
        if self.learner:
            self.learner.observe(scene)
            for side in board.sides:
                if not (board.named[side] or board.identified[side]):
                    board.learned[side] = self.learner.playbook(side)
        for stage in self._stages:
            bodies += stage.update(scene)
        return [envelope.stamp(body) for body in bodies]

    def status(self, state: str) -> Message:
        """A `status` message as of the last frame."""
        return self.envelope.stamp(self._status(state))

    def close(self, state: str = "ended") -> list[Message]:
        """The messages that end the match, the last of them a `status`."""
        closing = [self.envelope.stamp(body) for stage in self._stages for body in stage.close()]
        return [*closing, self.status(state)]

    def _status(self, state: str) -> Message:
        teams, score = list(self.teams), list(self.score)
        return {"type": "status", "state": state, "dropped": self.dropped, "teams": teams, "score": score}

    def _follow_teams(self, frame: Frame) -> list[Message]:
        if self._started and (frame.teams, frame.score) == (self.teams, self.score):
            return []
        self._started, self.teams, self.score = True, frame.teams, frame.score
        self.envelope.match = self.envelope.match or "-vs-".join(team or "unknown" for team in frame.teams)
        for side, team in enumerate(frame.teams):
            self.board.named[side] = next((book for book in self.board.library if team in book.teams), None)
        return [self._status("live")]


def action_body(action: Action) -> Message:
    return {
        "type": "action",
        "side": SIDES[action.side],
        "agent": action.agent,
        "role": action.role,
        "action": action.name,
        "start": action.start,
        "end": action.end,
        "target": action.target,
        "from": position(action.origin),
        "to": position(action.destination),
    }
