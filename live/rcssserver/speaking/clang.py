"""Advice in the standard coach language."""

from enum import StrEnum

from ..advice import Advice


class Dialect(StrEnum):
    OFF = "off"
    BASIC = "basic"
    """Only `info` with `mark` and `bto`, which is what librcsc players can parse."""
    FULL = "full"
    """Also `advice` with `markl`."""


def sentences(advice: Advice, dialect: Dialect) -> list[str]:
    """What to put inside `(say ...)`. All of it is in CLang 7."""
    lanes = advice.lanes if advice.taker is None else [(advice.taker, number) for number, _ in advice.receivers[:1]]
    directives = {
        "info": [f"(do our {{{ours}}} (mark {{{theirs}}}))" for ours, theirs in advice.marks]
        + [f"(do opp {{{passer}}} (bto {{{receiver}}}))" for passer, receiver in lanes]
    }
    if dialect is Dialect.FULL:
        receivers = dict.fromkeys(receiver for _, receiver in lanes)
        directives["advice"] = [f"(do our {{0}} (markl {{{receiver}}}))" for receiver in receivers]
    if dialect is Dialect.OFF:
        return []
    return [f"({kind} ({advice.cycles} (true) {' '.join(parts)}))" for kind, parts in directives.items() if parts]
