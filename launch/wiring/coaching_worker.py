"""The process that recognises for a coach. live/rcssserver/supervisor.py runs it, and describes what they exchange."""

import itertools
import os
import select
import signal
import socket
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgpack

from ...games.soccer import physics
from ...live.rcssserver.advice import decode
from ...live.rcssserver.hearing.match_state import Snapshot
from ...live.rcssserver.hearing.snapshots import frame_of
from ...live.rcssserver.speaking.advisor import Advisor
from ...live.rcssserver.speaking.tactician import Tactician
from ...live.recognizer import Recognizer
from ...live.session import POLL, Session, match_id
from ...live.streams.sink import Sink
from ...models.errors import PlaytellError
from ...models.frame import Frame
from ...models.io import codec
from ...models.message import SIDES, Envelope, Message
from ...models.runtime.registry import load_game
from ..shell import options
from ..shell.console import say, warn
from .factory import RecognizerFactory
from .outlets import Outlets

ORPHAN = 30
"""Seconds in one frame after which the process ends itself, in case its supervisor is no more."""


class SupervisorPipe(Sink):
    """The way to the supervisor. As the first sink, it learns of every message before anybody else."""

    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection

    def notes(self) -> Iterator[list[Any] | None]:
        """None a few times a second while nothing comes."""
        incoming = msgpack.Unpacker(strict_map_key=False)
        with suppress(ConnectionError):
            while True:
                if not select.select([self._socket], [], [], POLL)[0]:
                    yield None
                    continue
                if not (data := self._socket.recv(1 << 16)):
                    return
                incoming.feed(data)
                yield from incoming

    def tell(self, *note: object) -> None:
        with suppress(ConnectionError):
            self._socket.sendall(codec.pack(note))

    def send(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        if messages:
            self.tell("messages", messages)

    def close(self) -> None:
        """The socket stays open to the end of the process, which is how the supervisor knows of that."""


class Worker:
    """It is its session's `Factory`, since only it learns which side to watch."""

    def __init__(self, link: SupervisorPipe, settings: dict[str, Any], past: dict[str, Any]) -> None:
        os.chdir(settings["folder"])
        self.game = load_game("soccer")
        playbooks = options.load_playbooks([Path(path) for path in settings["playbooks"]])
        status = past["latest"].get("status")
        outlets = Outlets(**settings["outlets"])
        if outlets.record and past["faults"] and os.path.lexists(outlets.record):
            outlets = replace(outlets, record=_next_part(Path(outlets.record)))
        sinks = [link, *outlets.open(self.game)]
        link.tell("checked")
        self._factory = RecognizerFactory(self.game, playbooks, **settings["recognition"])
        envelope = _envelope_after(past["latest"].values())
        # Which side is ours is known only after joining, and then there is no time to prepare.
        self._watched = ("lr", "lr") if settings["both_sides"] else ("r", "l")
        self._prepared = [replace(self._factory, sides=sides).recognizer(envelope) for sides in self._watched]
        if status:
            for recognizer in self._prepared:
                recognizer.teams, recognizer.score = tuple(status["teams"]), tuple(status["score"])
        self._link = link
        self._session = Session(self, sinks, self._prepared[0])
        self._match: int | None = None
        self._advisor, self._tactician = Advisor(0), Tactician()
        self._context: dict[str, Any] = {}
        self._unusable = 0
        self._carry_on(past, status)

    def recognizer(self, envelope: Envelope | None = None) -> Recognizer:
        return self._factory.recognizer(envelope)

    def finish(self, recognizer: Recognizer) -> None:
        self._factory.finish(recognizer)

    def see(self, snapshot: Snapshot, dropped: int) -> dict[str, Any] | None:
        if snapshot.match != self._match:
            self._begin(snapshot)
        try:
            frame = frame_of(snapshot, self._context)
        except ValueError:
            self._unusable += 1
            return None
        self._session.dropped = dropped + self._unusable
        messages = self._session.feed(frame)
        board, theirs = self._session.recognizer.board, 1 - snapshot.side
        if tactic := self._tactician.update(board.named[theirs] or board.identified[theirs]):
            self._link.tell("tactic", tuple(tactic))
        return self._advisor.update(snapshot, frame, messages)

    def said(self, side: int, cycle: int, offer: dict[str, Any], commands: list[str]) -> None:
        body = {"type": "advice", "side": SIDES[side], "cycle": cycle}
        if advice := offer.get("advice"):
            self._advisor.said(offer, cycle)
            spots = [[number, *self.game.orient(side, place)] for number, *place in advice["places"]]
            body |= {"until": cycle + advice["cycles"], "marks": advice["marks"], "spots": spots}
        elif (notice := decode(commands[0])) and notice.tactic is not None:
            body["tactic"] = str(notice.tactic)
        for wire in commands:
            self._session.say(body | {"wire": wire, "reason": offer["reason"], "text": offer["reason"]})

    def run(self, notes: Iterator[list[Any] | None]) -> None:
        """It leaves the stream open if it raises, since another worker will carry it on."""
        self._link.tell("ready")
        for note in notes:
            if note is None:
                self._session.idle()
            elif note[0] == "rules":
                self._context = physics.stated(note[1], self._context)
            elif note[0] == "said":
                self.said(*note[1:])
            else:
                snapshot = Snapshot(*note[1])
                left, right = snapshot.score
                signal.alarm(ORPHAN)
                self._link.tell("seen", self.see(snapshot._replace(score=(left, right)), note[2]))
                signal.alarm(0)
        self._link.tell("ending")
        self._session.close()

    def _begin(self, snapshot: Snapshot) -> None:
        self._factory = replace(self._factory, sides=self._watched[snapshot.side])
        if self._match is None:
            if misfit := physics.misfit(self._context):
                warn(f"this match {misfit}")
            self._session.recognizer = self._prepared[snapshot.side]
        else:
            self._session.next_match()
        self._match, self._advisor = snapshot.match, Advisor(snapshot.side)

    def _carry_on(self, past: dict[str, Any], status: Message | None) -> None:
        """Tell of the last worker's fault, and close the plays that it left open."""
        if status and past["faults"]:
            fault = {"state": "waiting", "fault": past["faults"][-1], "restarts": len(past["faults"])}
            self._session.say(_body(status) | fault)
        for play in past["plays"]:
            text = "Lost track of this play when recognition restarted."
            self._session.say(_body(play) | {"state": "abandoned", "probability": 0.0, "text": text})


def _body(message: Message) -> Message:
    return {name: value for name, value in message.items() if name not in ("seq", "frame", "time")}


def _envelope_after(latest: Iterable[Message]) -> Envelope:
    envelope = Envelope(match_id())
    for message in sorted(latest, key=lambda message: message["frame"]):
        envelope.match, envelope.frame, envelope.time = message["match"], message["frame"], message["time"]
        envelope.counts[message["type"]] = message["seq"] + 1
    return envelope


def _next_part(path: Path) -> str:
    """The first of X-2.recording, X-3.recording and so on that is not there yet."""
    stem, dot, suffixes = path.name.partition(".")
    parts = (path.with_name(f"{stem}-{part}{dot}{suffixes}") for part in itertools.count(2))
    return str(next(part for part in parts if not os.path.lexists(part)))


def main() -> None:
    if sys.platform == "linux":
        # Waking for a snapshot then never takes the core from the process that holds the coach's socket.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    link = SupervisorPipe(socket.socket(fileno=sys.stdin.fileno()))
    notes = link.notes()
    if not (start := next(filter(None, notes), None)):
        return
    try:
        try:
            worker = Worker(link, *start[1:])
        except PlaytellError as error:
            link.tell("refused", str(error))
        else:
            worker.run(notes)
    except Exception:
        say(traceback.format_exc())
    with suppress(OSError, AttributeError):
        sys.stdout.flush()
    os._exit(0)  # The threads of the sinks must not keep a failed worker alive.


if __name__ == "__main__":
    main()
