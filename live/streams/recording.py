"""Recordings: a stream's frames and messages, saved to be replayed as they were.

A recording is JSON lines in a series of gzip members, so whatever was written before a crash can be read.
The first line names the format and the game. Each other line is one call of `Sink.send`, or the context or
the ids of the frames that follow.
"""

import gzip
import threading
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import tee
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import msgspec
import numpy as np

from ...models.errors import InputError
from ...models.frame import Event, Frame, Id
from ...models.game import Game
from ...models.message import Message
from ...models.runtime.registry import load_game
from .playback import Playback
from .sink import Sink

MAGIC = b'{"format":"playtell recording"'
FORMAT = 1
MAX_LINE = 32 << 20
FLUSH_EVERY = 1.0
"""Seconds. A crash loses no more than this."""
FLOAT = "<f4"

Ids = tuple[Sequence[Id], Sequence[Id]]
Entry = tuple[Frame | None, Sequence[Message]]


class _Header(msgspec.Struct):
    version: int
    game: str
    measures: dict[str, Any] = {}


class _Frame(msgspec.Struct, omit_defaults=True):
    time: int | float
    mode: str
    teams: tuple[str, str]
    score: tuple[int, int]
    rows: Annotated[int, msgspec.Meta(gt=0)]
    agents: bytes
    objects: bytes
    events: Sequence[Event] = ()


class _Entry(msgspec.Struct, omit_defaults=True):
    frame: _Frame | None = None
    messages: Sequence[Message] | None = None
    context: dict[str, Any] | None = None
    ids: Ids | None = None


class _Envelope(msgspec.Struct):
    type: str
    seq: int
    match: str
    frame: int
    time: int | float


_ENCODER = msgspec.json.Encoder(enc_hook=lambda value: value.tolist())
_DECODER = msgspec.json.Decoder(_Entry)


def json_line(value: object) -> bytes:
    return _ENCODER.encode(value) + b"\n"


def entry_line(frame: Frame | None, messages: Sequence[Message]) -> bytes:
    if frame is None:
        return json_line(_Entry(None, messages))
    stored = _Frame(
        frame.time,
        frame.mode,
        frame.teams,
        frame.score,
        frame.agents.shape[1],
        np.asarray(frame.agents, FLOAT).tobytes(),
        np.asarray(frame.objects, FLOAT).tobytes(),
        frame.events or (),
    )
    return json_line(_Entry(stored, messages))


def context_line(context: Mapping[str, Any]) -> bytes:
    return json_line(_Entry(context=dict(context)))


def ids_line(ids: Ids) -> bytes:
    return json_line(_Entry(ids=ids))


def part(lines: Iterable[bytes]) -> bytes:
    return gzip.compress(b"".join(lines), 3, mtime=0)


def header(game: str, measures: Mapping[str, Any] | None = None) -> bytes:
    """The part with which a recording begins. `measures` are those of the game that recognition started from."""
    return part(
        [json_line({"format": "playtell recording", "version": FORMAT, "game": game, "measures": measures or {}})]
    )


def is_recording(path: str | Path) -> bool:
    with suppress(OSError, EOFError, zlib.error):
        if Path(path).is_file():
            with gzip.open(path) as file:
                return file.read(len(MAGIC)) == MAGIC
    return False


