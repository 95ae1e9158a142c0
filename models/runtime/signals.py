"""Ending tidily when asked to, by Ctrl-C, `kill` or a terminal that closes."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

ENDINGS = tuple(getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name))
SIGNAL_EXIT = 128
"""A shell reports a process that a signal ended as this plus the signal's number."""


def exit_on_signals() -> None:
    """From now on these signals unwind the stack, so that files, sockets and workers are closed on the way out."""
    for ending in _heeded():
        signal.signal(ending, _exit)


@contextmanager
def stop_requests() -> Iterator[Callable[[], bool]]:
    """Yields a function that says whether a signal has come. The exit that it asked for follows on leaving.

    A second signal exits at once.
    """
    received: list[int] = []

    def note(number: int, frame: FrameType | None) -> None:
        if received:
            _exit(number, frame)
        received.append(number)

    in_main_thread = threading.current_thread() is threading.main_thread()
    before = {ending: signal.signal(ending, note) for ending in _heeded() if in_main_thread}
    try:
        yield lambda: bool(received)
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)
    if received:
        _exit(received[0], None)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Ctrl-C waits until the block is left, and never reaches a process that is started within it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _heeded() -> list[int]:
    """Not a hang-up that `nohup` has told the process to ignore."""
    hang_up = getattr(signal, "SIGHUP", None)
    return [ending for ending in ENDINGS if ending != hang_up or signal.getsignal(ending) != signal.SIG_IGN]


def _exit(number: int, frame: FrameType | None) -> None:
    raise SystemExit(SIGNAL_EXIT + number)
