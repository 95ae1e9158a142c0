"""What the live commands recognise with, and what they keep of it afterwards."""

import itertools
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...live.recognizer import Recognizer
from ...live.stages.board import Board, Stage
from ...live.stages.order import STAGES
from ...models.errors import InputError
from ...models.game import Game
from ...models.message import SIDES, Envelope
from ...models.playbook import Playbook
from ...offline.learning import MatchLearner
from ..shell.console import say


@dataclass(frozen=True)
class RecognizerFactory:
    game: Game
    playbooks: Sequence[Playbook] = ()
    sides: str = "lr"
    anonymous: bool = False
    save_learned: str | Path | None = None
    """A folder for the playbooks of the watched sides that had none."""
    model: str = "both"
    threshold: float | None = None

    def recognizer(
        self, envelope: Envelope | None = None, stages: Sequence[Callable[[Board], Stage]] = STAGES
    ) -> Recognizer:
        if self.save_learned:
            try:
                Path(self.save_learned).mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=self.save_learned).close()
            except OSError as error:
                raise InputError(self.save_learned, f"cannot hold the learned playbooks: {error.strerror}") from error
        return Recognizer(
            self.game,
            self.playbooks,
            sides=self.sides,
            anonymous=self.anonymous,
            model=self.model,
            threshold=self.threshold,
            learner=MatchLearner(self.game, keep_scenes=bool(self.save_learned)),
            envelope=envelope,
            stages=stages,
        )

    def finish(self, recognizer: Recognizer) -> None:
        """Called when a recognizer's match is over."""
        board, learner = recognizer.board, recognizer.learner
        if not (self.save_learned and isinstance(learner, MatchLearner)):
            return
        for side in board.sides:
            if not board.named[side] and learner.has_seen(side):
                team = recognizer.teams[side] or f"{recognizer.envelope.match}-{SIDES[side]}"
                path = _new_file(Path(self.save_learned), team)
                learner.whole_playbook(side, team).save(path)
                say(f"Saved what was learned about {team} as {path}")


def _new_file(folder: Path, team: str) -> Path:
    stem = re.sub(r"[^\w-]", "_", team)[:60]
    paths = (folder / f"{stem}{f'-{count}' if count > 1 else ''}.playbook" for count in itertools.count(1))
    return next(path for path in paths if not path.exists())
