"""Text for people."""

import math
from collections.abc import Iterable


def printable(text: str) -> str:
    """Text from a file or a feed, with nothing left in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else "\N{REPLACEMENT CHARACTER}" for c in text)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object]) -> str:
    """One or more things as in a sentence: `7, 10 and 11`."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def percent(share: float) -> str:
    """A half is rounded up, as a browser rounds it, so that every view gives the same figure."""
    return f"{math.floor(100 * share + 0.5)}%"
