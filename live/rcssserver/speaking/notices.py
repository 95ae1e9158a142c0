"""Facts that the players keep until they are told otherwise, such as the tactic."""

from typing import NamedTuple

from ..advice import Advice, Tactic, encode
from ..hearing.protocol import MAX_DATAGRAM

TACTIC, TYPES = "tactic", "types"
"""The topics, most urgent first."""


class Notice(NamedTuple):
    text: str
    """The freeform."""
    reason: str


def tactic_notice(tactic: Tactic, opponent: str = "") -> Notice:
    """`opponent` is the team that it was found against."""
    reason = "Back to the team's default tactic" if tactic == Tactic() else f"Tactic against {opponent}: {tactic}"
    return Notice(encode(Advice(tactic=tactic), MAX_DATAGRAM) or "", reason)


class Notices:
    """Each is tried once a stoppage, until the server has accepted it."""

    def __init__(self) -> None:
        self.wanted: dict[str, Notice | None] = {TACTIC: None, TYPES: None}
        self.told: dict[str, str] = {TACTIC: tactic_notice(Tactic()).text}
        """The text that the server last accepted on each topic."""
        self.unsaid: set[str] = set()
        """The topics on which the budget or the size of a message has kept the coach silent."""
        self._tried: dict[str, int] = {}

    def due(self, spell: int) -> dict[str, Notice]:
        return {
            topic: notice
            for topic, notice in self.wanted.items()
            if notice and notice.text != self.told.get(topic) and self._tried.get(topic) != spell
        }

    def tried(self, topic: str, spell: int) -> None:
        """Until the server accepts the words, what the players hold is in doubt."""
        self._tried[topic] = spell
        self.told.pop(topic, None)
