"""Soccer logs. Each format's reader is imported when first used."""

from ....models.errors import InputError
from ....models.frame import Match


def recognises(name: str, head: bytes) -> bool:
    return head.startswith((b"ULG4", b"ULG5", b"ULG6"))


def parse(data: bytes, name: str) -> Match:
    from .text import parse_text

    if not recognises(name, data[:4096]):
        raise InputError(name, "is not a soccer log")
    return parse_text(data, name)


def teams_in(head: bytes) -> tuple[str, str] | None:
    return None
