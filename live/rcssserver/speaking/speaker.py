"""What may be said to the players, and whose words the server is answering."""

from collections import deque
from dataclasses import dataclass

from ..advice import Advice, encode
from ..hearing.match_state import MatchState
from .clang import Dialect, sentences
from .notices import Notice, Notices

GUEST_SHARE = 0.25
"""The part of the freeform budget that playtell may use beside another coach, unless told otherwise."""
HEAD_START = 0.1
"""With the whole budget, this part of it is open from the kick-off."""
HOST_MARGIN = 2
"""Enough is always left for the host to go on at this many times its pace so far."""
REPLY_WITHIN = 8
"""Snapshots after which a reply counts as lost."""
STANDARD_MATCH = 6000
PLAYERS = 11

ACCEPTED = b"(ok say)"
TOO_LATE = b"(error cannot_say_freeform_while_playon)"
"""The restart was taken first. It costs nothing."""
REPLIES = (ACCEPTED, b"(error could_not_parse_say", b"(error said_too_many_", b"(error cannot_say_")
_UNCHARGED = (b"(error could_not_parse_say", b"(error cannot_say_")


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
        self._situation = situation
        self._dialect = dialect
        self._share = freeform_share
        self._unanswered: deque[_Said] = deque()
        self._spoke_last = False
        self._spent = {True: 0, False: 0}
        """Freeform messages, ours and the host's."""

    @property
    def free(self) -> bool:
        """Whether every `say` has been answered, and a host has had the first cycle of this stoppage to itself."""
        return self._oldest() is None and (self._share == 1 or self._situation.age > 1)

    def compose(self, advice: Advice) -> list[str]:
        """The commands that carry this advice to those who can hear it, within the budget. They must be sent.

        The freeform comes first: it says the most, and the restart may be taken before the server reads the rest.
        """
        commands = []
        text = encode(advice, self._situation.parameters.say_coach_msg_size)
        if text and self._heard(7, 8) and self._affordable():
            commands.append(self._freeform(text))
        for body in sentences(advice, self._dialect) if self._heard(7) else ():
            self.note(ours=True, freeform=False)
            commands.append(f"(say {body})")
        return commands

    def announce(self) -> list[tuple[Notice, str]]:
        """The notices that are due, each with its command. They must be sent."""
        situation, said = self._situation, []
        gathering = situation.time <= 0 and situation.mode == "before_kick_off" and len(situation.listeners) < PLAYERS
        for topic, notice in self.notices.due(situation.spell).items():
            fits = len(notice.text) <= situation.parameters.say_coach_msg_size
            if fits and not gathering and self._heard(7, 8) and self._affordable(urgent=True):
                self.notices.tried(topic, situation.spell)
                said.append((notice, self._freeform(notice.text, topic)))
        return said

    def note(self, *, ours: bool, freeform: bool, notice: tuple[str, str] | None = None) -> None:
        self._oldest()
        self._unanswered.append(_Said(ours, freeform, self._situation.snapshots, notice))
        self._spoke_last = ours
        self._spent[ours] += freeform

    def owns_next_reply(self) -> bool:
        said = self._oldest()
        return said.ours if said else self._spoke_last

    def answer(self, reply: bytes) -> None:
        if said := self._oldest():
            self._unanswered.popleft()
            self._spent[said.ours] -= said.freeform and reply.startswith(_UNCHARGED)
            if said.notice and reply == ACCEPTED:
                self.notices.told.update([said.notice])

    def _heard(self, *versions: int) -> bool:
        return any(version in declared for declared in self._situation.listeners.values() for version in versions)

    def _freeform(self, text: str, topic: str | None = None) -> str:
        self.note(ours=True, freeform=True, notice=(topic, text) if topic else None)
        return f'(say (freeform "{text}"))'

    def _oldest(self) -> _Said | None:
        while self._unanswered and self._situation.snapshots - self._unanswered[0].snapshot > REPLY_WITHIN:
            self._unanswered.popleft()
        return self._unanswered[0] if self._unanswered else None

    def _affordable(self, urgent: bool = False) -> bool:
        """The server grants its budget anew after normal time. Our share of each grant opens up evenly."""
        parameters, time = self._situation.parameters, max(1, self._situation.time)
        budget, period = parameters.say_coach_cnt_max, parameters.normal_time
        if budget < 0:
            return self._share > 0
        elapsed = time / period if period > 0 else min(1, time / STANDARD_MATCH)
        grants = 1 + (time - 1) // period if period > 0 else 1
        ours, hosts = self._spent[True] + 1, self._spent[False]
        opened = grants if urgent else min(grants, elapsed + HEAD_START * (self._share == 1))
        host_needs = hosts + HOST_MARGIN * hosts * (grants - elapsed) / elapsed
        return ours <= self._share * budget * opened and ours + host_needs <= budget * grants
