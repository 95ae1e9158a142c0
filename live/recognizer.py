"""The live pipeline: frames in, messages out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from ..models.action import Action
from ..models.errors import InputError, PlaytellError
from ..models.frame import Frame, Time
from ..models.game import Game
from ..models.learned.learner import Learner
from ..models.message import SIDES, Envelope, Message
from ..models.playbook import Playbook
from .naming import named
from .prelude import Prelude
from .stages.board import Board, Stage
from .stages.order import STAGES

PERISHABLE = ("forecast", "routes")
"""The messages that are not worth sending late."""


class Recognizer:
    """Follows one match. It does no I/O, never looks ahead, and gives the same messages for the same frames.

    Parameters:
        game: what is played.
        playbooks: each is used for the side that has its team's name, or that plays like it.
        sides: the letters of the sides to watch.
        anonymous: hide the teams' names, so that identity must choose.
        model: match plays by their paths (`visual`), by their `rules`, or by `both`.
        threshold: how probable a call must be, in place of the default.
        learner: keeps what the match itself teaches.
        envelope: stamps the messages. Give one to count on from an earlier match.
        stages: the steps of recognition, in order.

    >>> from playtell.games.tracks import Tracks
    >>> recognizer = Recognizer(Tracks())
    >>> recognizer.update_rows(0, [("Red", "scout", 0, 0), ("Blue", 7, 90, 50)])[0]["teams"]
    ['Blue', 'Red']
    >>> recognizer.close()[-1]["state"]
    'ended'
    """

    def __init__(
        self,
        game: Game,
        playbooks: Sequence[Playbook] = (),
        *,
        sides: Iterable[str] = SIDES,
        anonymous: bool = False,
        model: str = "both",
        threshold: float | None = None,
        learner: Learner | None = None,
        envelope: Envelope | None = None,
        stages: Sequence[Callable[[Board], Stage]] = STAGES,
    ) -> None:
        for playbook in playbooks:
            if playbook.game != game.name:
                raise PlaytellError(f"the playbook of {playbook.team} is for {playbook.game}, not {game.name}")
        if threshold is not None and not 0 < threshold <= 1:
            raise PlaytellError(f"the threshold is a probability above 0 and at most 1, not {threshold}")
        prelude = Prelude(game, playbooks)
        game = prelude.fitted()
        self.envelope = envelope or Envelope()
        watched = tuple(sorted({SIDES.index(side) for side in sides}))
        self.board = Board(game, watched, playbooks, model, self.envelope, threshold)
        self.learner = learner
        self.teams = ("", "")
        self.score = (0, 0)
        self.dropped = 0
        """Frames that the caller knows it has lost, for `status` messages."""
        self._anonymous = anonymous
        self._read = cache(game.frame_reader)
        self._prelude = prelude if game.opening() else None
        self._last: Frame | None = None
        self._makers = stages
        self._build()

    def update(self, frame: Frame) -> list[Message]:
        """The messages that the next frame gives."""
        if self._anonymous:
            frame = replace(frame, teams=("", ""))
        self.envelope.frame += 1
        self.envelope.time = frame.time
        bodies = self._follow_teams(frame)
        self._last = frame
        if self._prelude is None:
            bodies += self._recognise(frame)
        elif game := self._prelude.update(frame):
            bodies += self._catch_up(game, self._prelude.frames)
        return self._stamped(bodies)

    def update_rows(self, time: Time, rows: Iterable[Sequence[Any]]) -> list[Message]:
        """For the game `tracks`: `update` with a (team, id, x, y) for each unit that is in sight at this time."""
        try:
            frame = self._read()({"type": "rows", "time": time, "rows": list(rows)})
        except ValueError as error:
            raise InputError(f"the rows at time {time}", str(error)) from error
        return self.update(frame)

    def _build(self) -> None:
        self._detector = self.board.game.detector()
        self._stages = [stage(self.board) for stage in self._makers]

    def _catch_up(self, game: Game, held: Sequence[Frame]) -> list[Message]:
        """Start again with the game as this match plays it. What the held frames give is said now."""
        self._prelude, self.board.game = None, game
        if self.learner:
            self.learner.restart(game)
        self._build()
        late = [body for frame in held[:-1] for body in self._recognise(frame) if body["type"] not in PERISHABLE]
        return late + self._recognise(held[-1])

    def _stamped(self, bodies: Iterable[Message]) -> list[Message]:
        ids = self._last.ids if self._last else None
        return [self.envelope.stamp(named(body, ids) if ids else body) for body in bodies]

    def _recognise(self, frame: Frame) -> list[Message]:
        board, scene = self.board, self._detector.update(frame)
        bodies = [action_body(board.game, action) for action in scene.settled if action.side in board.sides]
        if self.learner:
            self.learner.observe(scene)
        for stage in self._stages:
            bodies += stage.update(scene)
        return bodies

    def status(self, state: str) -> Message:
        """A `status` message as of the last frame."""
        return self.envelope.stamp(self._status(state))

    def close(self, state: str = "ended") -> list[Message]:
        """The messages that end the match, the last of them a `status`."""
        prelude = self._prelude
        bodies = self._catch_up(prelude.close(), prelude.frames) if prelude and prelude.frames else []
        bodies += [body for stage in self._stages for body in stage.close()]
        return [*self._stamped(bodies), self.status(state)]

    def _status(self, state: str) -> Message:
        teams, score = list(self.teams), list(self.score)
        return {"type": "status", "state": state, "dropped": self.dropped, "teams": teams, "score": score}

    def _follow_teams(self, frame: Frame) -> list[Message]:
        if self._last and (frame.teams, frame.score) == (self.teams, self.score):
            return []
        self.teams, self.score = frame.teams, frame.score
        self.envelope.match = self.envelope.match or "-vs-".join(team or "unknown" for team in frame.teams)
        for side, team in enumerate(frame.teams):
            self.board.named[side] = next((book for book in self.board.library if team in book.teams), None)
        return [self._status("live")]


def action_body(game: Game, action: Action) -> Message:
    return {
        "type": "action",
        "side": SIDES[action.side],
        "agent": action.agent,
        "role": action.role,
        "action": action.name,
        "start": action.start,
        "end": action.end,
        "target": action.target,
        "from": game.rounded(action.origin),
        "to": game.rounded(action.destination),
    }