class Recorder(Sink):
    """Writes a new recording. A live match cannot be had again, so it replaces no file, not even a recording."""

    def __init__(self, game: Game, path: str | Path, warn: Callable[[str], None] = lambda text: None) -> None:
        """`warn` hears at once if the disk fails. `close` then raises the error."""
        self._path = Path(path)
        self._warn = warn
        self._waiting: deque[Entry] = deque()
        self._has_frames = False
        self._context: Mapping[str, Any] = {}
        self._ids: Ids | None = None
        self._error: InputError | None = None
        self._closing = threading.Event()
        try:
            with self._path.open("xb") as file:
                file.write(header(game.name, game.measures()))
        except FileExistsError as error:
            raise InputError(path, "exists, so it was left alone: choose a new name for the recording") from error
        except OSError as error:
            raise InputError(path, f"cannot be written: {error.strerror}") from error
        self._writer = threading.Thread(target=self._write, args=(self._path.open("ab"),), daemon=True)
        self._writer.start()

    def send(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        self._has_frames |= frame is not None
        if not self._error:
            self._waiting.append((frame, messages))

    def close(self) -> None:
        """A recording that got no frame is removed, so that its name can be used for the next try."""
        self._closing.set()
        self._writer.join()
        if not self._has_frames:
            self._path.unlink(missing_ok=True)
        elif self._error:
            raise self._error

    def _write(self, file: BinaryIO) -> None:
        try:
            with file:
                while not self._closing.is_set() or self._waiting:
                    self._closing.wait(FLUSH_EVERY)
                    if count := len(self._waiting):
                        file.write(part(self._lines(count)))
                        file.flush()
        except OSError as error:
            self._error = InputError(self._path, f"the recording stops early: {error.strerror}")
            self._warn(str(self._error))

    def _lines(self, count: int) -> Iterator[bytes]:
        for _ in range(count):
            frame, messages = self._waiting.popleft()
            if frame and frame.context != self._context:
                self._context = frame.context
                yield context_line(frame.context)
            if frame and frame.ids and frame.ids != self._ids:
                self._ids = frame.ids
                yield ids_line(frame.ids)
            yield entry_line(frame, messages)


class Recording:
    """A recording to read. Constructing it checks the whole file; iterating gives each frame with its messages."""

    def __init__(self, path: str | Path) -> None:
        self.path = path
        if not is_recording(path):
            raise InputError(path, "is not a recording (`--record` writes one)")
        try:
            with gzip.open(path) as file:
                head = msgspec.json.decode(file.readline(MAX_LINE), type=_Header)
        except (OSError, EOFError, zlib.error, msgspec.DecodeError) as error:
            raise InputError(path, f"is a damaged recording: {error}") from error
        if head.version > FORMAT:
            raise InputError(
                path, f"has recording format {head.version}, and this playtell reads up to {FORMAT}: upgrade it"
            )
        self.game = load_game(head.game).fitted(head.measures)
        self.warnings: list[str] = []
        self.length = 0
        """How many frames it holds."""
        self.starts: list[int] = []
        """How many frames come before each later match."""
        match = None
        for messages in (messages for frame, messages in self if frame):
            if messages and match not in (None, messages[0]["match"]):
                self.starts.append(self.length)
            match = messages[0]["match"] if messages else match
            self.length += 1
        if not self.length:
            raise InputError(path, "is a recording with no frames")

    def __iter__(self) -> Iterator[Entry]:
        frames = 0
        context: dict[str, Any] = {}
        ids: Ids | None = None
        with gzip.open(self.path) as file:
            file.readline()
            try:
                while line := file.readline(MAX_LINE):
                    entry = _DECODER.decode(line)
                    context = context if entry.context is None else entry.context
                    ids = entry.ids or ids
                    if entry.messages is not None:
                        msgspec.convert(entry.messages, list[_Envelope])
                        yield self._frame(entry.frame, context, ids) if entry.frame else None, entry.messages
                        frames += entry.frame is not None
            except OSError, EOFError, zlib.error, ValueError, msgspec.DecodeError:
                self.warnings = [f"is cut off or damaged after {frames:,} frames, which are all that is read"]

    def _frame(self, stored: _Frame, context: Mapping[str, Any], ids: Ids | None) -> Frame:
        agents = np.frombuffer(stored.agents, FLOAT).reshape(2, stored.rows, self.game.columns).copy()
        objects = np.frombuffer(stored.objects, FLOAT).reshape(self.game.objects, 4).copy()
        return Frame(stored.time, stored.mode, stored.teams, stored.score, agents, objects, stored.events, context, ids)


class Replay:
    """Sends a recording to sinks at match speed. Nothing is recognised again."""

    def __init__(self, recording: Recording, speed: float = 1.0) -> None:
        self.recording = recording
        self._entries, paced = tee(recording)
        frames = (frame for frame, _ in paced if frame)
        self.playback = Playback(frames, recording.length, recording.game.tick, speed, starts=recording.starts)

    def run(self, sinks: Sequence[Sink], stopped: Callable[[], bool] = lambda: False) -> None:
        """Returns at the end, with the sinks still open. A stream that was cut off is given its last `status`."""
        status: Message | None = None
        last: Message = {}
        for frame, messages in self._entries:
            while frame and not (self.playback.finished or stopped()) and self.playback.poll(0.2) is None:
                pass
            if stopped():
                break
            for last in messages:
                status = last if last["type"] == "status" else status
            for sink in sinks:
                sink.send(frame, messages)
        if status and status.get("state") != "ended":
            ending = {"seq": status["seq"] + 1, "frame": last["frame"], "time": last["time"], "state": "ended"}
            for sink in sinks:
                sink.send(None, [status | ending])
