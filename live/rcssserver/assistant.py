"""playtell beside a coach's socket: raw server messages in, announcements and advice out."""

import re
import time
import traceback
from collections.abc import Callable
from typing import Any

from ...models.errors import PlaytellError
from ...models.message import Message
from .advice import Advice
from .hearing.match_state import MatchState, Snapshot
from .hearing.protocol import RULES, SNAPSHOT, THINK, command, text_of
from .speaking.clang import Dialect
from .speaking.notices import TACTIC
from .speaking.speaker import ACCEPTED, REPLIES, TOO_LATE, Speaker
from .supervisor import LOADING, Supervisor

FRESH = 5
"""Advice that was worked out more snapshots ago than this is not said."""
FAR_BEHIND = 50
"""Snapshots of delay at which the user is told."""
OLDEST_PROTOCOL = 13
"""The first to show kicks."""

_INIT = re.compile(rb"\s*\(\s*init\s+([^\s()]+)[^()]*(?:\(version\s+(\d{1,4}))?")


class Assistant:
    """It owns no socket of the server's, and a fault in recognition never reaches its caller.

    Make one with `playtell.launch.coaching.assistant`. Messages may be bytes or text, with or without their NUL.
    """

    def __init__(
        self,
        team: str,
        supervisor: Supervisor,
        report: Callable[[str], None],
        *,
        on_message: Callable[[Message], object] | None = None,
        clang: Dialect = Dialect.BASIC,
        freeform_share: float = 1.0,
        patience: float = 0.0,
    ) -> None:
        """`hear` waits up to `patience` seconds for a snapshot's messages, so that the coach has them when it acts."""
        self.situation = MatchState(team)
        self.supervisor = supervisor
        self.report = report
        self._speaker = Speaker(self.situation, clang, freeform_share)
        self.notices = self._speaker.notices
        self._on_message = on_message
        self._patience = patience
        self._warned: set[str] = set()
        self._synch = self._done = False
        self._seen_at = 0.0
        self._last_said: object = None
        if on_message:
            supervisor.on_message = self._announce

    def wait_until_ready(self, timeout: float = LOADING) -> None:
        """Raises PlaytellError if recognition cannot start as it was set up."""
        self._wait(lambda: self.supervisor.ready, timeout)

    def wait_until_checked(self, timeout: float) -> None:
        """The same, but it returns once the options and playbooks are found good, before the slow part of loading."""
        self._wait(lambda: self.supervisor.checked, timeout)

    def claims(self, text: bytes) -> bool:
        """Whether this message answers playtell's own words, and so is not for the coach."""
        return text.startswith(REPLIES) and self._speaker.owns_next_reply()

    def hear(self, message: bytes | str) -> bool:
        """Take a message from the server. False if it answers playtell's own words, and the coach should skip it."""
        text = _text(message)
        claimed = self.claims(text)
        self.watch(text)
        if text.startswith(SNAPSHOT) and self.supervisor.ready and self.supervisor.behind == 1:
            self.supervisor.wait(lambda: not self.supervisor.behind, self._patience)
        self.poll()
        return not claimed

    def watch(self, text: bytes) -> list[Snapshot]:
        """`hear` for a loop that calls `poll` itself. It makes no system call, and returns the new snapshots."""
        snapshots = []
        if text.startswith(SNAPSHOT):
            for snapshot in (snapshots := self.situation.see(text)):
                self._seen_at, self._done = time.monotonic(), False
                self.supervisor.see(snapshot, self.situation.lost)
            if self.situation.ended:
                self.supervisor.finish()
        elif text == THINK:
            self._synch = True
        elif text.startswith(REPLIES):
            if self.claims(text) and text not in (ACCEPTED, TOO_LATE):
                self.warn_once(f"the server refused advice: {text.decode('latin-1')[:80]}")
            self._speaker.answer(text)
        elif not text.endswith(b'")'):  # a player's shout
            self.situation.hear(text)
            if text.startswith(RULES):
                self.supervisor.hear_rules(text)
        return snapshots

    def said(self, message: bytes | str) -> None:
        """Take a command that the coach itself has sent."""
        text = _text(message)
        name, argument = command(text)
        if name == b"done":
            self._done = True
        elif name == b"say":
            self._speaker.note(ours=False, freeform=argument == b"freeform")
        elif self.situation.side is None and (init := _INIT.match(text)):
            self.situation.team = init[1].decode("latin-1")
            if int(init[2] or 0) < OLDEST_PROTOCOL:
                self.warn_once(f"the coach asks for a protocol before {OLDEST_PROTOCOL}, which shows too little")

    @property
    def has_words(self) -> bool:
        """False if `advise` would surely give nothing."""
        self.notices.wanted[TACTIC] = self.supervisor.tactic
        return bool(self.supervisor.offer or self.notices.due(self.situation.spell))

    def advise(self) -> list[str]:
        """Commands to send now, one a datagram. Ask when no message waits, and in synch mode before `(done)`."""
        situation, commands = self.situation, []
        if not (self.has_words and self._in_this_cycle() and self._speaker.free):
            return []
        if situation.time > 0 and not situation.listeners:
            self.warn_once("no player has sent (clang (ver 7 8)), so none can hear advice")
        if situation.stopped or situation.lull:
            for notice, wire in self._speaker.announce():
                commands += self._publish([wire], {"reason": notice.reason})
            if TACTIC in self.notices.unsaid:
                self.warn_once(
                    "the tactic cannot be named: it needs a freeform message, and `--freeform-share` above 0"
                )
        offer = self.supervisor.offer
        due = offer and offer["key"] != self._last_said and self._in_time(offer)
        if offer and due and (wires := self._speaker.compose(Advice(**offer["advice"]), offer["worth"])):
            self._last_said = offer["key"]
            commands += self._publish(wires, offer)
        return commands

    def poll(self) -> None:
        """Deliver waiting messages and look after recognition. Call it a few times a second in a silence."""
        supervisor = self.supervisor
        supervisor.pump()
        if supervisor.refusal and self.situation.side is not None:
            self.warn_once(f"no recognition until this is put right: {supervisor.refusal}")
        elif supervisor.loading and self.situation.time > 0:
            self.warn_once(
                "the match has begun while recognition is loading: it will catch up (see `playtell prepare`)"
            )
        elif supervisor.ready and supervisor.behind > FAR_BEHIND and self.situation.time > 0:
            self.warn_once(f"recognition has fallen over {FAR_BEHIND} cycles behind the match")
        elif supervisor.dropped and self.situation.time > 0:
            self.warn_once("recognition has missed snapshots: `status` messages count them as `dropped`")

    def warn_once(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            self.report(text)

    def close(self, hurry: bool = False) -> None:
        """End the stream of messages. Unless in a `hurry`, recognition that is still loading is waited for."""
        if self.supervisor.loading and self.situation.time > 0 and not hurry:
            self.report("waiting for recognition to load and go through the match")
            self.supervisor.wait(lambda: not self.supervisor.loading, LOADING)
        self.supervisor.close()

    def __enter__(self) -> Assistant:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self.close(hurry=error is not None)

    def _publish(self, wires: list[str], offer: dict[str, Any]) -> list[str]:
        self.supervisor.tell("said", self.situation.side, self.situation.time, offer, wires)
        return wires

    def _wait(self, until: Callable[[], bool], timeout: float) -> None:
        supervisor = self.supervisor
        supervisor.wait(lambda: until() or supervisor.refusal, timeout)
        if supervisor.refusal:
            raise PlaytellError(supervisor.refusal)

    def _in_this_cycle(self) -> bool:
        """Whether the server will read words sent now before it steps."""
        half_a_step = self.situation.parameters.simulator_step / 2000
        return not self._done if self._synch else time.monotonic() - self._seen_at < half_a_step

    def _in_time(self, offer: dict[str, Any]) -> bool:
        """Whether the stoppage that the offer was made for still lasts."""
        situation = self.situation
        fresh = offer["spell"] == situation.spell and situation.snapshots - offer["snapshot"] <= FRESH
        return fresh and situation.stopped

    def _announce(self, message: Message) -> None:
        try:
            if self._on_message:
                self._on_message(message)
        except Exception as error:
            if (kind := type(error).__name__) not in self._warned:
                self._warned.add(kind)
                self.report(f"on_message raised, and the coach carries on:\n{traceback.format_exc()}")


def _text(message: bytes | str) -> bytes:
    return text_of(message.encode("latin-1", "replace") if isinstance(message, str) else message)
