"""Setting up playtell beside a coach's socket. Light to import: recognition loads in a process of its own."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from ..live.rcssserver.assistant import Assistant
from ..live.rcssserver.speaking.clang import Dialect
from ..live.rcssserver.supervisor import Supervisor
from ..models.errors import InputError
from ..models.message import Message
from .shell import options
from .shell.console import warn

WORKER = [sys.executable, "-P", "-m", f"{__package__}.wiring.coaching_worker"]
PATIENCE = 0.01
"""Seconds for which a Python coach waits for a snapshot's messages."""
GUEST_SHARE = 0.0
"""The part of the freeform budget that playtell uses beside another coach, which may be saving all of it."""

FilePath = str | os.PathLike[str]


def assistant(
    team: str = "",
    playbooks: Iterable[FilePath] = (),
    *,
    on_message: Callable[[Message], object] | None = None,
    clang: str = Dialect.BASIC,
    freeform_share: float = GUEST_SHARE,
    both_sides: bool = False,
    anonymous: bool = False,
    model: str = options.Model.BOTH,
    threshold: float | None = None,
    publish: str = options.OFF,
    dashboard: bool = False,
    dashboard_host: str = options.LOOPBACK,
    dashboard_port: int = options.DASHBOARD_PORT,
    record: FilePath | None = None,
    save_learned: FilePath | None = None,
    wait: bool = True,
) -> Assistant:
    """playtell for a Python coach. The keywords are the options of `playtell relay`.

    `team` may be left out if `Assistant.said` is shown the coach's `init`. With `wait` it returns once recognition
    has loaded, and raises PlaytellError if it cannot.
    """
    if not 0 <= freeform_share <= 1:
        raise InputError("freeform_share", "must be from 0 to 1")
    dialect = Dialect(clang)
    if isinstance(playbooks, str | os.PathLike):
        playbooks = [playbooks]
    settings = {
        "folder": str(Path.cwd()),
        "playbooks": [os.fspath(path) for path in playbooks],
        "both_sides": both_sides,
        "recognition": {
            "anonymous": anonymous,
            "model": options.Model(model).value,
            "threshold": threshold,
            "save_learned": save_learned and os.fspath(save_learned),
        },
        "outlets": {
            "publish": publish,
            "dashboard": dashboard,
            "dashboard_host": dashboard_host,
            "dashboard_port": dashboard_port,
            "record": record and os.fspath(record),
        },
    }
    made = Assistant(
        team,
        Supervisor(WORKER, settings, warn),
        warn,
        on_message=on_message,
        clang=dialect,
        freeform_share=freeform_share,
        patience=PATIENCE,
    )
    if wait:
        try:
            made.wait_until_ready()
        except BaseException:
            made.close(hurry=True)
            raise
    return made
