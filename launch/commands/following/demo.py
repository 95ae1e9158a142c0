"""`playtell demo`: the whole product on bundled data."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...shell import options
from ...shell.console import progress_bars
lazy from ....models.runtime.registry import load_game
lazy from ...wiring.factory import RecognizerFactory
lazy from ...wiring.outlets import Outlets
lazy from ...wiring.tank_demo import prepare
lazy from ...wiring.watching import follow_match, play_back

BUNDLE = Path(__file__).parents[2] / "demo"
MATCH = BUNDLE / "match.rcg.xz"


class Demo(StrEnum):
    SOCCER = "soccer"
    TANKS = "tanks"


SPEEDS = {Demo.SOCCER: 1.0, Demo.TANKS: 10.0}


def demo(
    game: Annotated[Demo, typer.Argument(help="Which demo.")] = Demo.SOCCER,
    speed: Annotated[
        float | None, typer.Option(min=0, help="Times match speed. 0 is as fast as possible.  [default: 1; tanks 10]")
    ] = None,
    anonymous: options.Anonymous = False,
    publish: options.Publish = options.MESSAGES,
    dashboard: options.Dashboard = True,
    dashboard_host: options.DashboardHost = options.LOOPBACK,
    dashboard_port: options.DashboardPort = options.DASHBOARD_PORT,
    terminal: Annotated[bool, typer.Option(help="Show the match in the terminal.")] = True,
    record: options.Record = None,
) -> None:
    """Watch a recorded match with playbooks learned from other matches. It needs no server."""
    played = load_game(game.value)
    if game is Demo.SOCCER:
        match, playbooks = played.read(MATCH), options.load_playbooks([BUNDLE])
    else:
        with progress_bars() as progress:
            match, playbooks = prepare(progress)
    outlets = Outlets(publish, dashboard, dashboard_host, dashboard_port, str(record) if record else None, terminal)
    source = play_back(played, match, SPEEDS[game] if speed is None else speed)
    follow_match(RecognizerFactory(played, playbooks, anonymous=anonymous), source, outlets)
