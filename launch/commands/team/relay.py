"""`playtell relay`: a go-between for the coach that the team already has."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Annotated

import typer

from ....live.rcssserver.relay import RELAY_PORT, Relay
from ....live.rcssserver.uplink import Address, Uplink, resolve
from ....models.errors import InputError, PlaytellError
from ....models.runtime.signals import stop_requests
from ...coaching import GUEST_SHARE
from ...shell import options
from ...shell.console import say
from .setup import FreeformShare, Setup, with_setup

GRACE = 2.0
"""Seconds that the coach's program has to end, first by itself and then after SIGTERM."""
DETACHED = 10.0
"""Seconds in which a coach must join after its command has ended well, as a script that leaves it running does."""

Command = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="-- COMMAND",
        help="Your coach, to start once the relay listens. {host} and {port} in it stand for the relay's.",
    ),
]


@with_setup
def relay(
    setup: Setup,
    command: Command = None,
    listen_host: Annotated[str, typer.Option(metavar="HOST", help="The address for your coach.")] = options.LOOPBACK,
    listen_port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            show_default=False,
            help=f"The port for your coach.  [default: {RELAY_PORT}, or any free one if COMMAND has {{port}}]",
        ),
    ] = None,
    freeform_share: FreeformShare = GUEST_SHARE,
) -> None:
    """Stand between your coach and the server: publish the messages and add advice."""
    if listen_port is None:
        listen_port = 0 if any("{port}" in word for word in command or ()) else RELAY_PORT
    between = Relay(resolve(listen_host, listen_port), Uplink(setup.host, setup.port), say)
    with (
        _running(command, between.address) if command else nullcontext() as host,
        setup.assistant("", freeform_share) as assistant,
        stop_requests() as stopped,
    ):
        alive = time.monotonic()

        def gives_up() -> bool:
            """A coach that the relay has started is never lost for a fault of playtell's."""
            nonlocal alive
            if not host or between.joined or host.poll() is None:
                alive = time.monotonic()
            elif host.returncode or time.monotonic() - alive > DETACHED:
                hint = "are the server and your players running?" if between.approached else "it never asked the relay"
                raise PlaytellError(f"your coach ended with status {host.returncode} before it had joined: {hint}")
            if not (host or between.approached):
                assistant.wait_until_ready(0)
            return stopped()

        between.run(assistant, gives_up)


@contextmanager
def _running(command: list[str], relay: Address) -> Iterator[subprocess.Popen[bytes]]:
    try:
        process = subprocess.Popen(
            [word.replace("{host}", relay[0]).replace("{port}", str(relay[1])) for word in command]
        )
    except OSError as error:
        raise InputError(command[0], f"cannot be started: {error.strerror}") from error
    try:
        yield process
        with suppress(subprocess.TimeoutExpired):
            process.wait(GRACE)
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(GRACE)
        process.kill()
        process.wait()
