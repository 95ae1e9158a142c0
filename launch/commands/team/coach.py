"""`playtell coach`: the team's online coach."""

from typing import Annotated

import typer

from ....live.rcssserver.coach import Coach, check_team
from ....live.rcssserver.uplink import Uplink
from ....models.runtime.signals import stop_requests
from ...shell.console import say
from .setup import FreeformShare, Setup, with_setup

JOIN_WITHIN = 3.0
"""Seconds to wait for a wrong option to show, before taking the team's one place for a coach."""


@with_setup
def coach(
    setup: Setup,
    team: Annotated[str, typer.Option(metavar="NAME", help="Our team, as its players name it to the server.")],
    substitutes: Annotated[bool, typer.Option(help="Pick player types, and replace tired and booked players.")] = True,
    freeform_share: FreeformShare = 1.0,
) -> None:
    """Be a team's online coach: pick its players, advise them, and publish the messages."""
    check_team(team)
    uplink = Uplink(setup.host, setup.port)
    with setup.assistant(team, freeform_share) as assistant, stop_requests() as stopped:
        assistant.wait_until_checked(JOIN_WITHIN)
        Coach(uplink, assistant, say, substitutes).run(stopped)
