"""When Python looks for garbage. Its default spends a third of a short command on objects that stay to the end."""

import atexit
import gc

USUAL = gc.get_threshold()
SELDOM = 500_000


def collect_seldom() -> None:
    """For a command's start and end."""
    gc.set_threshold(SELDOM)
    atexit.register(gc.freeze)


def collect_as_usual() -> None:
    """For a live match, where many short pauses are better than one long one."""
    gc.set_threshold(*USUAL)
