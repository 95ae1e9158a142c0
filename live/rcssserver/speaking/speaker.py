"""What may be said to the players, and whose words the server is answering."""

import math
from collections import deque
from dataclasses import dataclass

from ..advice import Advice, encode
from ..hearing.match_state import MatchState
from ..hearing.protocol import PLAYERS
from .budget import PAR, URGENT, Budget
from .clang import Dialect, sentences
from .notices import Notice, Notices

REPLY_WITHIN = 8
"""Snapshots after which a reply counts as lost."""

ACCEPTED = b"(ok say)"
TOO_LATE = b"(error cannot_say_freeform_while_playon)"
"""The restart was taken first. It costs nothing."""
_UNCHARGED = (b"(error could_not_parse_say", b"(error cannot_say_")
REPLIES = (ACCEPTED, b"(error said_too_many_", *_UNCHARGED)


@dataclass(frozen=True)
class _Said:
    ours: bool
    freeform: bool
    snapshot: int
    notice: tuple[str, str] | None
    """Its topic and text."""


class Speaker:
    """Replies carry no id but come in order, so it keeps the order of every `say`, the host's and its own."""

    def __init__(self, situation: MatchState, dialect: Dialect, freeform_share: float) -> None:
        self.notices = Notices()
        self.budget = Budget(situation.parameters, freeform_share)
        self._situation = situation
        self._dialect = dialect
        self._unanswered: deque[_Said] = deque()
        self._spoke_last = False

    @property
    def free(self) -> bool:
        """Whether every `say` has been answered, and a host has had the first cycle of this stoppage to itself."""
        return self._oldest() is None and (self._alone or self._situation.age > 1)

    def compose(self, advice: Advice, worth: float) -> list[str]:
        """The commands that carry this advice to those who can hear it, if it is worth them. They must be sent.

        The freeform comes first: it says the most, and the restart may be taken before the server reads the rest.
        CLang costs nothing at a stoppage. Read after the kick, it would use up a host's ration for open play.
        """
        situation, commands = self._situation, []
        text = encode(advice, situation.parameters.say_coach_msg_size)
        price = self.budget.price(situation.time, worth >= URGENT) if text and self._heard(7, 8) else math.inf
        if worth < (PAR if price == math.inf else price):
            return []
        if text and worth >= price:
            commands.append(self._freeform(text))
        if self._heard(7) and (self._alone or situation.safely_stopped):
            for body in sentences(advice, self._dialect):
                self.note(ours=True, freeform=False)
                commands.append(f"(say {body})")
        return commands

    def announce(self) -> list[tuple[Notice, str]]:
        """The notices that are due, each with its command. They must be sent."""
        situation, said = self._situation, []
        if not self._heard(7, 8) or (situation.before_match and len(situation.listeners) < PLAYERS):
            return []
        for topic, notice in self.notices.due(situation.spell).items():
            self.notices.tried(topic, situation.spell)
            fits = len(notice.text) <= situation.parameters.say_coach_msg_size
            if fits and self.budget.price(situation.time, urgent=True) < math.inf:
                said.append((notice, self._freeform(notice.text, topic)))
            else:
                self.notices.unsaid.add(topic)
        return said

    def note(self, *, ours: bool, freeform: bool, notice: tuple[str, str] | None = None) -> None:
        self._oldest()
        self._unanswered.append(said := _Said(ours, freeform, self._situation.snapshots, notice))
        self._spoke_last = ours
        self._charge(said, 1)

    def owns_next_reply(self) -> bool:
        said = self._oldest()
        return said.ours if said else self._spoke_last

    def answer(self, reply: bytes) -> None:
        if said := self._oldest():
            self._unanswered.popleft()
            if reply.startswith(_UNCHARGED):
                self._charge(said, -1)
            elif said.notice and reply == ACCEPTED:
                self.notices.told.update([said.notice])

    @property
    def _alone(self) -> bool:
        return self.budget.share == 1 or not self._situation.hosted

    def _heard(self, *versions: int) -> bool:
        return any(version in declared for declared in self._situation.listeners.values() for version in versions)

    def _freeform(self, text: str, topic: str | None = None) -> str:
        self.note(ours=True, freeform=True, notice=(topic, text) if topic else None)
        return f'(say (freeform "{text}"))'

    def _charge(self, said: _Said, messages: int) -> None:
        if said.freeform and said.ours:
            self.budget.ours += messages
        elif said.freeform:
            self.budget.hosts += messages

    def _oldest(self) -> _Said | None:
        while self._unanswered and self._situation.snapshots - self._unanswered[0].snapshot > REPLY_WITHIN:
            self._unanswered.popleft()
        return self._unanswered[0] if self._unanswered else None
