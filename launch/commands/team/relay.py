"""`playtell relay`: a go-between for the coach that the team already has."""

from typing import Annotated

import typer

from ....live.rcssserver.hearing.protocol import COACH_PORT
from ....live.rcssserver.relay import RELAY_PORT, Relay
from ....live.rcssserver.speaking.clang import Dialect
from ....live.rcssserver.speaking.speaker import GUEST_SHARE
from ....live.rcssserver.uplink import Uplink, resolve
from ... import coaching
from ...shell import options


def relay(
    playbook: options.Playbooks = None,
    host: coaching.ServerHost = options.LOOPBACK,
    port: coaching.ServerPort = COACH_PORT,
    listen_host: Annotated[str, typer.Option(metavar="HOST", help="The address for your coach.")] = options.LOOPBACK,
    listen_port: Annotated[int, typer.Option(min=0, max=65535, help="The port for your coach.")] = RELAY_PORT,
    clang: coaching.Clang = Dialect.BASIC,
    freeform_share: coaching.FreeformShare = GUEST_SHARE,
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
    """Stand between your coach and the server: publish the messages and add advice."""
    between = Relay(resolve(listen_host, listen_port), Uplink(host, port), coaching.say)
    assistant = coaching.assistant(
        playbooks=playbook or (),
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
        between.run(assistant)
