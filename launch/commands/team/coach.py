"""`playtell coach`: the team's online coach."""

from typing import Annotated

import typer

from ....live.rcssserver.coach import Coach, check_team
from ....live.rcssserver.hearing.protocol import COACH_PORT
from ....live.rcssserver.speaking.clang import Dialect
from ....live.rcssserver.uplink import Uplink
from ... import coaching
from ...shell import options

JOIN_WITHIN = 3.0
"""Seconds to wait for a wrong option to show, before taking the team's one place for a coach."""


def coach(
    team: Annotated[str, typer.Option(metavar="NAME", help="Our team, as its players name it to the server.")],
    playbook: options.Playbooks = None,
    host: coaching.ServerHost = options.LOOPBACK,
    port: coaching.ServerPort = COACH_PORT,
    clang: coaching.Clang = Dialect.BASIC,
    freeform_share: coaching.FreeformShare = 1.0,
    both_sides: coaching.BothSides = False,
    anonymous: options.Anonymous = False,
    model: options.Models = options.Model.BOTH,
    publish: options.Publish = options.MESSAGES,
    dashboard: options.Dashboard = False,
    dashboard_host: options.DashboardHost = options.LOOPBACK,
    dashboard_port: options.DashboardPort = options.DASHBOARD_PORT,
    record: options.Record = None,
    save_learned: options.SaveLearned = None,
) -> None:
    """Be a team's online coach: publish the messages and advise the players."""
    check_team(team)
    uplink = Uplink(host, port)
    assistant = coaching.assistant(
        team,
        playbook or (),
        clang=clang,
        freeform_share=freeform_share,
        both_sides=both_sides,
        anonymous=anonymous,
        model=model,
        publish=publish,
        dashboard=dashboard,
        dashboard_host=dashboard_host,
        dashboard_port=dashboard_port,
        record=record,
        save_learned=save_learned,
        wait=False,
    )
    with coaching.until_stopped(), assistant:
        assistant.wait_until_checked(JOIN_WITHIN)
        Coach(uplink, assistant, coaching.say).run()
