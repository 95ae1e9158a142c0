"""`playtell watch`: live recognition of a server, a game feed or a log."""

from typing import Annotated

import typer

from ....models.errors import InputError
from ...shell import options
lazy from ....live.streams.recording import is_recording
lazy from ...wiring.factory import RecognizerFactory
lazy from ...wiring.outlets import Outlets
lazy from ...wiring.watching import follow_match, open_source, replay_recording

SOURCE_HELP = "An rcssserver as HOST:PORT, a ZeroMQ game feed as tcp://HOST:PORT, a log, or a recording."


def watch(
    source: Annotated[str, typer.Argument(help=SOURCE_HELP)] = "127.0.0.1:6000",
    playbook: options.Playbooks = None,
    side: options.Sides = options.Side.BOTH,
    anonymous: options.Anonymous = False,
    model: options.Models = options.Model.BOTH,
    threshold: options.Threshold = None,
    game: Annotated[str | None, typer.Option(help="A feed's game.  [default: the playbooks', or soccer]")] = None,
    speed: options.Speed = 1.0,
    follow: Annotated[bool, typer.Option("--follow", help="When a live match ends, wait for the next.")] = False,
    publish: options.Publish = options.MESSAGES,
    dashboard: options.Dashboard = True,
    dashboard_host: options.DashboardHost = options.LOOPBACK,
    dashboard_port: options.DashboardPort = options.DASHBOARD_PORT,
    terminal: options.Terminal = None,
    record: options.Record = None,
    save_learned: options.SaveLearned = None,
) -> None:
    """Recognise a match live, publish the messages and serve the dashboard."""
    playbooks = options.load_playbooks(playbook)
    outlets = Outlets(publish, dashboard, dashboard_host, dashboard_port, str(record) if record else None, terminal)
    if is_recording(source):
        if playbook or threshold or anonymous or save_learned or side is not options.Side.BOTH:
            raise InputError(source, "is a recording, which replays its own messages: it takes no recognition options")
        replay_recording(source, speed, outlets)
        return
    played, frames = open_source(source, game, playbooks, speed)
    factory = RecognizerFactory(played, playbooks, side.letters, anonymous, save_learned, model, threshold)
    follow_match(factory, frames, outlets, follow=follow)
