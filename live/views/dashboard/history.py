"""What the dashboard remembers of a match: its stream, in the lines and parts of a recording."""

import gzip
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ....models.frame import Frame
from ....models.game import Game
from ....models.message import Message
from ...streams import recording
from ..commentary import MAX_REMARKS, Commentary

PART_BYTES = 1 << 16
"""Lines are compressed in runs of about this size, which take about a millisecond."""
MAX_BYTES = 96 << 20
"""The most of one match that is kept, before compression: about five soccer matches' worth."""


class Part(NamedTuple):
    first_line: int
    first_frame: int
    size: int
    data: bytes


class History:
    """Lines are numbered from the start of the match. Each viewer keeps its own place, so none waits for another."""

    def __init__(self, game: Game, stream: str, number: int, offset: int = 0, max_bytes: int = MAX_BYTES) -> None:
        self.number = number
        """Counts the dashboard's matches."""
        self.key = f"{stream}-{number}"
        """Tells it from the matches of another run of playtell too."""
        self.offset = offset
        """How many frames the matches before it had."""
        self.story = Commentary(game)
        self.turns: deque[dict[str, Any]] = deque(maxlen=MAX_REMARKS)
        """Each change of the match's standing."""
        self.turn_count = 0
        self.ids: recording.Ids | None = None
        """The newest, which hold for the whole match since an agent keeps its row."""
        self.context: dict[str, Any] = {}
        self.lines = 0
        self._max_bytes = max_bytes
        self._parts: deque[Part] = deque()
        self._kept = 0
        self._tail: list[bytes] = []
        self._tail_bytes = 0
        self._tail_frame = 0

    def add(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        story = self.story
        if frame is None and all(m["type"] == "status" and m["state"] == story.state for m in messages):
            return  # A heartbeat that says nothing new must not push a finished match out.
        if self._tail_bytes >= PART_BYTES:
            self._seal()
        if frame and not story.frames:
            self.context = dict(frame.context)
        if frame and frame.ids and list(map(len, frame.ids)) != list(map(len, self.ids or ())):
            self.ids = list(frame.ids[0]), list(frame.ids[1])
        standing = story.standing
        story.add(frame, messages)
        if story.standing is not standing:
            turn = {"number": self.turn_count, "index": story.frames - 1, "result": story.result}
            self.turns.append(turn | story.standing._asdict())
            self.turn_count += 1
        self._tail.append(recording.entry_line(frame, messages))
        self._tail_bytes += len(self._tail[-1])
        self.lines += 1

    @property
    def start(self) -> tuple[int, int]:
        """The first line and the first frame that are still kept."""
        return self._parts[0][:2] if self._parts else (self.lines - len(self._tail), self._tail_frame)

    def read(self, line: int) -> tuple[bytes, int]:
        """Some lines from `line` on, which must still be kept, and the number of the next."""
        end = self.lines - len(self._tail)
        if line >= end:
            return b"".join(self._tail[line - end :]), self.lines
        for part in reversed(self._parts):
            if part.first_line <= line:
                break
            end = part.first_line
        return gzip.decompress(part.data).split(b"\n", line - part.first_line)[-1], end

    def recording(self, game: Game) -> Iterator[bytes]:
        """The parts of a recording of all that is kept now."""
        constants = [recording.context_line(self.context), *([recording.ids_line(self.ids)] if self.ids else [])]
        opening = recording.header(game.name, game.measures()) + recording.part(constants)
        return iter([opening, *(part.data for part in self._parts), recording.part(self._tail)])

    def _seal(self) -> None:
        first_line = self.lines - len(self._tail)
        self._parts.append(Part(first_line, self._tail_frame, self._tail_bytes, recording.part(self._tail)))
        self._kept += self._tail_bytes
        self._tail, self._tail_bytes, self._tail_frame = [], 0, self.story.frames
        while self._kept > self._max_bytes:
            self._kept -= self._parts.popleft().size
