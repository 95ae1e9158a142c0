"""Adapters for Pyrus2D's coach and player. They work on its raw messages, and import nothing of it."""

import select
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .advice import Advice, Listener
from .assistant import Assistant
from .hearing.protocol import BYE, DONE, THINK

_MISREAD = ("(see", "(init")
"""Pyrus2D takes any message that contains one of these for that message, even a player's shout."""


def attach_coach(coach: Any, assistant: Assistant) -> None:
    """Call it before `coach.handle_start()`. The assistant is closed when `coach.run()` returns."""
    _CoachAdapter(coach, assistant)


def attach_player(player: Any, on_advice: Callable[[Advice], object] | None = None) -> Listener:
    """Call it before `player.handle_start()`. The listener that it returns holds the current advice."""
    listener = Listener(player._client.send_message)
    parse = player.parse_message

    def parse_message(message: str) -> None:
        if not message.startswith("(ok clang"):
            parse(message)
        advice = listener.hear(message)
        if advice and on_advice:
            on_advice(advice)

    player.parse_message = parse_message
    return listener


class _CoachAdapter:
    def __init__(self, coach: Any, assistant: Assistant) -> None:
        self._assistant = assistant
        self._client = client = coach._client
        self._thinking = False
        self._parse, coach.parse_message = coach.parse_message, self.parse_message
        self._run, coach.run = coach.run, self.run
        self._send, client.send_message = client.send_message, self.send_message
        self._receive, client.recv_message = client.recv_message, self.recv_message

    def run(self) -> None:
        with self._assistant:
            self._run()
            if self._assistant.situation.over:
                self._send(BYE.decode())

    def recv_message(self) -> Any:
        self._assistant.poll()
        self._advise()
        return self._receive()

    def parse_message(self, message: str) -> None:
        self._thinking |= message.startswith(THINK.decode())
        if not self._assistant.hear(message):
            return
        if not message.startswith("(hear "):
            self._parse(message)
        elif not any(word in message for word in _MISREAD):
            with suppress(ValueError):  # Pyrus2D has no play mode for `time_up` and others of the referee's words
                self._parse(message)

    def send_message(self, message: str) -> int:
        """Pyrus2D says `(done)` several times a cycle, which would let the server step before it has read the rest."""
        if message.startswith(DONE.decode()):
            if not self._thinking:
                return len(message)
            self._thinking = False
            self._advise()
        self._assistant.said(message)
        return int(self._send(message))

    def _advise(self) -> None:
        if self._assistant.has_words and not select.select([self._client._socket._sock], [], [], 0)[0]:
            for command in self._assistant.advise():
                self._send(command)
