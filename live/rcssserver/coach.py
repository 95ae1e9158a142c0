"""A complete online coach."""

import re
import time
from collections.abc import Callable

from ...models.errors import InputError
from .assistant import Assistant
from .hearing.protocol import BYE, DONE, EYE_ON, THINK, text_of
from .speaking.notices import TYPES
from .squad.manager import Manager
from .uplink import TICK, Uplink, readable

VERSION, OLDEST_VERSION = 16, 15
"""Only from protocol 16 is a coach told that the opponent's name is hidden. Later ones add nothing that it needs."""
RETRY = 0.5
LAG = 3
"""In synch mode `(done)` waits while recognition is more snapshots behind than this, or behind at all at the
opponents' restart, within the next three limits."""
LONGEST_HOLD = 0.1
HOLD_SHARE = 0.08
HOLD_CREDIT = 1.0
"""All the waits together last at most this many seconds, and HOLD_SHARE of the time played."""
LOADING_HOLD = 0.3
"""Seconds for which each `(done)` waits while recognition first loads, so that the match does not run away from it."""

_TEAM = re.compile(r"[+-_a-z]{1,15}")
_TOO_NEW = b"(error illegal_client_version)"
_REFUSALS = {
    b"(error already_have_coach)": "the team already has a coach: put `playtell relay` in front of that one instead",
    b"(error connection_failed)": "the team's coach has left, and the server takes no other in the same match",
    _TOO_NEW: f"does not speak protocol {OLDEST_VERSION}: use rcssserver {OLDEST_VERSION} or later",
    b"(error illegal_command_form)": "is not the server's port for online coaches",
    b"(error unknown_command)": "is not the server's port for online coaches",
}


def check_team(team: str) -> None:
    if not _TEAM.fullmatch(team):
        raise InputError(repr(team), "is no team name: the server takes 1 to 15 letters, digits, `-` or `_`")


class Coach:
    def __init__(
        self, uplink: Uplink, assistant: Assistant, say: Callable[[str], None], substitutes: bool = True
    ) -> None:
        """`say` tells the user how it is going. Without `substitutes` it leaves our players' types alone."""
        self._uplink, self._assistant, self._say = uplink, assistant, say
        self._situation = assistant.situation
        self._situation.hosted = False
        self._manager = Manager(assistant.situation, substitutes)
        self._version = VERSION
        self._asked = 0.0
        self._think: float | None = None
        """When the `(think)` came that is still to be answered."""
        self._synch = False
        self._kick_off = time.monotonic()
        self._held = 0.0

    def run(self, stopped: Callable[[], bool] = lambda: False) -> None:
        """Wait for the team, and coach it until the match or the server ends, or `stopped` says so."""
        uplink, situation = self._uplink, self._situation
        self._say(f"Waiting for {situation.team} at {uplink.name}")
        try:
            while not (uplink.gone or situation.ended or stopped()):
                if uplink.session:
                    self._turn()
                else:
                    self._join()
            if uplink.gone and not situation.over:
                self._assistant.report("the server went away before the end of the match")
        finally:
            if uplink.session:
                uplink.say(BYE)
            uplink.socket.close()

    def _join(self) -> None:
        uplink = self._uplink
        self._assistant.wait_until_ready(0)
        if self._may_ask():
            uplink.say(f"(init {self._situation.team} (version {self._version}))".encode())
        readable([uplink.socket], self._assistant)
        asked_for = self._version
        for text in map(text_of, uplink.receive()):
            if text == _TOO_NEW and asked_for > OLDEST_VERSION:
                self._version, self._asked = OLDEST_VERSION, 0.0
            elif not uplink.session and text in _REFUSALS:
                raise InputError(uplink.name, _REFUSALS[text])
            self._watch(text)
        if uplink.session:
            self._asked = 0.0
            self._say(f"Coaching {self._situation.team}")

    def _turn(self) -> None:
        uplink, assistant, situation = self._uplink, self._assistant, self._situation
        if not situation.snapshots and self._may_ask():
            if situation.side is None:
                uplink.say(b"(team_names)")
            uplink.say(EYE_ON)
        if uplink.socket in readable([uplink.socket], assistant, TICK if self._think is None else 0.005):
            for text in map(text_of, uplink.receive()):
                self._watch(text)
                if text == THINK and self._think is None:
                    self._think, self._synch = time.monotonic(), True
        self._speak()
        assistant.poll()
        self._speak()
        uplink.nudge(after=0.4 if self._synch else 1.5)

    def _watch(self, text: bytes) -> None:
        self._manager.hear(text)
        for snapshot in self._assistant.watch(text):
            if snapshot.number == 1 and snapshot.time > 0 and self._manager.substitutes:
                self._assistant.report("joined after the kick-off, too late to pick player types: start it sooner")
            self._manager.see(snapshot.text)
            self._assistant.notices.wanted[TYPES] = self._manager.opponents.notice

    def _speak(self) -> None:
        for change in self._manager.changes():
            self._uplink.say(change)
        self._uplink.advise(self._assistant)
        if self._think is not None and not self._holds(self._think):
            self._think = None
            self._uplink.say(DONE)
            self._assistant.said(DONE)

    def _holds(self, since: float) -> bool:
        """Whether to keep the server waiting so that recognition can catch up."""
        now, supervisor = time.monotonic(), self._assistant.supervisor
        if self._situation.time <= 0 or supervisor.loading:
            self._kick_off, self._held = now, 0.0
        if supervisor.loading:
            return now - since < LOADING_HOLD
        allowed = min(LONGEST_HOLD, HOLD_CREDIT + HOLD_SHARE * (now - self._kick_off - self._held) - self._held)
        lag = 0 if self._situation.their_restart else LAG
        if supervisor.ready and supervisor.behind > lag and now - since < allowed:
            return True
        self._held += now - since
        return False

    def _may_ask(self) -> bool:
        due = time.monotonic() - self._asked > RETRY
        if due:
            self._asked = time.monotonic()
        return due
